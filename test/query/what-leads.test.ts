import { pack } from 'devcontext';
import { expect, test } from 'vitest';
import { check, frontMatter, many } from '../support/repository.js';

const task = (id, title, body = '', fields = '') => ({
  [`backlog/tasks/task-${id}.md`]: frontMatter(`id: TASK-${id}\ntitle: ${title}\nstatus: To Do\n${fields}`, body),
});
const fare = (file, at) =>
  `def ferry_fares_${file}_${at}(trip):\n    """Adds the ferry fares of a trip."""\n    return trip.ferry.fares[${at}]\n\n`;
const FARES = many(30, (file) => ({
  [`src/fares_${file}.py`]: Array.from({ length: 20 }, (_, at) => fare(file, at)).join(''),
}));
const paths = ({ selected }) => [...new Set(selected.map(({ path }) => path))];

test('a pack made from an intent states it, as text and within the budget', async () => {
  const { compile, handle } = await check({ 'src/fares.py': fare(0, 0) });
  const answer = compile({ intent: `Round <b>ferry</b> fares ${'x '.repeat(500)}\nand more`, budget_tokens: 900 });
  expect(answer.intent).toMatch(/^Round <b>ferry<\/b> fares [x ]{200,290}…$/);
  expect(pack(handle, answer, 'xml')).toContain('The work: Round &#60;b&#62;ferry');
  expect(Buffer.byteLength(pack(handle, answer, 'xml')) / 4).toBeLessThanOrEqual(900);
});

test('a document that the title names leads, however much code matches', async () => {
  const { compile, handle } = await check({
    ...FARES,
    ...task(1, 'Describe the ferry fares in GUIDE.md'),
    'GUIDE.md': `# Guide\n${'This paragraph says how the harbour is started and stopped.\n'.repeat(70)}`,
  });
  const answer = compile({ issue: '1', budget_tokens: 6000 });
  expect(answer.likely_files[0].path).toBe('GUIDE.md');
  expect(pack(handle, answer)).toMatch(/## GUIDE\.md.*# Where to look.*Likely: GUIDE\.md.*# Code/s);
});

test('a named path with spaces is not missing, and nor is its last word', async () => {
  const { compile } = await check({
    ...task(1, 'Ferry fares', 'See `notes/note-4 - Winter fares.md`.'),
    'notes/note-4 - Winter fares.md': '# Winter\n',
    'src/fares.py': fare(0, 0),
  });
  const answer = compile({ issue: '1' });
  expect(answer.diagnostics).toEqual([]);
  expect(paths(answer)).toContain('notes/note-4 - Winter fares.md');
});

test('an issue all of whose names are missing is no fair match', async () => {
  const body =
    'In src/berth_plan.py, `updateBerthPlan` calls `getBerthList` and `sortBerthList`, which add the fares of a trip twice.';
  const { compile } = await check({ ...task(1, 'updateBerthPlan adds fares twice', body), 'src/fares.py': fare(0, 0) });
  expect(compile({ issue: '1' }).match).toMatch(/weak|none/);
});

test('vague words get little, though the code has every one of them', async () => {
  const notes = '# This could make it better.\n';
  const { compile } = await check(
    Object.fromEntries(Object.entries(FARES).map(([path, text]) => [path, notes + text])),
  );
  const { match, budget } = compile({ intent: 'make it better' });
  expect(match).toMatch(/weak|none/);
  expect(budget.used_tokens).toBeLessThan(4500);
  expect(compile({ intent: 'Ferry fares of a trip are added twice' }).match).toBe('fair');
});

test('a changelog comes only when it is named', async () => {
  const { compile } = await check({
    'src/fares.py': fare(0, 0),
    'CHANGELOG.md': '# Changes\n\nFerry fares of a trip.\n',
  });
  expect(paths(compile({ intent: 'Ferry fares of a trip' }))).toEqual(['src/fares.py']);
  expect(paths(compile({ intent: 'Ferry fares of a trip\nSee CHANGELOG.md' }))).toContain('CHANGELOG.md');
  const page = await check({ 'docs/history.md': '# History\n\nFerry fares of past trips.\n' });
  expect(paths(page.compile({ intent: 'Ferry fares of a trip' }))).toEqual(['docs/history.md']);
});

test('an issue that only shares a parent comes only if code leaves room', async () => {
  const family = {
    ...task(1, 'Harbour'),
    ...task(2, 'Ferry fares of a trip', '', 'parent_task_id: TASK-1'),
    ...task(3, 'Paint the lighthouse', '', 'parent_task_id: TASK-1'),
  };
  const pathsWith = async (code) =>
    paths((await check({ ...family, ...code })).compile({ issue: '2', budget_tokens: 8000 }));
  expect(await pathsWith({ 'src/fares.py': fare(0, 0) })).toContain('backlog/tasks/task-3.md');
  expect(await pathsWith(FARES)).not.toContain('backlog/tasks/task-3.md');
});

test.each(['Bluetooth pairing drops for one trip', 'this is all wrong'])(
  'in a repository of three files, one shared word does not make "%s" a fair match',
  async (intent) => {
    const { compile } = await check({
      'src/fares.py': fare(0, 0),
      'src/gate.py': 'def open_gate(code):\n    raise ValueError("wrong code")\n',
      'src/tide.py': 'def high_tide(hour):\n    return hour + 12\n',
    });
    expect(compile({ intent }).match).toMatch(/weak|none/);
    expect(compile({ intent: 'The gate opens with a wrong code' }).match).toBe('strong');
  },
);
