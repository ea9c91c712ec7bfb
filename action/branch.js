// The branch on the checkout's origin. It is reached through a repository of its own, so the checkout is left as it is.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const { CHECKOUT, BRANCH, TOKEN, RUNNER_TEMP, GITHUB_SERVER_URL } = process.env;

export const REF = `refs/heads/${BRANCH}`;
const NAME = 'devcontext';
const EMAIL = 'action@devcontext.invalid';

const home = mkdtempSync(join(RUNNER_TEMP, 'devcontext-branch-'));
process.on('exit', () => rmSync(home, { recursive: true, force: true }));

const setting = Number(process.env.GIT_CONFIG_COUNT ?? 0);
const env = {
  ...process.env,
  GIT_DIR: home,
  GIT_TERMINAL_PROMPT: '0',
  GIT_AUTHOR_NAME: NAME,
  GIT_AUTHOR_EMAIL: EMAIL,
  GIT_COMMITTER_NAME: NAME,
  GIT_COMMITTER_EMAIL: EMAIL,
  // The token is in no argument or file, and goes to this server alone.
  GIT_CONFIG_COUNT: `${setting + 1}`,
  [`GIT_CONFIG_KEY_${setting}`]: `http.${GITHUB_SERVER_URL}/.extraheader`,
  [`GIT_CONFIG_VALUE_${setting}`]: `Authorization: Basic ${btoa(`x-access-token:${TOKEN}`)}`,
};

export function git(args, options) {
  return execFileSync('git', args, { env, encoding: 'utf8', stdio: 'pipe', maxBuffer: Infinity, ...options }).trimEnd();
}

export const inCheckout = (...args) => git(args, { cwd: CHECKOUT, env: process.env });

export function connect() {
  // Objects pass only between repositories with one hash function, and the checkout has its origin's.
  git(['init', '--quiet', '--bare', `--object-format=${inCheckout('rev-parse', '--show-object-format')}`]);
  git(['remote', 'add', 'origin', inCheckout('remote', 'get-url', 'origin')]);
  // A runner's settings must not convert line ends: a manifest holds the digests of its files.
  mkdirSync(join(home, 'info'), { recursive: true });
  writeFileSync(join(home, 'info/attributes'), '* -text -filter -ident\n');
}

/** The branch's commit, or the empty string if there is no such branch. */
export function fetchTip() {
  const refs = git(['ls-remote', 'origin', REF]).split('\n');
  if (!refs.some((line) => line.endsWith(`\t${REF}`))) return '';
  git(['fetch', '--quiet', '--no-tags', '--depth=1', 'origin', REF]);
  return git(['rev-parse', 'FETCH_HEAD']);
}

/** A commit on top of ours has a parent, and an amended one has another committer. */
export function isOurs(commit) {
  const [header] = git(['cat-file', 'commit', commit]).split('\n\n');
  return !header.includes('\nparent ') && header.includes(`\ncommitter ${NAME} <${EMAIL}> `);
}

/** The hashes, by path, of those files of a commit that `choose` picks. It gets their paths, and a way to read one. */
export function filesIn(commit, choose) {
  const rows = Array.from(git(['ls-tree', '-r', commit]).matchAll(/^100644 blob (\w+)\t(.*)$/gm));
  const hashes = new Map(rows.map(([, hash, path]) => [path, hash]));
  const chosen = new Set(choose([...hashes.keys()], (path) => git(['cat-file', 'blob', hashes.get(path)])));
  return new Map([...hashes].filter(([path]) => chosen.has(path)));
}

/** Stores those of a folder's `paths` that exist, and gives their hashes by path. */
export function store(folder, paths) {
  const found = paths.filter((path) => existsSync(join(folder, path)));
  if (found.length === 0) return new Map();
  const hashes = git(['hash-object', '-w', '--no-filters', '--stdin-paths'], { cwd: folder, input: found.join('\n') });
  return new Map(hashes.split('\n').map((hash, at) => [found[at], hash]));
}

/** Makes git's index hold just these files. */
export function stage(files) {
  git(['read-tree', '--empty']);
  const input = Array.from(files, ([path, hash]) => `100644 blob ${hash}\t${path}\n`).join('');
  git(['update-index', '--index-info'], { input });
}
