// The commands that agents run, and their entries in each agent's files.
import { isDeepStrictEqual } from 'node:util';
import { AGENTS, type AgentName, type Hook } from './agents.js';
import { isObject, type SettingsFile, valueAt } from './settings-file.js';

/**
 * The project's own copy comes first, as with `npx`, which is too slow for a hook. A worktree may have no `node_modules`,
 * and then has its main checkout's.
 */
const WITH_LOCAL_COPY =
  'PATH="$(git rev-parse --show-cdup)node_modules/.bin:$(dirname "$(git rev-parse --git-common-dir)")/node_modules/.bin:$PATH"';

/** Silent and successful for a teammate who lacks devcontext, since a hook that fails may block the prompt. */
function hookCommands(agent: AgentName) {
  const command = `devcontext hook --agent ${agent}`;
  return {
    sh: `{ ${WITH_LOCAL_COPY} ${command}; } 2>&- || true`,
    powershell: `$env:PATH = "node_modules/.bin" + [IO.Path]::PathSeparator + $env:PATH; if (Get-Command devcontext -ErrorAction Ignore) { $input | ${command} }; exit 0`,
  };
}

function serverEntry(file: string) {
  const command = `${WITH_LOCAL_COPY}; exec devcontext mcp`;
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

export function registrationsOf(agent: AgentName): Registration[] {
  const { hook, servers } = AGENTS[agent];
  return [...(hook ? [hookRegistration(agent, hook)] : []), ...(servers ? [serverRegistration(servers)] : [])];
}

const runsHook = (entry: unknown) => /devcontext(?:\.js)?\\?"? hook /.test(JSON.stringify(entry));

function hookRegistration(agent: AgentName, { file: path, list, heading = {}, entryFor }: Hook): Registration {
  /** OpenHands also reads Claude's shape, and then nothing beside it. */
  const listIn = ({ value }: SettingsFile) => {
    const event = agent === 'openhands' ? ['UserPromptSubmit', list[0]!] : [list.at(-1)!];
    const above = agent === 'openhands' && isObject(value.hooks) ? ['hooks'] : list.slice(0, -1);
    const key = event.find((one) => valueAt(value, [...above, one]) !== undefined) ?? event.at(-1)!;
    return [...above, key];
  };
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
      file.set([...listIn(file), -1], entryFor(hookCommands(agent)));
      return true;
    },
    remove(file) {
      const before = file.text;
      for (let at = entriesIn(file).findIndex(runsHook); at >= 0; at = entriesIn(file).findIndex(runsHook)) {
        // Somebody may have put a hook of their own into the same group.
        const { hooks } = entriesIn(file)[at] as { hooks?: unknown };
        const isShared = Array.isArray(hooks) && hooks.length > 1 && hooks.some(runsHook);
        file.remove([...listIn(file), at, ...(isShared ? ['hooks', hooks.findIndex(runsHook)] : [])]);
      }
      if (file.text !== before && isDeepStrictEqual({ ...file.value }, heading))
        for (const key of Object.keys(heading)) file.remove([key]);
      return file.text !== before;
    },
  };
}

function serverRegistration(path: string): Registration {
  const keys = [path.endsWith('.toml') ? 'mcp_servers' : 'mcpServers', 'devcontext'];
  const entryIn = (file: SettingsFile) => {
    requireObjects(file, keys);
    return valueAt(file.value, keys);
  };
  return {
    path,
    what: 'MCP server',
    // An entry that somebody wrote may have flags of its own, so it is neither replaced nor removed.
    add(file) {
      if (entryIn(file) !== undefined) return false;
      file.set(keys, serverEntry(path));
      return true;
    },
    remove(file) {
      if (!JSON.stringify(entryIn(file) ?? '').includes('exec devcontext mcp')) return false;
      file.remove(keys);
      return true;
    },
  };
}

function requireObjects({ value }: SettingsFile, keys: string[]): void {
  for (let depth = 1; depth < keys.length; depth++) {
    const above = valueAt(value, keys.slice(0, depth));
    if (above !== undefined && !isObject(above))
      throw new Error(`its "${keys.slice(0, depth).join('.')}" is not an object`);
  }
}
