// What the hook keeps between its runs: which briefs a conversation has had, the files of the work under way, and what
// went wrong. Each fact is a file of its own, so that hooks which run at once need no lock.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Footprints } from '../compiler/under-way.js';
import type { FileDiagnostic } from '../model/answer.js';
import { codeOf } from '../model/errors.js';
import { makeIndexFolder } from '../service/session.js';
import { pathInside } from '../system/files.js';
import { enclosingCheckout, placeOf } from '../system/place.js';
import { masked } from '../text/credentials/mask.js';
import { hashJson } from '../text/hash.js';
import { oneLine, shortened } from '../text/printable.js';

const DAY_MS = 86_400_000;
const KEPT_MS = { problem: 7 * DAY_MS, sent: 30 * DAY_MS };
const LONGEST_PROBLEM = 1000;

/** A folder that is no checkout, and was never indexed, may be a home folder. */
export function isRepository(root: string): boolean {
  return existsSync(root) && (enclosingCheckout(root) !== undefined || existsSync(placeOf({ repo: root }).indexFile));
}

/** In the repository, or with the user's other state if there is none or it cannot be written. */
function foldersOf(root: string): string[] {
  const own = join(process.env.XDG_STATE_HOME || join(homedir(), '.local/state'), 'devcontext', hashJson(root));
  return isRepository(root) ? [join(dirname(placeOf({ repo: root }).indexFile), 'hook'), own] : [own];
}

/** False if the file is there already and `flag` does not replace it. */
function put(root: string, name: string, text: string, flag: 'w' | 'wx'): boolean {
  for (const folder of foldersOf(root)) {
    try {
      makeIndexFolder(dirname(folder));
      mkdirSync(folder, { recursive: true });
      writeFileSync(join(folder, name), text, { flag });
      return true;
    } catch (error) {
      if (codeOf(error) === 'EEXIST' && existsSync(join(folder, name))) return false;
    }
  }
  return true;
}

export class Conversation {
  /** Without an `id`, nothing can be remembered. */
  constructor(
    private readonly root: string,
    private readonly id: string | undefined,
  ) {}

  hasHad(subject: string): boolean {
    return (
      this.id !== undefined && foldersOf(this.root).some((folder) => existsSync(join(folder, this.nameOf(subject))))
    );
  }

  /** True for the first caller only. */
  claim(subject: string): boolean {
    return this.id === undefined || put(this.root, this.nameOf(subject), '', 'wx');
  }

  remember(subjects: string[]): void {
    for (const subject of subjects) this.claim(subject);
  }

  private nameOf(subject: string): string {
    return `sent-${hashJson([this.id, subject])}`;
  }
}

/** Those that an earlier run kept for this state of the index. */
export function keptFootprints(root: string, fingerprint: string): Footprints {
  try {
    const kept: Record<string, [string, [string, number][]][]> = JSON.parse(
      readFileSync(join(foldersOf(root)[0]!, 'footprints'), 'utf8'),
    );
    return new Map(kept[fingerprint]?.map(([uri, files]) => [uri, new Map(files)]));
  } catch {
    // There are none yet, or another hook is writing them.
    return new Map();
  }
}

export function keepFootprints(root: string, fingerprint: string, footprints: Footprints): void {
  const rows = [...footprints].map(([uri, files]) => [uri, [...files]]);
  put(root, 'footprints', JSON.stringify({ [fingerprint]: rows }), 'w');
}

export function recordProblem(root: string, problem: string): void {
  const text = shortened(oneLine(masked(problem)), LONGEST_PROBLEM);
  put(root, `problem-${hashJson(text)}`, `${text}\n`, 'w');
}

function filesOf(root: string, kind: keyof typeof KEPT_MS): { file: string; at: Date; isOld: boolean }[] {
  return foldersOf(root).flatMap((folder) =>
    (existsSync(`${folder}/.`) ? readdirSync(folder) : [])
      .filter((name) => name.startsWith(`${kind}-`))
      .flatMap((name) => {
        const at = statSync(join(folder, name), { throwIfNoEntry: false })?.mtime;
        return at ? { file: join(folder, name), at, isOld: Date.now() - at.getTime() > KEPT_MS[kind] } : [];
      }),
  );
}

export function forgetOld(root: string): void {
  for (const { file, isOld } of [...filesOf(root, 'sent'), ...filesOf(root, 'problem')])
    if (isOld) rmSync(file, { force: true });
}

/** Those of the last week, oldest first. */
export function hookProblems(root: string): FileDiagnostic[] {
  return filesOf(root, 'problem')
    .filter(({ isOld }) => !isOld)
    .sort((left, right) => left.at.getTime() - right.at.getTime())
    .map(({ file, at }) => ({
      severity: 'warning',
      code: 'hook_failed',
      path: pathInside(root, file) ?? file,
      line: 1,
      message: `The hook gave no brief at ${at.toISOString().slice(0, 16).replace('T', ' ')} UTC. ${readFileSync(file, 'utf8').trim()}`,
    }));
}
