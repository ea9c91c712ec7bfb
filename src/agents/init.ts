// Finds the agents that a project uses, and changes their files: all of them, or none.
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { codeOf, messageOf, UsageError } from '../model/errors.js';
import { causeOf, pathInside, statIfPresent, writeByRename } from '../system/files.js';
import { git } from '../system/git.js';
import { enclosingCheckout, realPath } from '../system/place.js';
import { AGENT_NAMES, AGENTS, type AgentName } from './agents.js';
import { type Registration, registrationsOf, runsHook } from './registration.js';
import { type SettingsFile, settingsFile } from './settings-file.js';

export interface FileChange {
  path: string;
  action: 'created' | 'changed' | 'deleted';
  /** What was added or removed. */
  entries: Registration['what'][];
}

/** `text` is null for a file that is to go. */
export type PlannedChange = FileChange & { text: string | null };

/** Those of which the project has files, or else those that are installed here. */
export function agentsInUse(root: string): AgentName[] {
  const inProject = AGENT_NAMES.filter((name) => AGENTS[name].signs.some((sign) => existsSync(join(root, sign))));
  if (inProject.length > 0) return inProject;
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return AGENT_NAMES.filter((name) => folders.some((folder) => existsSync(join(folder, AGENTS[name].program))));
}

const BYTE_ORDER_MARK = '\ufeff';

/** Throws a `UsageError` for a file that cannot be parsed or changed. */
export function planChanges(root: string, agents: AgentName[], isRemoval: boolean): PlannedChange[] {
  const opened = new Map<string, { file: SettingsFile; before: string | null; entries: FileChange['entries'] }>();
  const apply = ({ path, what, add, remove }: Registration) => {
    try {
      if (!opened.has(path)) {
        const before = textOf(root, path);
        opened.set(path, { before, file: settingsFile(path, before?.replace(/^\ufeff/, '') ?? ''), entries: [] });
      }
      const { file, entries } = opened.get(path)!;
      if (isRemoval && !file.text.includes('devcontext')) return;
      if ((isRemoval ? remove : add)(file)) entries.push(what);
    } catch (error) {
      const cause = codeOf(error) ? causeOf(error) : messageOf(error);
      throw new UsageError(`${path} cannot be changed: ${cause}. No file was changed.`);
    }
  };
  const folder = pathInside(enclosingCheckout(root) ?? root, root)!;
  // Two agents may read one list of servers.
  const staying = isRemoval ? AGENT_NAMES.filter((name) => !agents.includes(name) && hasHook(root, name)) : [];
  for (const one of agents.flatMap((agent) => registrationsOf(agent, folder)))
    if (!staying.some((name) => AGENTS[name].servers === one.path)) apply(one);

  return [...opened].flatMap(([path, { file, before, entries }]): PlannedChange | [] => {
    if (entries.length === 0) return [];
    if (/^\s*(?:\{\s*\})?\s*$/.test(file.text) && !statIfPresent(join(root, path))?.isSymbolicLink())
      return { path, action: 'deleted', entries, text: null };
    const text = (before?.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '') + file.text;
    return { path, action: before === null ? 'created' : 'changed', entries, text };
  });
}

function hasHook(root: string, agent: AgentName): boolean {
  const file = join(root, AGENTS[agent].hook?.file ?? '');
  return statSync(file, { throwIfNoEntry: false })?.isFile() === true && runsHook(readFileSync(file, 'utf8'));
}

function textOf(root: string, path: string): string | null {
  const file = realPath(join(root, path));
  if (pathInside(root, file) === null) throw new Error('it is behind a link that leads out of the repository');
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(readFileSync(file));
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return null;
    throw error instanceof TypeError ? new Error('it is not saved as UTF-8') : error;
  }
}

export function applyChanges(root: string, changes: PlannedChange[]): void {
  for (const { path, text } of changes) {
    const file = realPath(join(root, path));
    if (text === null) {
      rmSync(file);
      for (let folder = dirname(file); folder !== root && readdirSync(folder).length === 0; folder = dirname(folder))
        rmdirSync(folder);
      continue;
    }
    const mode = statIfPresent(file)?.mode;
    mkdirSync(dirname(file), { recursive: true });
    writeByRename(file, `${file}.devcontext-new`, text);
    if (mode !== undefined) chmodSync(file, mode);
  }
}

/** Those of the agents' files that no teammate and no worktree will get. */
export async function ignoredByGit(root: string, agents: AgentName[]): Promise<string[]> {
  const paths = new Set(agents.flatMap((agent) => registrationsOf(agent, '')).map(({ path }) => path));
  const { output } = await git(
    root,
    ['--no-literal-pathspecs', 'check-ignore', '--stdin', '-z'],
    undefined,
    [...paths].join('\0'),
  );
  return output.split('\0').filter(Boolean);
}
