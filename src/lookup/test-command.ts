// The command that runs the tests, where the repository declares one.

import { directoryOf } from '../model/paths.js';
import { remembered } from '../model/remembered.js';
import type { Snapshot } from '../model/snapshot.js';
import { languageFamilyOf } from '../text/file-types.js';

interface Declaration {
  files: string[];
  /** `has` tells whether a file is beside it or at the root. */
  command(text: string, has: (name: string) => boolean): string | false;
}

const LOCK_FILES = Object.entries({
  'bun.lock': 'bun run',
  'bun.lockb': 'bun run',
  'pnpm-lock.yaml': 'pnpm',
  'yarn.lock': 'yarn',
});

/** What a team wrote itself comes before what its build tool implies. */
const DECLARATIONS: Declaration[] = [
  {
    files: ['package.json'],
    command: (text, has) => hasTestScript(text) && `${LOCK_FILES.find(([name]) => has(name))?.[1] ?? 'npm'} test`,
  },
  { files: ['Makefile', 'GNUmakefile', 'makefile'], command: (text) => targetIn(text, 'make') },
  { files: ['justfile', 'Justfile'], command: (text) => targetIn(text, 'just') },
  { files: ['composer.json'], command: (text) => hasTestScript(text) && 'composer test' },
  { files: ['pytest.ini'], command: () => 'pytest' },
  {
    files: ['pyproject.toml', 'setup.cfg', 'tox.ini'],
    command: (text) => /^\[(?:tool[.:])?pytest\b/m.test(text) && 'pytest',
  },
  { files: ['tox.ini'], command: (text) => /^\[testenv\]/m.test(text) && 'tox' },
  { files: ['Cargo.toml'], command: () => 'cargo test' },
  { files: ['go.mod'], command: () => 'go test ./...' },
  { files: ['pom.xml'], command: (_, has) => `${has('mvnw') ? './mvnw' : 'mvn'} test` },
  {
    files: ['build.gradle', 'build.gradle.kts'],
    command: (_, has) => `${has('gradlew') ? './gradlew' : 'gradle'} test`,
  },
];

/** Which declarations run a test of each kind, for repositories of several languages. A Make target may run any. */
const FILES_BY_FAMILY = new Map([
  ['js', /^package/],
  ['py', /^(?:py|setup|tox)/],
  ['rs', /^Cargo/],
  ['go', /^go\./],
  ['java', /^(?:pom|build)/],
  ['php', /^composer/],
]);

/** The nearest at or above `near`, a test or a source file. */
export function testCommandOf(snapshot: Snapshot, near: string): string | undefined {
  return nearestCommand(snapshot, `${languageFamilyOf(near)}/${directoryOf(near)}`);
}

/** By a language's family and a directory, with a slash between. */
const nearestCommand = remembered((snapshot: Snapshot, place: string): string | undefined => {
  const family = place.slice(0, place.indexOf('/'));
  const directory = place.slice(family.length + 1);
  const own = declaredIn(snapshot, directory, FILES_BY_FAMILY.get(family));
  return own || directory === '' ? own : nearestCommand(snapshot, `${family}/${directoryOf(directory)}`);
});

function declaredIn(snapshot: Snapshot, directory: string, language: RegExp | undefined): string | undefined {
  const suits = (name: string) => !language || language.test(name) || /file$/i.test(name);
  const pathOf = (name: string) => (directory === '' ? name : `${directory}/${name}`);
  const has = (name: string) =>
    [pathOf(name), name].some((path) => snapshot.paths.at(path).length > 0 || snapshot.leftOut(path) !== undefined);
  for (const { files, command } of DECLARATIONS) {
    for (const id of files.filter(suits).flatMap((name) => [...snapshot.paths.at(pathOf(name))])) {
      const found = command(snapshot.text(snapshot.whole(id)).toString(), has);
      if (found) return directory === '' ? found : `cd ${quoted(directory)} && ${found}`;
    }
  }
  return undefined;
}

function hasTestScript(json: string): boolean {
  try {
    const script: unknown = JSON.parse(json).scripts?.test;
    return script !== undefined && !String(script).includes('no test specified');
  } catch {
    return false;
  }
}

function targetIn(text: string, program: string): string | false {
  const target = ['test', 'tests', 'check'].find((name) =>
    new RegExp(`^${name}(?: [^:=\\n]{0,80})?:(?!=)`, 'm').test(text),
  );
  return target !== undefined && `${program} ${target}`;
}

/** A reader will paste the command into a shell. */
function quoted(path: string): string {
  return /^\w[\w./-]*$/.test(path) ? path : `'./${path.replaceAll("'", "'\\''")}'`;
}
