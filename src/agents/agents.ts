// Each agent's files and its hook's protocol, as its maker gives them.
import { UsageError } from '../model/errors.js';
import { didYouMean } from '../text/nearest.js';

export interface Hook {
  file: string;
  /** The keys down to the list of its event's hooks, the last of which names the event. */
  list: string[];
  /** What else a new file must hold. */
  heading?: object;
  entryFor(commands: { sh: string; powershell: string }): object;
  /** The event's fields. */
  fields: { prompt: string; cwd: string; session: string };
  /** An event at the start of a session has no prompt unless the session began with one. */
  mayLackPrompt?: boolean;
  outputOf(brief: string): object;
  /** The rule files that the agent reads by itself. */
  loads: RegExp;
  /** Whether it also reads the files that those import. */
  followsImports?: boolean;
  /** Other places for its list, of which the first that a file has is used. */
  otherLists?: string[][];
}

export interface Agent {
  title: string;
  /** Paths in a project that uses it. */
  signs: string[];
  program: string;
  hook?: Hook;
  /** The file that lists its MCP servers. */
  servers?: string;
  /** What its user must still do. */
  note?: string;
}

const USUAL_FIELDS = { prompt: 'prompt', cwd: 'cwd', session: 'session_id' };

const onPrompt = (hookEventName: string) => ({
  list: ['hooks', hookEventName],
  fields: USUAL_FIELDS,
  outputOf: (additionalContext: string) => ({ hookSpecificOutput: { hookEventName, additionalContext } }),
});

const asClaude = {
  ...onPrompt('UserPromptSubmit'),
  entryFor: ({ sh }: { sh: string }) => ({ hooks: [{ type: 'command', command: sh, timeout: 30 }] }),
};

const TABLE = {
  claude: {
    title: 'Claude Code',
    signs: ['.claude', 'CLAUDE.md'],
    program: 'claude',
    hook: {
      ...asClaude,
      file: '.claude/settings.json',
      followsImports: true,
      loads: /(?:^|\/)(?:CLAUDE(?:\.local)?\.md$|\.claude\/rules\/)/,
    },
    servers: '.mcp.json',
  },
  codex: {
    title: 'Codex',
    signs: ['.codex'],
    program: 'codex',
    // It reads the files from the root down to where it was started, and none below.
    hook: { ...asClaude, file: '.codex/hooks.json', loads: /^AGENTS(?:\.override)?\.md$/ },
    servers: '.codex/config.toml',
    note: 'Codex runs the hook only after you trust it: type /hooks there.',
  },
  gemini: {
    title: 'Gemini CLI',
    signs: ['.gemini', 'GEMINI.md'],
    program: 'gemini',
    hook: {
      ...onPrompt('BeforeAgent'),
      file: '.gemini/settings.json',
      entryFor: ({ sh }) => ({ hooks: [{ name: 'devcontext', type: 'command', command: sh, timeout: 30_000 }] }),
      followsImports: true,
      loads: /(?:^|\/)GEMINI\.md$/,
    },
    servers: '.gemini/settings.json',
  },
  copilot: {
    title: 'Copilot',
    signs: ['.github/copilot-instructions.md', '.github/instructions', '.github/hooks', '.github/copilot'],
    program: 'copilot',
    hook: {
      file: '.github/hooks/devcontext.json',
      list: ['hooks', 'sessionStart'],
      heading: { version: 1 },
      entryFor: ({ sh, powershell }) => ({ type: 'command', bash: sh, powershell, timeoutSec: 30 }),
      fields: { prompt: 'initialPrompt', cwd: 'cwd', session: 'sessionId' },
      mayLackPrompt: true,
      outputOf: (additionalContext) => ({ additionalContext }),
      loads: /^(?:(?:AGENTS|CLAUDE|GEMINI)\.md$|\.github\/(?:copilot-instructions\.md$|instructions\/))/,
    },
    servers: '.mcp.json',
    note: 'Copilot takes a brief only when a session starts.',
  },
  openhands: {
    title: 'OpenHands',
    signs: ['.openhands'],
    program: 'openhands',
    hook: {
      file: '.openhands/hooks.json',
      list: ['user_prompt_submit'],
      // It also reads Claude's shape, and then nothing beside it.
      otherLists: [['hooks', 'user_prompt_submit'], ['UserPromptSubmit'], ['hooks', 'UserPromptSubmit']],
      entryFor: ({ sh }) => ({ matcher: '*', hooks: [{ command: sh, timeout: 30 }] }),
      fields: { prompt: 'message', cwd: 'working_dir', session: 'session_id' },
      outputOf: (additionalContext) => ({ additionalContext }),
      loads: /^(?:(?:AGENTS|CLAUDE|GEMINI)\.md|\.cursorrules)$/,
    },
  },
  cursor: {
    title: 'Cursor',
    signs: ['.cursor', '.cursorrules'],
    program: 'cursor',
    servers: '.cursor/mcp.json',
    note: "Cursor's hooks cannot add to a prompt, so it gets the MCP server alone.",
  },
} satisfies Record<string, Agent>;

export type AgentName = keyof typeof TABLE;
export const AGENTS: Record<AgentName, Agent> = TABLE;
export const AGENT_NAMES = Object.keys(AGENTS) as AgentName[];

export function agentNamed(typed: string): AgentName {
  const name = AGENT_NAMES.find((one) => one === typed.trim().toLowerCase());
  if (name) return name;
  throw new UsageError(
    `Unknown agent "${typed}". There are ${AGENT_NAMES.join(', ')}.${didYouMean(typed, AGENT_NAMES)}`,
  );
}
