// The commands that agents run, and their entries in each agent's files.
import { isDeepStrictEqual } from 'node:util';
import { isMapping } from '../indexer/formats/fields.js';
import { shellWord } from '../text/printable.js';
import { AGENTS, type AgentName, type Hook } from './agents.js';
import { type SettingsFile, valueAt } from './settings-file.js';

/**
 * The project's own copy comes first, as with `npx`, which is too slow for a hook. A worktree may have no `node_modules`,
 * and then has its main checkout's.
 */
const WITH_LOCAL_COPY =
  'PATH="$(git rev-parse --show-cdup)node_modules/.bin:$(dirname "$(git rev-parse --git-common-dir)")/node_modules/.bin:$PATH"';

/** For a repository that is a folder of its checkout. */
const repoFlag = (folder: string) => folder && ` --repo "$(git rev-parse --show-cdup)"${shellWord(folder)}`;

/** Silent and successful for a teammate who lacks devcontext, since a hook that fails may block the prompt. */
function hookCommands(agent: AgentName, folder: string) {
  const command = `devcontext hook --agent ${agent}`;
  return {
    sh: `{ ${WITH_LOCAL_COPY} ${command}${repoFlag(folder)}; } 2>&- || true`,
    powershell: `$env:PATH = "node_modules/.bin" + [IO.Path]::PathSeparator + $env:PATH; if (Get-Command devcontext -ErrorAction Ignore) { $input | ${command} }; exit 0`,
  };
}

function serverEntry(file: string, folder: string) {
  const command = `${WITH_LOCAL_COPY}; exec devcontext mcp${repoFlag(folder)}`;
  // Cursor does not say in which folder it starts a server.
  // biome-ignore lint/suspicious/noTemplateCurlyInString: Cursor fills it in
  const inFolder = [`cd "$1"; ${command}`, 'sh', '${workspaceFolder}'];
  return { command: 'sh', args: ['-c', ...(file === AGENTS.cursor.servers ? inFolder : [command])] };
}

/** One thing that `init` registers. `add` and `remove` tell whether they changed anything. */
export interface Registration {
  path: string;
  what: 'hook' | 'MCP server';
  add(file: SettingsFile): boolean;
  remove(file: SettingsFile): boolean;
}

/** `folder` is where the repository lies in its checkout. */
export function registrationsOf(agent: AgentName, folder: string): Registration[] {
  const { hook, servers } = AGENTS[agent];
  return [
    ...(hook ? [hookRegistration(hook, hookCommands(agent, folder))] : []),
    ...(servers ? [serverRegistration(servers, folder)] : []),
  ];
}

/** Whoever wrote it. */
export const runsHook = (entry: unknown) => /devcontext(?:\.js)?\\*"? hook /.test(JSON.stringify(entry));

/** An entry that somebody wrote may have flags of its own, so it is neither replaced nor removed. */
const isOurs = (entry: unknown) => JSON.stringify(entry ?? '').includes(JSON.stringify(WITH_LOCAL_COPY).slice(1, -1));

function hookRegistration(hook: Hook, commands: ReturnType<typeof hookCommands>): Registration {
  const { file: path, list, otherLists = [], heading = {}, entryFor } = hook;
  const listIn = ({ value }: SettingsFile) =>
    otherLists.find((keys) => valueAt(value, keys) !== undefined) ??
    otherLists.findLast(([key]) => value[key!] !== undefined) ??
    list;
  const entriesIn = (file: SettingsFile): unknown[] => {
    const keys = listIn(file);
    requireObjects(file, keys);
    const entries = valueAt(file.value, keys) ?? [];
    if (Array.isArray(entries) && valueAt(file.value, keys) !== null) return entries;
    throw new Error(`its "${keys.join('.')}" is not a list`);
  };
  return {
    path,
    what: 'hook',
    add(file) {
      if (entriesIn(file).some(runsHook)) return false;
      for (const [key, value] of Object.entries(heading)) if (!(key in file.value)) file.set([key], value);
      file.set([...listIn(file), -1], entryFor(commands));
      return true;
    },
    remove(file) {
      const before = file.text;
      for (let at = entriesIn(file).findIndex(isOurs); at >= 0; at = entriesIn(file).findIndex(isOurs)) {
        // Somebody may have put a hook of their own into the same group.
        const { hooks } = entriesIn(file)[at] as { hooks?: unknown };
        const isShared = Array.isArray(hooks) && hooks.length > 1 && hooks.some(isOurs);
        file.remove([...listIn(file), at, ...(isShared ? ['hooks', hooks.findIndex(isOurs)] : [])]);
      }
      if (file.text !== before && isDeepStrictEqual({ ...file.value }, heading))
        for (const key of Object.keys(heading)) file.remove([key]);
      return file.text !== before;
    },
  };
}

function serverRegistration(path: string, folder: string): Registration {
  const keys = [path.endsWith('.toml') ? 'mcp_servers' : 'mcpServers', 'devcontext'];
  const entryIn = (file: SettingsFile) => {
    requireObjects(file, keys);
    return valueAt(file.value, keys);
  };
  return {
    path,
    what: 'MCP server',
    add(file) {
      if (entryIn(file) !== undefined) return false;
      file.set(keys, serverEntry(path, folder));
      return true;
    },
    remove(file) {
      if (!isOurs(entryIn(file))) return false;
      file.remove(keys);
      return true;
    },
  };
}

function requireObjects({ value }: SettingsFile, keys: string[]): void {
  for (let depth = 1; depth < keys.length; depth++) {
    const above = valueAt(value, keys.slice(0, depth));
    if (above !== undefined && !isMapping(above))
      throw new Error(`its "${keys.slice(0, depth).join('.')}" is not an object`);
  }
}
