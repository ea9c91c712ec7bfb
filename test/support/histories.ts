// Random things that happen to a repository between two runs.
import { existsSync, mkdirSync, readFileSync, renameSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { index } from 'devcontext';
import { commit, frontMatter, git, issue, jsonLines, outFolder, outputOf, write } from './repository.js';

/** `HISTORIES` and `SEED` in the environment choose a longer run. */
export const seedsOfHistories = (usually) =>
  Array.from({ length: Number(process.env.HISTORIES ?? usually) }, (_, at) => at + Number(process.env.SEED ?? 1));

/** By name. Some change `options`, which are the next batch's. */
export function stepsOn(repo, random, options) {
  const listed = () =>
    git(repo, 'ls-files', '-co', '--exclude-standard')
      .split('\n')
      .filter((path) => path.includes('/') && existsSync(join(repo, path)));
  const anyFile = () => random.pick(listed());
  const textOf = (path) => readFileSync(join(repo, path), 'utf8');
  const anyId = () => `I${random.below(14)}`;
  const anyWords = () =>
    textOf(anyFile())
      .match(/[a-z]{4,}/g)
      ?.slice(0, 6)
      .join(' ') ?? 'none';
  const edit = (change) => {
    const path = anyFile();
    write(repo, { [path]: change(textOf(path)) });
  };
  const hasParent = () => git(repo, 'log', '-1', '--format=%P').trim() !== '';
  const bead = () => ({
    id: `b-${random.below(4)}`,
    title: anyWords(),
    status: random.pick(['open', 'closed']),
    blockedBy: [`b-${random.below(4)}`],
  });
  return {
    append: () => edit((text) => `${text}\n# ${anyWords()}\n`),
    grow: () => edit((text) => `${text}\n${`# ${anyWords()}\n\n`.repeat(300)}`),
    garble: () => edit((text) => text.slice(0, random.below(text.length)) + random.pick(['\0', '\n"[', ''])),
    copy: () => write(repo, { [`src/copy${random.below(3)}.ts`]: textOf(anyFile()) }),
    remove: () => write(repo, { [anyFile()]: null }),
    rename() {
      const [from, to] = [
        anyFile(),
        join(
          repo,
          `${random.pick(['src/core', 'vendor', 'docs'])}/moved${random.below(5)}.${random.pick(['ts', 'md'])}`,
        ),
      ];
      mkdirSync(dirname(to), { recursive: true });
      renameSync(join(repo, from), to);
    },
    link() {
      write(repo, { 'CLAUDE.md': null });
      symlinkSync(anyFile(), join(repo, 'CLAUDE.md'));
    },
    // A link means the nearer of two paths, whether that is a file or a directory.
    shadow: () =>
      write(write(repo, { 'src/tool': null }), {
        'src/AGENTS.md': 'See [the tool](tool) and [its notes](tool/notes.md).',
        tool: '#!/bin/sh\n',
        'src/tool': random.pick([null, null, 'nearer']),
      }),
    directory: () =>
      write(write(repo, { 'src/tool': null }), { [`src/tool/${random.pick(['a.ts', 'b/c.png'])}`]: 'x' }),
    graft() {
      const replaced = git(repo, 'replace', '--list').trim();
      if (replaced) git(repo, 'replace', '--delete', ...replaced.split('\n'));
      else if (hasParent()) git(repo, 'replace', '--graft', 'HEAD');
    },
    cutHistory() {
      const isShallow = existsSync(join(repo, '.git/shallow'));
      write(repo, { '.git/shallow': isShallow ? null : git(repo, 'rev-parse', 'HEAD') });
    },
    issue: () =>
      write(
        repo,
        issue(
          anyId(),
          `title: ${anyWords()}\ndepends_on: [${anyId()}, ${random.below(14)}]\ntracks: ${anyFile()}\ncancelled: ${random.chance(0.3)}`,
        ),
      ),
    duplicate: () =>
      write(repo, {
        [`.ai/repo/project/issues/twin${random.below(2)}.yaml`]: `id: ${anyId()}\ncancelled: ${random.chance(0.5)}`,
      }),
    rule: () =>
      write(repo, {
        [`.ai/repo/rules/extra${random.below(2)}.md`]: frontMatter(
          `id: project.r0\nversion: ${random.below(5)}\nscope: src`,
          anyWords(),
        ),
      }),
    tracker: () => write(repo, { '.beads/issues.jsonl': jsonLines(bead(), bead(), bead()) }),
    export: () =>
      Object.assign(options, {
        issues: Buffer.from(JSON.stringify([{ number: random.below(3), title: anyWords(), body: 'depends on #1' }])),
      }),
    commit: () => commit(repo, anyWords()),
    branch: () => git(repo, 'checkout', '-q', '-B', random.pick(['main', 'topic-1'])),
    goBack: () => git(repo, 'reset', '-q', '--hard', hasParent() ? random.pick(['HEAD', 'HEAD~1']) : 'HEAD'),
    ignore: () => write(repo, { '.gitignore': random.pick(['', 'copy*', 'moved*']) }),
    bar: () =>
      write(repo, {
        [random.pick(['.cursorignore', 'src/.aiignore'])]: random.pick([null, '*.ts', 'core/', '*.ts\n!copy*']),
      }),
    attribute: () =>
      write(repo, {
        [random.pick(['.gitattributes', 'src/.gitattributes'])]: random.pick([
          null,
          '*.ts linguist-generated',
          'copy* linguist-vendored',
          'vendor/** -linguist-vendored',
        ]),
      }),
    ambiguousFolder: () =>
      write(repo, {
        'src/shop/vendor/pay.ts': anyWords(),
        'testing/helpers.py': anyWords(),
        [random.pick(['src/shop/vendor/LICENSE', 'testing/test_pay.py'])]: random.pick([null, 'x']),
      }),
    configure: () =>
      write(repo, {
        'devcontext.yaml': random.pick([
          null,
          'budget_tokens: 3k',
          'history: off',
          'exclude: docs',
          'shares: off',
          'max_candidates: 4',
          'max_file_bytes: 2000',
        ]),
      }),
    flags: () =>
      Object.assign(options, {
        pack: random.pick(['markdown', 'xml', 'none']),
        all: random.chance(0.3),
        defaults: random.pick([
          {},
          { budget_tokens: 2000 },
          { declared_only: true },
          { budget_tokens: 2000, tokenizer: 'cl100k_base' },
        ]),
      }),
    tamper: () =>
      write(outFolder(repo), {
        [random.pick(Object.keys(outputOf(outFolder(repo))))]: random.pick([null, 'tampered']),
      }),
    indexAlone: () => index({ repo, issues: options.issues }),
  };
}
