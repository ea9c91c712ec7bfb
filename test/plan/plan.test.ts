import { batch, listIssues, plan, UsageError } from 'devcontext';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { triageOf } from '../../src/lookup/triage.js';
import { overlapOf } from '../../src/model/plan.js';
import { overlapsAmong } from '../../src/plan/overlaps.js';
import { schedule } from '../../src/plan/schedule.js';
import { check, commit, git, jsonLines, many, outFolder, outputOf, repository } from '../support/repository.js';
import { shop, task } from '../support/shop.js';

const ids = (issues) => issues.map(({ id }) => id);
const CENTS = task(
  4,
  'Show the cents of a cart total',
  'priority: high',
  '`cart_total` in src/cart.py drops the zero of 1.50.\n',
);
const COUPON = task(5, 'A coupon takes off too much', '', '`apply_coupon` in src/coupons.py goes below zero.\n');

describe('next', () => {
  test('takes the higher priority first, and then what does not clash with it', async () => {
    const made = await plan({ repo: shop(CENTS), agents: 2 });
    expect([ids(made.next), made.waves.map(ids)]).toEqual([['SHOP-4', 'SHOP-3'], [['SHOP-2']]]);
    expect(made.next[0]).toMatchObject({
      files: expect.arrayContaining(['src/cart.py']),
      reason: 'Priority high. No clash is likely.',
    });
    expect(made.overlaps[0]).toMatchObject({ issues: ['SHOP-2', 'SHOP-4'], files: ['src/cart.py'] });
  });

  test('is full if there are enough issues, and then says what may clash', async () => {
    const { next } = await plan({ repo: shop(CENTS), agents: 5 });
    expect(next.at(-1).reason).toBe('It may clash with SHOP-4 in src/cart.py.');
    expect(next).toHaveLength(3);
  });

  test.each([
    ['its status', task(2, 'Round `cart_total` in src/cart.py', 'status: In Progress'), {}],
    ['its assignee', task(2, 'Round `cart_total` in src/cart.py', 'assignee: [agent]'), {}],
    ['busy', {}, { busy: 2 }],
    ['busy, outside the filter', {}, { busy: '#2', only: [3, 4] }],
  ])('avoids an issue that is under way by %s', async (_, files, options) => {
    const made = await plan({ repo: shop({ ...CENTS, ...files }), agents: 1, ...options });
    expect([ids(made.next), ids(made.under_way)]).toEqual([['SHOP-3'], ['SHOP-2']]);
  });

  test('avoids what a branch has changed since it began, and the issue that it is named after', async () => {
    const repo = shop({ ...CENTS, ...COUPON });
    git(repo, 'checkout', '-b', 'fix/shop-5');
    git(commit(repo, 'Work', { 'src/cart.py': 'changed = 1\n' }), 'checkout', 'main');
    commit(repo, 'Later', { 'src/stock.py': 'def reserve_stock(warehouse, item):\n    pass\n' });
    const made = await plan({ repo, agents: 1, busyRef: 'fix/shop-5' });
    expect([ids(made.next), ids(made.under_way), made.under_way[1].files]).toEqual([
      ['SHOP-3'],
      ['SHOP-5', 'fix/shop-5'],
      ['src/cart.py'],
    ]);
  });

  test('knows the files of a branch that is checked out', async () => {
    const repo = shop();
    git(repo, 'checkout', '-b', 'work');
    commit(repo, 'Work', { 'src/stock.py': 'changed = 1\n' });
    expect((await plan({ repo, busyRef: 'work' })).under_way[0].files).toEqual(['src/stock.py']);
  });

  test('does not take unknown files for safe ones', async () => {
    const far =
      'Zebras migrate across distant savannahs whenever seasonal rainfall patterns shift northward beyond riverbanks.';
    const made = await plan({ repo: shop(task(1, 'Zebras', '', far)), agents: 3 });
    expect(made.next.at(-1)).toMatchObject({ id: 'SHOP-1', files: [], reason: expect.stringContaining('unknown') });
  });

  test('takes requests', async () => {
    const requests = [
      { id: 'a', paths: ['src/cart.py'] },
      { id: 'b', intent: 'Round cart_total in src/cart.py' },
      { id: 'c', issue: 3 },
      { id: 'd', issue: 99 },
    ];
    const made = await plan({ repo: shop(), agents: 2, requests });
    expect([ids(made.next).includes('c'), ids(made.failed), made.overlaps[0].issues]).toEqual([
      true,
      ['d'],
      ['a', 'b'],
    ]);
  });

  test.each([{ agents: 0 }, { busy: 'SHOP-99' }, { busyRef: 'none' }, { busyRef: '--all' }, { only: 99 }])(
    'refuses %j',
    (options) => expect(plan({ repo: shop(), ...options })).rejects.toThrow(UsageError),
  );
});

test('later rounds come after what they wait for, and a cycle is named', async () => {
  const after = (number, other) => task(number, `Step ${number} of \`cart_total\``, `dependencies: [SHOP-${other}]`);
  const files = {
    ...after(4, 2),
    ...after(5, 4),
    ...after(6, 7),
    ...after(7, 6),
    ...after(8, 7),
    ...task(9, 'Later', 'status: On Hold'),
  };
  const made = await plan({ repo: shop(files), agents: 4, busy: 2 });
  expect([made.next, ...made.waves].map(ids)).toEqual([['SHOP-3'], ['SHOP-4'], ['SHOP-5']]);
  expect([made.cycles, ids(made.held).sort()]).toEqual([
    [['SHOP-6', 'SHOP-7']],
    ['SHOP-6', 'SHOP-7', 'SHOP-8', 'SHOP-9'],
  ]);
});

test('an issue that is assigned but cannot be started is not under way', async () => {
  const files = {
    ...task(4, 'Four', 'assignee: agent\ndependencies: [SHOP-5]'),
    ...task(5, 'Five', 'dependencies: [SHOP-4]'),
    ...task(6, 'Six', 'assignee: agent\nstatus: Deferred'),
    ...task(7, 'Seven', 'dependencies: [SHOP-6]'),
  };
  const { under_way, cycles, held } = await plan({ repo: shop(files) });
  expect([under_way, cycles, held.length]).toEqual([[], [['SHOP-4', 'SHOP-5']], 4]);
});

test.each([
  [['needs-priority', 'p5.js'], undefined],
  [['priority/important-longterm', 'P0'], 'P0'],
  [['low priority'], 'low'],
])('the labels %j give the priority %s', (labels, priority) => {
  expect(triageOf({ facts: { labels } }).priority).toBe(priority);
});

describe('findings', () => {
  const found = async (repo) => (await plan({ repo })).findings.map(({ id, code }) => `${id} ${code}`);
  const BODY = 'The `cart_total` of three coupons is rounded after each of them, and so the receipt loses a cent.\n';

  test('a duplicate of an open or a closed issue names it, and comes last', async () => {
    for (const status of ['To Do', 'Done']) {
      const repo = shop({
        ...task(4, 'Receipt loses a cent', `status: ${status}`, BODY),
        ...task(5, 'A cent is lost on the receipt', 'priority: high', BODY),
      });
      const { findings, next } = await plan({ repo });
      expect(findings).toEqual([{ id: 'SHOP-5', code: 'duplicate', detail: expect.stringContaining('SHOP-4') }]);
      expect(next.at(-1).id).toBe('SHOP-5');
    }
  });

  test.each([2, 5])('%i issues of one template are no duplicates', async (count) => {
    const names = ['French', 'German', 'Polish', 'Dutch', 'Czech'];
    const body = (name) =>
      `Translate the receipt of \`cart_total\` into ${name}.\nFollow the style guide, keep placeholders intact and request review.\n`;
    expect(
      await found(
        shop(many(count, (at) => task(10 + at, `Translate the receipt into ${names[at]}`, '', body(names[at])))),
      ),
    ).toEqual([]);
  });

  test.each([
    ['Round once\n\nFixes SHOP-2', 'src/cart.py', true],
    ['SHOP-2: Round the cart total once', 'src/cart.py', true],
    ['Round the cart total once (SHOP-2)', 'src/cart.py', true],
    ['SHOP-2: Round the cart total once', 'AGENTS.md', false],
    ['SHOP-2: WIP, round the cart total', 'src/cart.py', false],
    ['SHOP-2: Rename the warehouse', 'src/cart.py', false],
    ["This doesn't fix SHOP-2", 'src/cart.py', false],
    ['TODO: fully fix SHOP-2', 'src/cart.py', false],
    ['Tidy up\n\nThis does not fix SHOP-2. See SHOP-3.', 'src/cart.py', false],
  ])('the commit %j, which changed %s, claims an issue: %s', async (message, path, isClaimed) => {
    const repo = commit(shop(), message, { [path]: 'def cart_total():\n    pass\n' });
    expect(await found(repo)).toEqual(isClaimed ? ['SHOP-2 maybe_done'] : []);
    git(repo, 'revert', '--no-edit', 'HEAD');
    expect(await found(repo)).toEqual([]);
  });

  test.each([
    ['Parsing fails', '`parseLegacyOrder` in src/legacy/orders.py throws on an empty line.', ['code_missing']],
    ['Add an export of orders', 'Put `writeOrderSheet` in src/export/orders.py.', []],
    ['Orders cannot be saved as a sheet', 'We need a new `writeOrderSheet` in src/export/orders.py.', []],
    ['Build fails in the new exporter', 'I could not run src/gone.py because it throws.', ['code_missing']],
    ['Wishes are lost', 'A file src/wishes.py should hold them.', []],
    ['Make it better', '', ['vague']],
    [
      'Broken',
      '### Steps to reproduce\n_No response_\n### Expected behaviour\n### Operating system and browser version\n### Relevant log output',
      ['vague'],
    ],
    ['Round cart_total', '', []],
  ])('%j, saying %j, has %j', async (title, body, codes) => {
    expect(await found(shop(task(9, title, '', body)))).toEqual(codes.map((code) => `SHOP-9 ${code}`));
  });
});

describe('on any footprints', () => {
  const footprint = fc.dictionary(
    fc.constantFrom(...'abcdefgh'),
    fc.integer({ min: 1, max: 10 }).map((tenths) => tenths / 10),
    { maxKeys: 3 },
  );
  const tasks = fc
    .array(fc.record({ footprint, urgency: fc.nat(3), waits: fc.uniqueArray(fc.nat(24), { maxLength: 2 }) }), {
      maxLength: 25,
    })
    .map((all) =>
      all.map((one, at) => ({
        id: `${at}`,
        footprint: new Map(Object.entries(one.footprint)),
        isKnown: true,
        doubt: 0,
        urgency: one.urgency,
        blockers: at % 2 ? one.waits.map(String) : [],
      })),
    );

  test('each task is in one round, after its blockers, or waits for one that is in none', () =>
    fc.assert(
      fc.property(tasks, fc.integer({ min: 1, max: 5 }), (all, agents) => {
        const { rounds, left } = schedule(all, [], agents);
        const roundOf = (id) => rounds.findIndex((round) => ids(round).includes(id));
        expect(ids([...rounds.flat(), ...left]).sort()).toEqual(ids(all).sort());
        expect(rounds[0]?.length ?? 0).toBe(
          Math.min(agents, all.filter(({ blockers }) => blockers.length === 0).length),
        );
        for (const { id, blockers } of rounds.flat())
          for (const blocker of blockers) expect(roundOf(blocker) >= 0 && roundOf(blocker) < roundOf(id)).toBe(true);
        for (const { blockers } of left) expect(blockers.map(roundOf)).toContain(-1);
      }),
      { seed: 24 },
    ));

  test("the overlaps hold each one's ten likeliest", () =>
    fc.assert(
      fc.property(tasks, (all) => {
        const overlaps = overlapsAmong(all);
        for (const one of all) {
          const best = (chances) => chances.sort((left, right) => right - left).slice(0, 10);
          const chances = all
            .filter((other) => other !== one)
            .map((other) => overlapOf(one.footprint, other.footprint));
          expect(best(overlaps.filter(({ issues }) => issues.includes(one.id)).map(({ chance }) => chance))).toEqual(
            best(chances.filter((chance) => chance >= 0.01)).map((chance) => expect.closeTo(chance, 1.9)),
          );
        }
      }),
      { seed: 24 },
    ));
});

const csv = (row) => `${Object.keys(row).join()}\n${Object.values(row).join()}\n`;
const AT = '2026-03-04T10:00:00Z';

test.each([
  [
    'Backlog.md',
    task(1, 'T', "priority: high\nassignee: ['agent']\ntype: bug\ncreated_date: '2026-03-04 10:00'"),
    undefined,
  ],
  [
    'beads',
    {
      '.beads/issues.jsonl': jsonLines({
        id: 'b-1',
        title: 'T',
        priority: 'high',
        assignee: 'agent',
        issue_type: 'bug',
        created_at: AT,
      }),
    },
    undefined,
  ],
  [
    'Task Master',
    {
      '.taskmaster/tasks/tasks.json': JSON.stringify({
        tasks: [{ id: 1, title: 'T', priority: 'high', assignee: 'agent', type: 'bug', createdAt: AT }],
      }),
    },
    undefined,
  ],
  [
    'GitHub',
    {},
    jsonLines({
      number: 1,
      title: 'T',
      state: 'OPEN',
      labels: [{ name: 'priority: high' }],
      assignees: [{ login: 'agent' }],
      issueType: { name: 'bug' },
      createdAt: AT,
    }),
  ],
  [
    'GitLab',
    {},
    jsonLines({
      iid: 1,
      project_id: 1,
      title: 'T',
      labels: ['priority::high'],
      assignees: [{ username: 'agent' }],
      issue_type: 'bug',
      created_at: AT,
    }),
  ],
  [
    'Jira',
    {},
    jsonLines({
      key: 'J-1',
      fields: {
        summary: 'T',
        priority: { name: 'high' },
        assignee: { displayName: 'agent' },
        issuetype: { name: 'bug' },
        created: AT,
      },
    }),
  ],
  [
    "Jira's CSV",
    {},
    csv({
      'Issue key': 'J-1',
      Summary: 'T',
      Status: 'Open',
      Priority: 'high',
      Assignee: 'agent',
      'Issue Type': 'bug',
      Created: '04/Mar/26 10:00 AM',
    }),
  ],
  [
    'Linear',
    {},
    csv({
      ID: 'L-1',
      Team: 'L',
      Title: 'T',
      Description: 'D',
      Status: 'Todo',
      Priority: 'high',
      Assignee: 'agent',
      Created: AT,
      Completed: '',
      Canceled: '',
    }),
  ],
])('priority, assignee, type and date are read from %s', async (name, files, exported) => {
  const { repo, handle } = await check(
    repository({ 'a.py': 'a', ...files }),
    exported && { issues: Buffer.from(exported) },
  );
  const triage = { priority: 'high', assignee: 'agent', date: '2026-03-04', ...(name !== 'Linear' && { type: 'bug' }) };
  await batch({ repo });
  expect(listIssues(handle).issues).toMatchObject([triage]);
  expect(JSON.parse(outputOf(outFolder(repo))['manifest.json']).entries).toMatchObject([triage]);
  expect((await plan({ repo })).under_way).toMatchObject([{ reason: 'It is assigned to agent.' }]);
});
