import { describe, expect, test } from 'vitest';
import { readObject } from '../../src/index.js';
import { check, frontMatter, uris, write } from '../support/repository.js';

const task = (id, fields = '') => ({ [`backlog/tasks/${id}.md`]: frontMatter(`id: ${id}\nstatus: To Do\n${fields}`) });

describe('ids', () => {
  test("an issue answers to its number and its own prefix, and not to another's", async () => {
    const { compile } = await check(task('YARD-7'));
    for (const issue of ['7', '#7', 'yard-007', 'yard7', 'task-7', 'Issue 7', 'task 7'])
      expect(uris(compile({ issue }).seeds), issue).toEqual(['issue/YARD-7']);
    expect(() => compile({ issue: 'SHED-7' })).toThrow(/Unknown issue "SHED-7"/);
  });

  test("Backlog.md's references may hold ids beside paths", async () => {
    const { edges, messages } = await check({
      ...task('YARD-1', 'references: [yard-2.1, run-all, YARD-9]'),
      ...task('YARD-2.1'),
      'run-all': 'make',
    });
    expect(edges).toEqual(['issue/YARD-1 references file/run-all', 'issue/YARD-1 references issue/YARD-2.1']);
    expect(messages).toBe('"YARD-9" in references was not found.');
  });
});

describe.each([
  ['NFC', 'NFC', 'NFD'],
  ['NFD', 'NFD', 'NFC'],
  ['NFC', 'NFD', 'NFC'],
])('a folder in %s and its file in %s, named in %s', (folderForm, fileForm, typedForm) => {
  const path = `${'café'.normalize(folderForm)}/${'crème.py'.normalize(fileForm)}`;
  const typed = (text) => text.normalize(typedForm);
  const source = { [path]: Array.from({ length: 500 }, (_, at) => `def whisk_${at}():\n    return ${at}\n`).join('') };
  const paths = ({ selected }) => selected.map((one) => one.path);

  test('are found by a request', async () => {
    const { handle, compile } = await check(source);
    for (const pattern of ['café/crème.py', 'café', 'café/crè*.py', '**/crème.py', 'café/crème.py:3-4'])
      expect(paths(compile({ paths: [typed(pattern)] })), pattern).toContain(path);
    expect(readObject(handle, typed('café/crème.py:2')).text).toBe('    return 0\n');
    for (const place of ['café/crème.py:700', 'crème.py:700', '/srv/café/crème.py:700']) {
      const { selected } = compile({ intent: typed(`It fails at ${place}`), budget_tokens: 1200 });
      expect(
        selected.some(({ lines }) => lines?.[0] <= 700 && lines[1] >= 700),
        place,
      ).toBe(true);
    }
  });

  test('are found by what declares them, also when they come later', async () => {
    const { repo } = await check({
      ...task('YARD-1', typed('references: [café/crème.py]')),
      ...task('YARD-2', typed('modified_files: [café/crème.py]')),
      '.claude/rules/dairy.md': frontMatter(typed('paths: ["café/*.py"]'), 'Keep it cold.'),
    });
    const { problems, compile } = await check(write(repo, source));
    expect(problems).toEqual([]);
    expect(paths(compile({ issue: 1, declared_only: true }))).toContain(path);
    expect(paths(compile({ issue: 2, declared_only: true }))).toEqual(
      expect.arrayContaining([path, '.claude/rules/dairy.md']),
    );
  });
});
