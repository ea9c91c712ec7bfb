import type { Command } from 'commander';
import { UsageError } from '../../model/errors.js';
import { PACK_FORMATS } from '../../model/request.js';
import { answerText, warningsOf } from '../../render/text.js';
import { masked } from '../../text/credentials/mask.js';
import { oneLine } from '../../text/printable.js';
import {
  examples,
  type RequestFlags,
  singleRequestOf,
  withCommonFlags,
  withDiffFlag,
  withRequestFlags,
} from '../flags.js';
import { onIndex } from '../on-index.js';
import { printResult, warn } from '../terminal.js';

export function addCompile(program: Command): void {
  const command = program.command('compile').description('compile one request, as an answer or a pack');
  const help = examples(
    'compile --issue 42',
    'compile --issue 42 --format brief',
    'compile --issue 42 --budget 32k --format markdown',
    'compile --path src/cart --intent "round totals to cents" --format json',
    'compile --diff main --format markdown',
  );
  withCommonFlags(withDiffFlag(withRequestFlags(command)), ['text', 'json', ...PACK_FORMATS])
    .addHelpText('after', help)
    .allowExcessArguments()
    .action(run);
}

async function run(flags: RequestFlags, { args: [stray] }: Command): Promise<void> {
  if (stray !== undefined)
    throw new UsageError(
      `"${masked(stray)}" needs a flag before it: --issue, --path, or --intent with the words in quotes.`,
    );
  const request = await singleRequestOf(flags);
  const format = PACK_FORMATS.find((one) => one === flags.format);
  const [{ answer, pack, hasTracker }, counters] = await onIndex(flags, (compiler) => {
    const compiled = compiler.compileWithPack(request, format ?? 'markdown');
    return { answer: compiled.answer, pack: format && compiled.pack(), hasTracker: compiler.view.meta.hasTracker };
  });
  const { issue, milestone, uris, paths, intent, change } = request;
  if (!(issue ?? milestone ?? uris ?? paths ?? intent ?? change)) {
    const first = hasTracker ? '--issue ID ("devcontext issues" lists them), ' : '';
    warn(
      `No work was named, so this holds only what always applies. Pass ${first}--intent "what the work is", --path FILE or --diff BASE.`,
    );
  }
  // A pack does not include the answer's warnings, so print them on standard error.
  if (pack) for (const warning of warningsOf(answer)) warn(oneLine(warning));
  await printResult(flags, counters, answer, () => pack ?? answerText(answer));
}
