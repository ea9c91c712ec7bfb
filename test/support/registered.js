// Runs what `init` registered as each agent would: from the agent's own file, through a shell, with the agent's event.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { parse as parseToml } from 'smol-toml';

const json = (repo, path) => JSON.parse(readFileSync(join(repo, path), 'utf8'));

const onPrompt = (file, name) => ({
  commandIn: (repo) => json(repo, file).hooks[name][0].hooks[0].command,
  eventOf: (prompt, cwd, session_id) => ({ hook_event_name: name, prompt, cwd, session_id }),
  outputOf: (additionalContext) => ({ hookSpecificOutput: { hookEventName: name, additionalContext } }),
});

export const HOOKS = {
  claude: onPrompt('.claude/settings.json', 'UserPromptSubmit'),
  codex: onPrompt('.codex/hooks.json', 'UserPromptSubmit'),
  gemini: onPrompt('.gemini/settings.json', 'BeforeAgent'),
  copilot: {
    commandIn: (repo) => json(repo, '.github/hooks/devcontext.json').hooks.sessionStart[0].bash,
    eventOf: (initialPrompt, cwd, sessionId) => ({ initialPrompt, cwd, sessionId, source: 'new' }),
    outputOf: (additionalContext) => ({ additionalContext }),
  },
  openhands: {
    commandIn: (repo) => json(repo, '.openhands/hooks.json').user_prompt_submit[0].hooks[0].command,
    eventOf: (message, working_dir, session_id) => ({
      event_type: 'UserPromptSubmit',
      message,
      working_dir,
      session_id,
    }),
    outputOf: (additionalContext) => ({ additionalContext }),
  },
};

export const EVERY_AGENT = [...Object.keys(HOOKS), 'cursor'].flatMap((name) => ['--agent', name]);

export function runHook(agent, repo, prompt, { cwd = repo, env } = {}) {
  const { commandIn, eventOf } = HOOKS[agent];
  const input = JSON.stringify(eventOf(prompt, cwd, crypto.randomUUID()));
  const { status, stdout, stderr } = spawnSync('/bin/sh', ['-c', commandIn(repo)], {
    cwd,
    env,
    input,
    encoding: 'utf8',
    timeout: 120_000,
  });
  return { status, stdout, stderr };
}

/** The brief for an issue, from each server that is registered. */
export async function briefsFromServers(repo, issue, env) {
  const servers = [
    ...['.mcp.json', '.gemini/settings.json', '.cursor/mcp.json'].map((path) => json(repo, path).mcpServers.devcontext),
    parseToml(readFileSync(join(repo, '.codex/config.toml'), 'utf8')).mcp_servers.devcontext,
  ];
  const briefs = [];
  for (const { command, args } of servers) {
    const client = new Client({ name: 'test', version: '1' });
    const filled = args.map((one) => one.replace(/^\$\{workspaceFolder\}$/, repo));
    const cwd = filled.includes(repo) ? '/' : repo;
    await client.connect(new StdioClientTransport({ command, args: filled, cwd, env, stderr: 'ignore' }));
    briefs.push(
      (await client.callTool({ name: 'get_context', arguments: { issue, format: 'brief' } })).content[0].text,
    );
    await client.close();
  }
  return briefs;
}
