import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { describe, expect, test } from 'vitest';
import { pack } from '../../src/index.js';
import { check, commit, frontMatter, jsonLines, many, repository, uris } from '../support/repository.js';

const steps = (word, count) =>
  Array.from({ length: count }, (_, at) => `  const ${word}${at} = input + ${at};\n`).join('');
const routine = (name, word, count = 30, last = '') =>
  `export function ${name}(input: number) {\n${steps(word, count)}${last}}\n\n`;
const method = (name, word) => `  ${name}(input: number) {\n${steps(word, 30)}  }\n\n`;

const GREENHOUSE = {
  'package.json': JSON.stringify({ scripts: { test: 'vitest' } }),
  'src/sprinkler.ts':
    routine('openValve', 'pressure') +
    routine('scheduleWatering', 'dawn', 30, '  return forecastRain(input) as WaterPlan;\n') +
    routine('flushPipes', 'sediment'),
  'src/plan.ts': 'export interface WaterPlan {\n  litres: number;\n}\n',
  'src/weather.ts': routine('readBarometer', 'mercury', 60) + routine('forecastRain', 'cloud', 40),
  'src/heater.ts': `export class Heater {\n${method('ignite', 'spark')}${method('coolDown', 'fan')}${method('selfTest', 'probe')}}\n`,
  'test/sprinkler.test.ts': "test('watering starts at dawn', () => expect(scheduleWatering(1)).toBeDefined());\n",
  ...many(30, (at) => ({
    [`src/shelf/pot${at}.ts`]:
      routine(`repot${at}`, 'soil', 5, '  // the schedule\n') +
      routine(`prune${at}`, 'twig', 50) +
      routine(`label${at}`, 'tag', 50),
  })),
};
const WATERING = 'scheduleWatering ignores dawn\n\nThe sprinkler should schedule watering at dawn.';

const sectionOf = (text, title) => text.split(/^# /m).find((section) => section.startsWith(`${title}\n`));
const sourceTokens = ({ selected }) =>
  selected.reduce((sum, { tier, cost_tokens }) => sum + (tier === 'source' ? cost_tokens : 0), 0);

describe('where to look', () => {
  test('gives the match, the likely file with its symbols, the test and how to run it', async () => {
    const { handle, compile } = await check(GREENHOUSE);
    const answer = compile({ intent: WATERING });
    const briefing = sectionOf(pack(handle, answer), 'Where to look');
    expect(answer.match).toBe('strong');
    expect(briefing).toMatch(/Likely: src\/sprinkler\.ts \(100 lines\)\..* Below: scheduleWatering/);
    expect(briefing).toContain('Tests to extend: test/sprinkler.test.ts\n- Run the tests with: npm test');
  });

  test.each([
    [{ Makefile: 'test: build\n\tgo test\n' }, 'a_test.go', 'make test'],
    [{ 'go.mod': 'module a', 'package.json': '{"scripts":{"test":"x"}}' }, 'a_test.go', 'go test ./...'],
    [{ 'my app/pytest.ini': '[pytest]' }, 'my app/test_a.py', "cd './my app' && pytest"],
    [{ 'package.json': '{"scripts":{"test":"echo no test specified"}}' }, 'a.test.js', undefined],
  ])('finds the test command in %j', async (files, testFile, command) => {
    const { compile } = await check({ ...files, [testFile]: 'sprinkler' });
    expect(compile({ intent: 'the sprinkler' }).test_command).toBe(command);
  });

  test('names the earlier change that is alike, with its issue, and its code first', async () => {
    const repo = commit(repository(GREENHOUSE), 'Start');
    commit(repo, 'Warm the heater', { 'src/heater.ts': `${GREENHOUSE['src/heater.ts']}\n` });
    commit(repo, 'Schedule watering before dawn\n\nFixes #7', {
      'CHANGES.md': 'Earlier.',
      'src/sprinkler.ts': `${GREENHOUSE['src/sprinkler.ts']}\n`,
    });
    const { compile } = await check(repo);
    expect(compile({ intent: WATERING }).precedents).toEqual([
      {
        commit: expect.stringMatching(/^[\da-f]{7,}$/),
        subject: 'Schedule watering before dawn',
        issue: '#7',
        paths: ['src/sprinkler.ts', 'CHANGES.md'],
      },
    ]);
  });

  test('says once what is named and missing, and takes the name of the project for no file', async () => {
    const { compile } = await check({ ...GREENHOUSE, 'README.md': '# Glass.md\n' });
    const intent = 'In Glass.md, `drainGutter` in src/gutter.ts is slow. See gutter.ts and `openValve`.';
    const missing = compile({ intent }).diagnostics.filter(({ code }) => code === 'named_but_missing');
    expect(missing.map(({ message }) => message)).toEqual([
      expect.stringContaining('src/gutter.ts'),
      expect.stringContaining('drainGutter'),
    ]);
  });

  test('names open blockers only', async () => {
    const waits = ['g-2', 'g-3'].map((id) => ({ issue_id: 'g-1', depends_on_id: id, type: 'blocks' }));
    const { compile } = await check({
      '.beads/issues.jsonl': jsonLines(
        { id: 'g-1', title: 'Water', status: 'open', dependencies: waits },
        { id: 'g-2', title: 'Dig', status: 'open' },
        { id: 'g-3', title: 'Sow', status: 'closed' },
      ),
    });
    expect(compile({ issue: 'g-1' }).blocked_by).toEqual(['g-2']);
  });
});

describe('code', () => {
  test('is followed by the definitions that it uses, a long one as its signature, and then by tests', async () => {
    const { handle, compile } = await check({
      ...GREENHOUSE,
      'src/plan.ts': routine('tally', 'bead', 60) + GREENHOUSE['src/plan.ts'].replace('WaterPlan', 'Budget'),
      'src/sprinkler.ts': GREENHOUSE['src/sprinkler.ts'].replace('WaterPlan', 'Budget'),
    });
    const text = pack(handle, compile({ intent: WATERING }));
    expect(text.match(/^# .*/gm).slice(1)).toEqual([
      '# Where to look',
      '# Code',
      '# Definitions that the code uses',
      '# Tests',
    ]);
    const definitions = sectionOf(text, 'Definitions that the code uses');
    expect(definitions).toContain('export interface Budget {\n  litres: number;\n}\n');
    expect(definitions).toContain('export function forecastRain(input: number) {\n```');
  });

  test.each([
    ['only imports', "import {\n  Budget,\n} from './plan';\nexport const dawn = 1;\n", false],
    ['calls on a result', 'export const dawn = flags().readLitres();\n', false],
    ['calls on a module', 'export const dawn = plan.readLitres();\n', true],
  ])('has a definition only for a use: a name that it %s', async (_, code, isUsed) => {
    const { compile } = await check({
      'src/a.ts': code,
      'src/plan.ts': 'export interface Budget {\n  litres: number;\n}\nexport function readLitres() {}\n',
    });
    expect(compile({ paths: ['src/a.ts'] }).selected.some(({ path }) => path === 'src/plan.ts')).toBe(isUsed);
  });

  test.each([
    ['a short class', 'py', 'dawn = Budget()\n', 'class Budget(Base):\n    litres = 1\n', true],
    ['a long class', 'py', 'dawn = Budget()\n', `class Budget(Base):\n${'    litres = 1\n'.repeat(40)}`, false],
    ['a called function', 'rs', 'fn dawn() { format(1); }\n', 'pub fn format(n: u8) {}\n', true],
    ["a macro's namesake", 'rs', 'fn dawn() { format!(1); }\n', 'pub fn format(n: u8) {}\n', false],
    ['a macro', 'rs', 'fn dawn() { litres!(1); }\n', 'macro_rules! litres { ($n:expr) => { $n } }\n', true],
  ])('has a definition only if it tells something: %s', async (_, extension, code, definition, isGiven) => {
    const { compile } = await check({ [`src/a.${extension}`]: code, [`src/plan.${extension}`]: definition });
    const { selected } = compile({ intent: 'dawn' });
    expect(selected.some(({ discovered_by }) => discovered_by.some(({ edge }) => edge === 'used_by'))).toBe(isGiven);
  });

  test("has a test's long title cut between words", async () => {
    const title = 'waters every bed before the sun is up, unless rain is forecast today';
    const { handle, compile } = await check({
      'a.test.ts': `describe('sprinklers', () => {\n  test('${title}', () => {});\n});\n`,
    });
    expect(pack(handle, compile({ paths: ['a.test.ts'] }))).toContain(`: …${title}\n`);
  });

  test('has blocks that only a blank line parts as one', async () => {
    const { handle, compile } = await check({ 'a.ts': 'one\n\ntwo\nthree\nfour\n' });
    const text = pack(handle, compile({ paths: ['a.ts'], have: ['a.ts:2-2', 'a.ts:4-4'] }));
    expect(text).toContain('\none\n\ntwo\n```');
    expect(text.match(/Not shown.*/g)).toEqual(['Not shown: lines 4-4.']);
  });

  test('names the class that begins in a gap once', async () => {
    const { handle, compile } = await check({ 'a.ts': `// Heating.\n${GREENHOUSE['src/heater.ts']}` });
    const text = pack(handle, compile({ paths: ['a.ts'], have: ['a.ts:2-35'] }));
    expect(text).toContain('Not shown: lines 2-35.');
    expect(text.match(/line 2: export class Heater/g)).toHaveLength(1);
  });

  test("that no test names comes with its file's tests", async () => {
    const { compile } = await check({
      'src/sprinkler.ts': GREENHOUSE['src/sprinkler.ts'],
      'test/garden.test.ts': `import { scheduleWatering } from '../src/sprinkler';\n${GREENHOUSE['test/sprinkler.test.ts']}`,
    });
    const { selected } = compile({ uris: ['src/sprinkler.ts:70-72'] });
    const tests = selected.filter(({ discovered_by }) => discovered_by.some(({ edge }) => edge === 'tested_by'));
    expect(tests.map(({ path }) => path)).toEqual(['test/garden.test.ts']);
  });

  test('has adjacent parts as one block, and a method under its class', async () => {
    const { handle, compile } = await check(GREENHOUSE);
    const text = pack(
      handle,
      compile({
        intent: 'Heater.coolDown and Heater.selfTest hang',
        budget_tokens: 900,
        have: ['src/heater.ts#L1-L34'],
      }),
    );
    expect(text).toContain(
      'Within line 1: export class Heater\n\n### Lines 35-101: Heater.coolDown, Heater.selfTest\n',
    );
  });

  test.each(['coolDown', 'Heater.coolDown', '`Heater::coolDown()`'])('%s asks for its definition', async (intent) => {
    const { compile } = await check({
      ...GREENHOUSE,
      ...many(20, (at) => ({ [`src/cool-down${at}.ts`]: `heater.coolDown(${at});\n`.repeat(40) })),
    });
    const answer = compile({ intent, budget_tokens: 1000 });
    expect(answer.selected[0]).toMatchObject({ path: 'src/heater.ts', symbols: ['Heater', 'Heater.coolDown'] });
    expect([answer.match, answer.likely_files[0].path]).toEqual(['strong', 'src/heater.ts']);
  });

  test("a test's title asks for that test", async () => {
    const { compile } = await check(GREENHOUSE);
    expect(compile({ intent: 'watering starts at dawn' }).selected[0].path).toBe('test/sprinkler.test.ts');
  });

  test('does not crowd out a document that the issue points to', async () => {
    const { compile } = await check({
      ...GREENHOUSE,
      'devcontext.yaml': 'stop_early: off',
      'docs/hoses.md': 'Coil them. '.repeat(150),
      'backlog/config.yml': 'project_name: g',
      'backlog/tasks/task-1 - Soil.md': frontMatter(
        'id: task-1\ntitle: Repot with fresh soil on schedule\ndocumentation: [docs/hoses.md]',
      ),
    });
    const answer = compile({ issue: 'task-1', budget_tokens: 3000 });
    expect(uris(answer.selected)).toContain('document/docs/hoses.md');
    expect(answer.excluded.some(({ reason }) => reason === 'budget')).toBe(true);
  });
});

describe('the budget', () => {
  test('is a ceiling, unless stopping early is off', async () => {
    const early = (await check(GREENHOUSE)).compile({ intent: WATERING });
    const full = (await check({ ...GREENHOUSE, 'devcontext.yaml': 'stop_early: off' })).compile({ intent: WATERING });
    expect(sourceTokens(early)).toBeLessThan(0.7 * sourceTokens(full));
  });

  test('is hardly touched by an intent about something else', async () => {
    const { handle, compile } = await check(GREENHOUSE);
    const answer = compile({ intent: 'Tune the bassoon reeds for the orchestra schedule' });
    expect(answer.match).toBe('none');
    expect(sourceTokens(answer)).toBeLessThan(1500);
    expect(pack(handle, answer)).toContain('Match: none.');
  });

  test('is not spent on a long document when nothing matches, unless it is named or is about the work', async () => {
    const { compile } = await check({
      ...GREENHOUSE,
      'docs/year.md': 'The schedule of holidays and volunteers. '.repeat(50),
    });
    const intent = 'Tune the bassoon reeds for the orchestra schedule';
    const unmatched = compile({ intent });
    expect(unmatched.match).toBe('none');
    expect(uris(unmatched.selected)).not.toContain('document/docs/year.md');
    expect(uris(compile({ intent: `${intent}, as in docs/year.md` }).selected)).toContain('document/docs/year.md');
    const about = compile({ intent: 'Reword holidays for volunteers' });
    expect([about.match, uris(about.selected)]).toEqual(['none', expect.arrayContaining(['document/docs/year.md'])]);
  });

  test('names no test to extend when nothing matches', async () => {
    const { handle, compile } = await check({ ...GREENHOUSE, 'test/pots.test.ts': "test('schedule', () => {});\n" });
    const answer = compile({ intent: 'Tune the bassoon reeds for the orchestra schedule' });
    expect(answer.likely_tests.map(({ path }) => path)).toContain('test/pots.test.ts');
    expect(sectionOf(pack(handle, answer), 'Where to look')).not.toContain('Tests to extend');
  });

  test.each([
    ['estimate', (text) => Buffer.byteLength(text) / 4],
    ['o200k_base', countTokens],
  ])('holds the whole pack by %s, in both formats', async (tokenizer, count) => {
    const { handle, compile } = await check({ ...GREENHOUSE, 'devcontext.yaml': 'stop_early: off' });
    for (let budget_tokens = 100; budget_tokens < 6000; budget_tokens += 137) {
      const answer = compile({ intent: WATERING, budget_tokens, tokenizer });
      for (const format of ['markdown', 'xml'])
        expect(count(pack(handle, answer, format))).toBeLessThanOrEqual(answer.budget.used_tokens);
      expect(answer.budget.used_tokens).toBeLessThanOrEqual(budget_tokens);
    }
  });
});
