import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { batch, index, pack } from '../../src/index.js';
import { Fields } from '../../src/indexer/formats/fields.js';
import { readJira } from '../../src/indexer/sources/jira.js';
import { check, indexFile, jsonLines, write } from '../support/repository.js';

const kept = (repo) => `${indexFile(repo)}.issues.jsonl`;
const many = (length, rowOf) => Array.from({ length }, (_, at) => rowOf(at + 1));

async function read(given, files = {}) {
  const issues = Buffer.isBuffer(given)
    ? given
    : Buffer.from(typeof given === 'string' ? given : JSON.stringify(given));
  const found = await check(files, { issues });
  const ids = Object.keys(found.objects).flatMap((uri) => (uri.startsWith('issue/') ? uri.slice(6) : []));
  return {
    ...found,
    ids,
    open: ids.filter((id) => found.objects[`issue/${id}`].open),
    edges: found.edges.map((edge) => edge.replaceAll('issue/', '')),
    text: (issue) => pack(found.handle, found.compile({ issue })),
    facts: (issue) => found.compile({ issue }).selected[0].facts,
  };
}

describe('shapes', () => {
  test.each([
    [[{ id: '7', name: 'A card', idList: 'x' }], /no known shape.*GitHub.*GitLab.*Jira.*beads.*Linear/],
    [[{ number: 1 }, { id: 4, title: 'A task', status: 'done' }], /no known shape/],
    [[{ id: 'T-1', title: 'A task', state: 'closed' }], /no known shape/],
    [[{ id: 'x', identifier: 'TIL-3', number: 3, title: 'T', state: { name: 'Done' } }], /no known shape/],
    [[{ _type: 'WorkPackage', id: 3, subject: 'S' }], /no known shape/],
    [{ issues: [{ id: 3, subject: 'S', status: { name: 'Closed' } }] }, /no known shape/],
    [{ issues: [{ id: '20417' }] }, /no "fields"/],
    [{ errorMessages: ['No such project'] }, /No such project/],
    ['Name,Done\nPaint,yes\n', /known header.*Issue key/],
    ['Issue key,Summary,Status\nA-1,One,Open\nA-2,"Two\nand', /:3: .*cut off/],
    ['Issue key,Summary,Status,Description\nA-1,One,Open,x\nA-2,Two,Do', /:3: .*cut off/],
    ['Issue key,Summary,Status\n,One,Open\n', /:2: .*no key/],
    [`Issue key,Summary,Status\nA-1,One,Open\n${'x,y,z\n'.repeat(1001)}`, /Over 1000 rows/],
  ])('are refused, and nothing changes (%#)', async (given, message) => {
    const { repo } = await read([{ number: 1 }]);
    const stored = () => [indexFile(repo), kept(repo)].map((file) => readFileSync(file, 'latin1')).join();
    const before = stored();
    const issues = Buffer.from(typeof given === 'string' ? given : JSON.stringify(given));
    await expect(index({ repo, issues })).rejects.toMatchObject({
      name: 'UsageError',
      message: expect.stringMatching(message),
    });
    expect(stored() === before).toBe(true);
  });

  test.each([
    [{ number: 1, title: 'T', state: 'OPEN' }, { number: null }],
    [
      { number: 1, title: 'T', state: 'OPEN' },
      { number: 2, state: 'ajar' },
    ],
    [{ iid: 1, project_id: 9, title: 'T', state: 'opened' }, { iid: undefined }],
    [{ key: 'A-1', fields: { summary: 'T' } }, { key: null }],
    [{ id: 'bd-1', title: 'T', status: 'open' }, { id: undefined }],
  ])('a broken row among sound ones fails alone (%#)', async (sound, damage) => {
    const found = await read([{ ...sound, ...damage }, sound]);
    expect(Object.keys(found.objects)).toHaveLength(1);
    expect(found.messages).toContain('Row 1 of the export');
  });

  test('a row of no known shape that an earlier release kept still opens', async () => {
    const { repo } = await read([]);
    writeFileSync(kept(repo), jsonLines({ id: '7', name: 'A card' }, { number: 'N8', state: 'new' }));
    expect(Object.keys((await check(repo)).objects)).toEqual(['issue/7', 'issue/N8']);
  });

  const bead = (number) => ({ id: `bd-${number}`, title: 'T', status: 'open' });
  const lab = (iid) => ({ iid, project_id: 1, state: 'opened' });
  const page = (key, more) => ({ issues: [{ key, fields: {} }], ...more });
  test.each([
    [{ schema_version: 1, data: many(2, bead) }, 2, /^$/],
    [{ schema_version: 1, data: many(50, bead) }, 50, /bd list/],
    [many(50, bead), 50, /bd list/],
    [jsonLines(...many(50, bead)), 50, /^$/],
    [many(20, lab), 20, /--paginate/],
    [many(30, lab), 30, /--paginate/],
    [many(21, lab), 21, /^$/],
    [page('A-1', { nextPageToken: 'x' }), 1, /nextPageToken/],
    [[page('A-2', { nextPageToken: null }), page('A-1', { nextPageToken: 'x' })], 2, /^$/],
    [page('A-1', { startAt: 0, total: 70 }), 1, /1 of 70/],
    [{ total_count: 9, items: [{ number: 1 }] }, 1, /1 of 9/],
    [[{ number: 1, comments: many(100, () => ({ body: 'x' })) }], 1, /100 comments/],
    [[{ key: 'A-1', fields: { comment: { total: 3, comments: [{ body: 'x' }] } } }], 1, /1 of its 3/],
  ])('an export that stops early earns a warning, which is kept (%#)', async (given, count, message) => {
    const { repo, ids, messages } = await read(given);
    expect([ids.length, messages]).toEqual([count, expect.stringMatching(message)]);
    expect((await check(write(repo, { 'devcontext.yaml': 'exclude: x' }))).messages).toBe(messages);
  });
});

describe('GitHub', () => {
  const url = (number, name = 'app') => `https://hub.example/acme/${name}/issues/${number}`;
  const row = (number, more = {}, name = 'app') => ({ number, state: 'OPEN', url: url(number, name), ...more });
  const nodes = (...rows) => ({ nodes: rows, totalCount: rows.length });

  test('an issue of another repository is mentioned, and is not the local one of its number', async () => {
    const { edges, text, messages } = await read([
      row(1),
      row(2, { blockedBy: nodes(row(1, {}, 'lib')), parent: row(1, {}, 'plans') }),
      row(3, { parent_issue_url: 'https://hub.example/api/v3/repos/acme/lib/issues/1' }),
      row(4, { parent_issue_url: 'https://hub.example/api/v3/repos/Acme/App/issues/1' }),
    ]);
    expect([edges, messages]).toEqual([['4 belongs_to 1'], '']);
    expect(text('2')).toContain('Parent: acme/plans#1\nBlocked by: acme/lib#1');
  });

  test('links count from either end, once, and so do the type and the reason', async () => {
    const { repo, edges, facts } = await read([
      row(1, { subIssues: nodes(row(2), row(3)), blocking: nodes(row(2), row(3)) }),
      row(2, { parent: row(1), blockedBy: nodes(row(1)) }),
      row(3),
      row(4, { state: 'CLOSED', stateReason: 'NOT_PLANNED', issueType: { name: 'Bug' } }),
    ]);
    expect(edges).toEqual(['2 belongs_to 1', '2 depends_on 1', '3 belongs_to 1', '3 depends_on 1']);
    expect(facts('4')).toEqual({ type: 'Bug', state_reason: 'not_planned' });
    await batch({ repo });
    const { entries } = JSON.parse(readFileSync(`${repo}/.devcontext/out/manifest.json`, 'utf8'));
    expect(entries.map(({ blocked_by }) => blocked_by)).toEqual([[], ['1'], ['1']]);
  });

  test.each([
    ['## Blocked by\n\nThese come first:\n\n- [ ] #1 (see #3)\n- The parser, #2\n\n## Related\n- #3', [1, 2]],
    ['**Depends on:**\n1. #1\n2. #2\n\nSee also\n- #3', [1, 2]],
    ['### Blocked by\n\n- None, though #3 is near', []],
    [`Depends on ${url(1)}, ${url(2, 'lib')} and acme/app#3`, [1, 3]],
    [`Blocked by [#1](${url(1, 'lib')}), [the parser](${url(2)})`, [2]],
    ['Blocked\u00a0by\u00a0#2', [2]],
    ['Blocked by acme/lib#1. No longer blocked by #2.', []],
    ['```\n## Blocked by\n- #1\n```', []],
  ])('blockers in a body (%#)', async (body, blockers) => {
    const { edges } = await read([...many(3, row), row(9, { body })]);
    expect(edges).toEqual(blockers.map((number) => `9 depends_on ${number}`));
  });

  test('a number that two repositories of one export have is said in full', async () => {
    const { repo, text, messages } = await read([
      row(1, { title: 'Ours' }),
      row(1, { title: 'Theirs' }, 'lib'),
      row(2, { body: 'Blocked by #1' }),
    ]);
    expect(messages).toBe('');
    expect(text('2')).toContain('acme/app#1: Ours');
    expect(text('acme/lib#1')).toContain('acme/lib#1: Theirs');
    expect((await batch({ repo })).written.map(({ id }) => id).sort()).toEqual(['2', 'acme/app#1', 'acme/lib#1']);
  });
});

describe('GitLab', () => {
  const row = (iid, more) => ({ id: 900 + iid, iid, project_id: 9, title: `T${iid}`, state: 'opened', ...more });
  const rows = [
    row(1, { state: 'closed', description: null }),
    row(2, {
      description: 'Blocked by #1',
      labels: [{ id: 5, name: 'billing' }],
      milestone: { id: 700, iid: 3, title: 'Spring' },
      links: [row(3, { link_type: 'blocks' }), row(1, { link_type: 'blocks', project_id: 8 })],
      notes: [
        { body: 'Seen on refunds', author: { username: 'cashier' } },
        { body: 'changed the milestone', system: true },
        { body: 'Between us', internal: true },
      ],
    }),
    row(3),
    row(4, { confidential: true }),
    row(3, { source_branch: 'fix', title: 'A merge request' }),
  ];

  test('rows', async () => {
    const { ids, open, edges, facts, text, messages } = await read(rows);
    expect([ids.join(), open.join()]).toEqual(['1,2,3', '2,3']);
    expect(edges).toEqual(['2 belongs_to milestone/3', '2 depends_on 1', '3 depends_on 2']);
    expect(facts('2')).toEqual({ labels: ['billing'] });
    expect(text('2')).toContain('by cashier\n\n> Seen on refunds');
    expect(text('2')).not.toMatch(/changed the|Between us/);
    expect(messages).toMatch(/confidential_issues/);
  });

  test('confidential issues and notes are read on request', async () => {
    const { ids, text } = await read(rows, { 'devcontext.yaml': 'confidential_issues: on' });
    expect(ids).toContain('4');
    expect(text('2')).toContain('Between us');
  });
});

describe('Jira', () => {
  const node = (type, ...content) => ({ type, content });
  const words = (text, ...marks) => ({ type: 'text', text, marks });
  const paragraph = (text) => node('paragraph', words(text));
  const row = (key, fields) => ({ id: '20417', key, fields: { summary: key, status: { name: 'Open' }, ...fields } });
  const blocks = { name: 'Gate', inward: 'is blocked by', outward: 'blocks' };

  test('states, links and comments', async () => {
    const { open, edges, facts, text } = await read({
      issues: [
        row('A-1', { status: { name: 'Shipped', statusCategory: { key: 'done' } } }),
        row('A-2', { status: { name: 'Parked' }, resolution: { name: 'Declined' } }),
        row('A-3', { status: { name: 'Resolved', statusCategory: { key: 'indeterminate' } } }),
        row('A-4', {
          labels: ['billing'],
          parent: { key: 'A-3' },
          issuelinks: [
            { type: blocks, inwardIssue: { key: 'A-1' } },
            { type: blocks, outwardIssue: { key: 'A-2' } },
            { type: { inward: 'is depended on by', outward: 'depends on' }, outwardIssue: { key: 'A-3' } },
          ],
          comment: {
            comments: [
              { author: { displayName: 'Cashier' }, created: '2026-03-04T1', body: node('doc', paragraph('Twice')) },
            ],
          },
        }),
      ],
    });
    expect(open).toEqual(['A-3', 'A-4']);
    expect(edges).toEqual(['A-2 depends_on A-4', 'A-4 belongs_to A-3', 'A-4 depends_on A-1', 'A-4 depends_on A-3']);
    expect(facts('A-4').labels).toEqual(['billing']);
    expect(text('A-4')).toContain('### Comment 1 by Cashier, 2026-03-04\n\n> Twice');
  });

  test.each([
    node(
      'doc',
      { ...node('heading', words('Steps')), attrs: { level: 3 } },
      node('paragraph', words('See '), words('tax.ts', { type: 'code' }), words(', '), {
        type: 'mention',
        attrs: { text: '@cashier' },
      }),
      node('orderedList', node('listItem', paragraph('Pay'), node('bulletList', node('listItem', paragraph('cash'))))),
      { ...node('codeBlock', words('# a[0|1]')), attrs: { language: 'py' } },
    ),
    'h3. Steps\r\n\r\nSee {{tax.ts}}, [~cashier]\r\n\r\n# Pay\r\n#* cash\r\n{code:py}\r\n# a[0|1]\r\n{code}',
  ])('a description becomes Markdown (%#)', async (description) => {
    expect((await read([row('A-1', { description })])).text('A-1')).toContain(
      '### Steps\n\nSee `tax.ts`, @cashier\n\n1. Pay\n   - cash\n\n```py\n# a[0|1]\n```',
    );
  });

  test('a document of any depth, or a malformed row, costs no other row', async () => {
    const deep = `${'{"type":"panel","content":['.repeat(50_000)}${']}'.repeat(50_000)}`;
    const rows = [
      row('A-1', { description: node('doc', paragraph('Top'), 'DEEP') }),
      { key: 'A-2', fields: 3 },
      row('A-3'),
    ];
    const { ids, problems, text } = await read(jsonLines(...rows).replace('"DEEP"', deep));
    expect(ids).toEqual(['A-1', 'A-3']);
    expect(problems).toEqual(['(issues export):1 warning limit_exceeded', '(issues export):2 error parse_error']);
    expect(text('A-1')).toContain('Top\n\n[left out: nested too deeply]');
  });

  test('a credential that is spread over nodes is not kept', async () => {
    const body = 'Qk9PSw'.repeat(10);
    const [begin, end] = ['BEGIN', 'END'].map((word) => `-----${word} RSA PRIVATE KEY-----`);
    const token = node('paragraph', words('ghp_'), words('a1B2'.repeat(9), { type: 'strong' }));
    const description = node('doc', ...[begin, body, body, end].map(paragraph), token);
    const { repo } = await read([row('A-1', { description })]);
    expect(readFileSync(kept(repo), 'utf8')).not.toMatch(/Qk9PSw|a1B2/);
  });
});

describe('CSV', () => {
  const jira = [
    'Summary|Issue key|Issue id|Status|Status Category|Description|Labels|Labels|Comment|Parent|Inward issue link (Blocks)',
    'Till|A-1|20400|Shipped|Done||||||',
    'Café tax|A-2|201|In Review|In Progress|Two; "long",\nlines|billing|tax|04/Mar/26 2:10 PM;acc-7;Refunds; too|20,400|A-3',
    'Round|A-3|202|Open|To Do||||||',
  ];
  const linear = [
    'ID|Title|Description|Status|Labels|Completed|Canceled|Archived|Parent issue|Blocked by',
    'A-1|Till||Shipped||4.3.2026||||',
    `A-2|Café tax|'-1: Two; "long",\nlines|Resolved|billing, tax||||A-1|A-3`,
    'A-3|Round||Todo||||||',
  ];
  const quoted = (cell) => (/[",;\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  const saved = (rows, delimiter = ',') =>
    rows.map((row) => `${row.split('|').map(quoted).join(delimiter)}\n`).join('');

  describe.each([
    ['Jira', jira, 'lines\n\n## Comments\n\n### Comment 1 by acc-7, 2026-03-04\n\n> Refunds; too'],
    ['Linear', linear, '\n-1: Two'],
  ])('%s', (_, rows, own) => {
    test.each([
      ['as exported', saved(rows)],
      ['with semicolons, a mark and CRLF', `\ufeffsep=;\n${saved(rows, ';')}`.replaceAll('\n', '\r\n')],
      ['with tabs in UTF-16', Buffer.from(`\ufeff${saved(rows, '\t')}`, 'utf16le')],
      ['in Windows-1252', Buffer.from(saved(rows), 'latin1')],
      [
        'with a title, capitals and empty rows',
        saved(['[Export] "all|', '', rows[0].toUpperCase(), '||', ...rows.slice(1), '']),
      ],
    ])('%s', async (_, given) => {
      const { ids, open, edges, facts, text, problems } = await read(given);
      expect([ids.join(), open.join()]).toEqual(['A-1,A-2,A-3', 'A-2,A-3']);
      expect(edges).toEqual(['A-2 belongs_to A-1', 'A-2 depends_on A-3']);
      expect(facts('A-2').labels).toEqual(['billing', 'tax']);
      expect(text('A-2')).toMatch(/A-2: Café tax.*Two; "long",\nlines/s);
      expect(text('A-2')).toContain(own);
      expect(problems.filter((problem) => !problem.endsWith('recovered_encoding'))).toEqual([]);
    });
  });

  test('a bad row fails alone, at its line', async () => {
    const rows = [
      'A-1,5" disk,Open',
      'A-2,"Open quote,Open',
      'A-3,"Two\nlines",Open',
      '',
      'A-4,a,b,Open',
      'A-5',
      'A-6,Six,Open',
    ];
    const { ids, objects, problems } = await read(`Issue key,Summary,Status\n${rows.join('\n')}\n`);
    expect(ids).toEqual(['A-1', 'A-3', 'A-6']);
    expect(objects['issue/A-1'].title).toBe('5" disk');
    expect(problems).toEqual([3, 7, 8].map((line) => `(issues export):${line} error parse_error`));
  });

  test('credentials are not kept', async () => {
    const { repo } = await read(`Issue key,Summary,Status\nA-1,ghp_${'a1B2'.repeat(9)},Open\n`);
    expect(readFileSync(kept(repo), 'utf8')).toContain('"Summary":"[REDACTED');
  });
});

test.each([
  ['Blocks', 'wird blockiert von', 'depends_on'],
  ['Blocks', 'relates to', 'related_to'],
  ['Cloners', 'wird geklont von', 'related_to'],
])('a Jira link of the type %s that says "%s" is %s', (name, inward, edge) => {
  const fields = { issuelinks: [{ type: { name, inward }, inwardIssue: { key: 'A-1' } }] };
  const [issue] = readJira([new Fields({ key: 'A-2', fields })]);
  expect(issue.references).toMatchObject([{ edge, text: 'A-1', reversed: false }]);
});

test("Linear's guard against formulas is taken off, and an author's own quote stays", async () => {
  const titles = ['> a quote', '<Kiln> is cold', '≥ 3 firings', '± 5 degrees'];
  const rows = [...titles, "Fire' is grey"].map((title, at) => `ENG-${at + 1},'${title},Todo,`);
  const { objects } = await check({}, { issues: Buffer.from(`ID,Title,Status,Completed\n${rows.join('\n')}\n`) });
  expect(Object.values(objects).map(({ title }) => title)).toEqual([...titles, "'Fire' is grey"]);
});
