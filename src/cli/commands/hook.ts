// An agent takes a failing hook for a refusal of its user's prompt. So this one always exits with 0, and soon.
import { type Command, Option } from 'commander';
import { messageOf } from '../../model/errors.js';
import { causeOf } from '../../system/files.js';
import { examples } from '../flags.js';
import { print, warn } from '../terminal.js';

interface Flags {
  agent?: string;
  repo?: string;
  index?: string;
  config?: string;
  refresh: boolean;
  background?: boolean;
}

/** Milliseconds since the process began. */
const DEADLINE = 4300;
const LONGEST_INPUT = 32 << 20;

export function addHook(program: Command): void {
  program
    .command('hook')
    .summary("answer an agent's prompt hook with a brief")
    .description(
      "Read an agent's event on standard input, and print a brief in its shape, or nothing. init registers it.",
    )
    .option('--agent <name>', 'claude, codex, gemini, copilot or openhands')
    .option('--repo <dir>', "the repository (default: the checkout of the event's folder)")
    .option('--index <file>', 'the index (default: .devcontext/index.sqlite in the repository)')
    .option('--config <file>', 'the configuration (default: devcontext.yaml in the repository)')
    .option('--no-refresh', 'use the index as it stands')
    .addOption(new Option('--background', 'refresh the index for a hook that may not wait').hideHelp())
    .addHelpText('after', examples(`echo '{"prompt":"Work on #42"}' | devcontext hook --agent claude`))
    .exitOverride((error) => {
      succeed();
      if (error.exitCode !== 0) void record(undefined, `Its command is wrong: ${error.message}`);
      throw error;
    })
    .action((flags: Flags) => (flags.background ? refreshInBackground(flags) : run(flags)));
}

function succeed(): void {
  process.on('exit', () => {
    process.exitCode = 0;
  });
}

async function run({ agent, repo, index, config, refresh }: Flags): Promise<void> {
  succeed();
  let root = repo;
  let waitingFor = 'the end of its input';
  const giveUp = () => record(root, `Its time ran out while it waited for ${waitingFor}.`).then(() => process.exit());
  setTimeout(giveUp, DEADLINE - performance.now());
  try {
    const { briefFor, eventOf, objectIn } = await import('../../agents/hook.js');
    if (process.stdin.isTTY) warn("This command is for agents, which pipe their event into it. See hook's --help.");
    const event = process.stdin.isTTY ? undefined : eventOf(agent, await readEvent(objectIn), repo);
    [root, waitingFor] = [event?.root, 'git or the index'];
    const brief = event && (await briefFor(event, { index, config, refresh }));
    if (brief) await print(`${JSON.stringify(event.hook.outputOf(brief))}\n`);
  } catch (error) {
    await record(root, problemOf(error));
  }
  // Git may still be running, and the input still be open.
  process.exit();
}

/** It stops at the end of an object, since not every caller closes the pipe. */
async function readEvent(isWhole: (text: string) => unknown): Promise<string> {
  let text = '';
  for await (const chunk of process.stdin.setEncoding('utf8') as AsyncIterable<string>) {
    text += chunk;
    if (text.length > LONGEST_INPUT || (chunk.trimEnd().endsWith('}') && isWhole(text))) break;
  }
  return text;
}

async function refreshInBackground({ repo, index: file, config }: Flags): Promise<void> {
  const [{ index }, { forgetOld }] = await Promise.all([
    import('../../service/index-summary.js'),
    import('../../agents/hook-state.js'),
  ]);
  try {
    await index({ repo, index: file, config });
    if (repo !== undefined) forgetOld(repo);
  } catch (error) {
    await record(repo, problemOf(error));
    throw error;
  }
}

function problemOf(error: unknown): string {
  const { path } = error as { path?: string };
  return path === undefined ? messageOf(error) : `${path}: ${causeOf(error)}.`;
}

/** Where `check` finds it. Nothing goes to standard error, which some agents take for the hook's output. */
async function record(repo: string | undefined, problem: string): Promise<void> {
  try {
    const [{ rootOf }, { recordProblem }] = await Promise.all([
      import('../../agents/hook.js'),
      import('../../agents/hook-state.js'),
    ]);
    recordProblem(rootOf(repo), problem);
  } catch {
    // There is nowhere left to say it.
  }
}
