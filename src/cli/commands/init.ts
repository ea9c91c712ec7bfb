import type { Command } from 'commander';
import type { AgentName } from '../../agents/agents.js';
import type { FileChange } from '../../agents/init.js';
import { newCounters } from '../../model/counters.js';
import { UsageError } from '../../model/errors.js';
import { identityOf } from '../../model/identifier.js';
import { EXPORT_PATH } from '../../model/paths.js';
import { table } from '../../render/text.js';
import { enclosingCheckout, placeOf, requireRepository } from '../../system/place.js';
import { counted, printable, shellWord } from '../../text/printable.js';
import { type CommonFlags, examples, formatOption, repeated, withWorkersFlag } from '../flags.js';
import { onIndex } from '../on-index.js';
import { printResult } from '../terminal.js';

interface Flags extends CommonFlags {
  agent?: string[];
  dryRun?: boolean;
  remove?: boolean;
}

interface Indexed {
  /** Where the issues are. */
  trackers: string[];
  open_issues: number;
  /** An issue to try it on. */
  example: string | undefined;
  advice: string | undefined;
}

export function addInit(program: Command): void {
  const command = program
    .command('init')
    .description("register the hook and the MCP server in the project's files, and build the index")
    .option(
      '--agent <name>',
      'claude, codex, gemini, copilot, openhands or cursor; repeatable (default: those in use)',
      repeated,
    )
    .option('--dry-run', 'say what would change, and change nothing')
    .option('--remove', 'take out what init registered')
    .optionsGroup('Common options:')
    .option('--repo <dir>', 'the repository (default: the enclosing git checkout, else here)')
    .option('--issues <file>', 'a GitHub, GitLab, Jira, Linear or beads export; - for standard input')
    .addOption(formatOption());
  withWorkersFlag(command)
    .addHelpText('after', examples('init', 'init --agent claude --agent codex --dry-run', 'init --remove'))
    .action(run);
}

async function run(flags: Flags): Promise<void> {
  const { AGENTS, AGENT_NAMES, agentNamed } = await import('../../agents/agents.js');
  const { agentsInUse, applyChanges, ignoredByGit, planChanges } = await import('../../agents/init.js');
  const { root } = placeOf(flags);
  const { dryRun = false, remove = false } = flags;
  requireRepository(root);
  if (flags.repo === undefined && enclosingCheckout(root) === undefined && !remove)
    throw new UsageError(`${root} is not in a git checkout. Run this in your project, or name it with --repo.`);
  const named = flags.agent?.flatMap((list) => list.split(',')).map(agentNamed);
  const agents: AgentName[] = [...new Set(named ?? (remove ? AGENT_NAMES : agentsInUse(root)))];
  const planned = planChanges(root, agents, remove);
  // A wrong configuration or export then stops it before any file is changed.
  const indexed = dryRun || remove ? undefined : await buildIndex(flags);
  if (!dryRun) applyChanges(root, planned);

  const changes = planned.map(({ text: _, ...change }) => change);
  const { example, advice, ...index } = indexed ?? {};
  const titles = agents.map((name) => AGENTS[name].title).join(', ');
  const lines = remove
    ? [...changeLines(changes, dryRun, 'Nothing of devcontext is registered.'), 'The index stays, in .devcontext.']
    : [
        agents.length > 0
          ? `Agents: ${titles}.`
          : `No agent was found. Name yours with --agent: ${AGENT_NAMES.join(', ')}.`,
        ...(agents.length > 0 ? changeLines(changes, dryRun, 'All is registered already.') : []),
        ...(await ignoredByGit(root, agents)).map(
          (path) => `Git ignores ${path}, so teammates and new worktrees will lack it.`,
        ),
        ...agents.flatMap((name) => AGENTS[name].note ?? []),
        ...(indexed ? indexLines(indexed, agents.length > 0) : []),
      ];
  await printResult(flags, newCounters(), { agents, dry_run: dryRun, changes, ...index }, () =>
    printable(`${lines.join('\n')}\n`),
  );
}

async function buildIndex(flags: Flags): Promise<Indexed> {
  const { noIssueSource } = await import('../../batch/no-issue-source.js');
  const [indexed] = await onIndex(flags, ({ view }): Indexed => {
    const open = view.inventory.issues(false);
    const hasExport = view.snapshot.paths.at(EXPORT_PATH).length > 0;
    return {
      trackers: [...(view.meta.trackers?.places ?? []), ...(hasExport ? ['the --issues export'] : [])],
      open_issues: open.length,
      example: open[0] && identityOf(open[0].uri),
      advice: noIssueSource(view)?.replaceAll('devcontext batch', 'devcontext index'),
    };
  });
  return indexed;
}

function changeLines(changes: FileChange[], isDryRun: boolean, none: string): string[] {
  if (changes.length === 0) return [`${none} No file was changed.`];
  return table(
    changes.map(({ action, path, entries }) => [isDryRun ? `would be ${action}` : action, path, entries.join(' and ')]),
  );
}

function indexLines({ trackers, open_issues, example, advice }: Indexed, hasAgent: boolean): string[] {
  if (advice) return ['The index is built.', '', advice];
  const request = example === undefined ? '--intent "what the work is"' : `--issue ${shellWord(example)}`;
  return [
    `The index is built, with ${counted(open_issues, 'open issue')}${trackers.length > 0 ? ` from ${trackers.join(' and ')}` : ''}.`,
    '',
    ...(hasAgent
      ? [
          `Start your agent, and ${example === undefined ? 'describe some work' : `tell it to work on issue ${example}`}.`,
        ]
      : []),
    'To see a brief yourself:',
    `  ${process.env.npm_command === 'exec' ? 'npx ' : ''}devcontext compile ${request} --format brief`,
  ];
}
