import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { HOOKED, run, runJson } from '../support/command.js';
import { frontMatter, issue, repository } from '../support/repository.js';

test('a file that changes while it is read is reported, and read again by the next run', () => {
  const repo = repository({ 'growing.ts': '' });
  expect(runJson(repo, ['index'], { node: HOOKED, env: { GROW: 'growing.ts' } }).diagnostics).toMatchObject([
    { code: 'changed_while_read' },
  ]);
  expect(runJson(repo, ['index'])).toMatchObject({ diagnostics: [], counters: { files_parsed: 1 } });
});

describe('under a cap on memory and on processor time', () => {
  const capped = (repo, args) => run(repo, args, { node: ['--max-old-space-size=256'], cpuSeconds: 60 });

  test('each limit is refused by name', () => {
    const bomb = Array.from(
      { length: 12 },
      (_, at) => `k${at}: &k${at} [${Array(9).fill(at ? `*k${at - 1}` : 'x')}]`,
    ).join('\n');
    const nested = (depth) => `a: ${'['.repeat(depth)}${']'.repeat(depth)}`;
    const repo = repository({
      ...issue('BOMB', bomb),
      ...issue('DEEP', nested(100)),
      ...issue('DEEPER', nested(50_000)),
      ...issue('FINE', nested(99)),
      'huge.json': '',
    });
    const { status, stdout } = capped(repo, ['check']);
    expect(status).toBe(1);
    expect(stdout.split('\n').slice(0, -2)).toEqual([
      expect.stringMatching(/BOMB.*100,000 nodes/),
      expect.stringMatching(/DEEP.*limit of 100/),
      expect.stringMatching(/DEEPER.*limit of 100/),
    ]);
    truncateSync(join(repo, 'huge.json'), 257 << 20);
    expect(capped(repo, ['index', '--issues', 'huge.json'])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/256 MiB/),
    });
  });

  const batch = (files) => {
    const result = capped(repository(files), ['batch', '--tokenizer', 'o200k_base', '--format', 'json']);
    expect(result.signal).toBeNull();
    return { status: result.status, failed: JSON.parse(result.stdout).failed };
  };

  test('globs of any shape are finished with', () => {
    const globs = [`**/${'*a'.repeat(60)}*b*`, '{a,b}'.repeat(500), '{'.repeat(9000), '['.repeat(9000)];
    const files = {
      [`src/${'a'.repeat(200)}.ts`]: '',
      'src/b.ts': '',
      ...issue('S', `scope: ["${'**/'.repeat(500)}x", src]`),
      '.cursor/rules/a.mdc': frontMatter(`globs: ${JSON.stringify(globs)}`),
    };
    expect(batch(files)).toEqual({ status: 0, failed: [] });
  });

  // A process for each shape: all in one come so near to the caps that a busy machine passes them.
  test.each([
    ...[' ', 'a', '`', '[', '](', '@a', '<!--', '- ', '#', '*_', '0', '.', '"'].map((unit) => [unit, null]),
    ...['-----BEGIN PRIVATE KEY----- ', 'eyJ.', 'depends on '].map((unit) => [unit, null]),
    // These pass a limit, and an issue that cannot be read is a failure.
    ['é', 'max_file_bytes'],
    ['\n', 'blank lines'],
  ])('a long line of %j is finished with', (unit, limit) => {
    const line = `x${unit.repeat(Math.floor(300_000 / unit.length))}x`;
    const id = 'backlog/tasks/task-1.md';
    const files = {
      [id]: frontMatter(`owner: @a\ntitle: ${line}\ndependencies: ${line}`, line),
      'adr/1-a.md': `# ${line}\n## Status\nSupersedes ${line}\n${line}`,
      'AGENTS.md': line,
      ...issue('S'),
    };
    expect(batch(files)).toEqual(
      limit ? { status: 1, failed: [{ id, error: expect.stringContaining(limit) }] } : { status: 0, failed: [] },
    );
  });
});
