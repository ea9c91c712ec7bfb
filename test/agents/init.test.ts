import { chmodSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { expect, test } from 'vitest';
import { AGENT_NAMES } from '../../src/agents/agents.js';
import { agentsInUse, applyChanges, planChanges } from '../../src/agents/init.js';
import { repository } from '../support/repository.js';

const filesOf = (repo) =>
  Object.fromEntries(
    readdirSync(repo, { recursive: true })
      .sort()
      .map((path) => [path, statSync(join(repo, path)).isFile() && readFileSync(join(repo, path), 'utf8')]),
  );

function change(repo, isRemoval = false, agents = AGENT_NAMES) {
  const changes = planChanges(repo, agents, isRemoval);
  applyChanges(repo, changes);
  return changes.map(({ path }) => path);
}

const THEIRS = { hooks: [{ type: 'command', command: 'lint' }] };
const SETTINGS = {
  '.claude/settings.json': `${JSON.stringify({ model: 'x', hooks: { UserPromptSubmit: [THEIRS], Stop: [THEIRS] } }, null, '\t')}\n`,
  '.mcp.json': `\ufeff${JSON.stringify({ mcpServers: { other: { command: 'other' } } }, null, 4).replaceAll('\n', '\r\n')}`,
  '.cursor/mcp.json': '{\n  "mcpServers": {\n    "other": { "command": "other", "args": ["a"] }\n  }\n}\n',
  '.codex/hooks.json': '{"hooks": {"Stop": []}}',
  '.gemini/settings.json': '// Ours.\n{\n  // Dark.\n  "theme": "dark"\n}\n',
  '.codex/config.toml': '# Ours.\nmodel = "x"\n\n[mcp_servers.other]\ncommand = "other" # It is.\n',
};

test.each([
  ['no files', {}],
  ['files of its own', SETTINGS],
])('in a project with %s, a second run changes nothing, and removal restores every byte', (_, files) => {
  const repo = repository({ 'a.py': 'a', ...files });
  const before = filesOf(repo);
  expect(change(repo)).toHaveLength(8);
  expect(change(repo)).toEqual([]);
  expect(change(repo, true)).toHaveLength(8);
  expect(filesOf(repo)).toEqual(before);
});

test('a new file is laid out as usual', () => {
  const repo = repository({});
  change(repo);
  for (const [path, text] of Object.entries(filesOf(repo)).filter(([path]) => path.endsWith('.json')))
    expect(text, path).toBe(`${JSON.stringify(JSON.parse(text), null, 2)}\n`);
});

test('what a file held stays, in its style and with its mode', () => {
  const repo = repository(SETTINGS);
  chmodSync(join(repo, '.mcp.json'), 0o600);
  change(repo);
  const files = filesOf(repo);
  expect(JSON.parse(files['.claude/settings.json']).hooks).toMatchObject({
    UserPromptSubmit: [THEIRS, {}],
    Stop: [THEIRS],
  });
  expect(files['.claude/settings.json']).not.toMatch(/^ /m);
  expect(files['.mcp.json']).toMatch(/^\ufeff[^\n]*(?:\r\n[^\n]*)*$/);
  expect(statSync(join(repo, '.mcp.json')).mode & 0o777).toBe(0o600);
  expect(files['.gemini/settings.json']).toContain('// Dark.');
  expect(Object.keys(parse(files['.gemini/settings.json']))).toEqual(['theme', 'hooks', 'mcpServers']);
  expect(Object.keys(parseToml(files['.codex/config.toml']).mcp_servers)).toEqual(['other', 'devcontext']);
});

test('removal keeps what was added beside its entries since', () => {
  const repo = repository({});
  change(repo, false, ['claude', 'copilot', 'codex']);
  const settings = JSON.parse(filesOf(repo)['.claude/settings.json']);
  settings.hooks.UserPromptSubmit[0].hooks.push(THEIRS.hooks[0]);
  const toml = `${filesOf(repo)['.codex/config.toml']}\n# Mine.\n[mcp_servers.other]\ncommand = "other"\n`;
  applyChanges(repo, [
    { path: '.claude/settings.json', text: JSON.stringify(settings) },
    { path: '.codex/config.toml', text: toml },
  ]);
  // Copilot still reads the list of servers.
  expect(change(repo, true, ['claude', 'codex'])).not.toContain('.mcp.json');
  expect(JSON.parse(filesOf(repo)['.claude/settings.json'])).toEqual({ hooks: { UserPromptSubmit: [THEIRS] } });
  expect(filesOf(repo)['.codex/config.toml']).toBe('\n# Mine.\n[mcp_servers.other]\ncommand = "other"\n');
});

test("somebody's own entry for the server is neither replaced nor removed", () => {
  const repo = repository({
    '.cursor/mcp.json': '{"mcpServers":{"devcontext":{"command":"devcontext","args":["mcp"]}}}',
  });
  expect([change(repo, false, ['cursor']), change(repo, true, ['cursor'])]).toEqual([[], []]);
});

test("somebody's own hook stays too, and removal passes over a broken file that is not ours", () => {
  const own = {
    hooks: { UserPromptSubmit: [{ hooks: [{ command: 'devcontext hook --agent claude --config a.yaml' }] }] },
  };
  expect(change(repository({ '.claude/settings.json': JSON.stringify(own), '.mcp.json': '{,' }), true)).toEqual([]);
});

test.each([
  ['.mcp.json', '{\n"mcpServers": {,}', /not valid JSON .*line 2/],
  ['.mcp.json', '[]', /no JSON object/],
  ['.mcp.json', Buffer.from('\ufeff{}', 'utf16le'), /not saved as UTF-8/],
  ['.claude/settings.json', '{"hooks":[]}', /"hooks" is not an object/],
  ['.claude/settings.json', '{"hooks":{"UserPromptSubmit":{}}}', /is not a list/],
  ['.codex/config.toml', 'model =', /not valid TOML .*line 1/],
  ['.codex/config.toml', 'mcp_servers = { other = { command = "x" } }\n', /one \[mcp_servers.NAME\] table each/],
])('%s as %j is refused', (path, text, cause) => {
  const repo = repository({ [path]: text });
  expect(() => change(repo)).toThrow(cause);
  expect(() => change(repo)).toThrow(`${path} cannot be changed`);
});

test('a link is written through, unless it leads out of the project', () => {
  const repo = repository({ 'shared.json': '{}' });
  symlinkSync('shared.json', join(repo, '.mcp.json'));
  change(repo, false, ['claude']);
  expect(filesOf(repo)['shared.json']).toContain('devcontext');
  symlinkSync(repository({}), join(repo, '.gemini'));
  expect(() => change(repo)).toThrow(/leads out of the repository/);
});

test("a project's files tell which agents it uses", () => {
  expect(agentsInUse(repository({ 'CLAUDE.md': '', '.cursor/rules/a.mdc': '' }))).toEqual(['claude', 'cursor']);
});
