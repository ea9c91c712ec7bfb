// Tells a report's prose from its code and logs, whether or not its author marked them.
import { isCode, leafBlocksOf, withoutComments } from '../../text/markdown.js';
import { frameOn } from './frames.js';

/** Most prominent first. */
export const ZONES = ['title', 'prose', 'code'] as const;
export type Zone = (typeof ZONES)[number];

/** A paragraph of prose, or one piece of code or log. */
export interface Passage {
  zone: Zone;
  lines: string[];
}

const MARKED_CODE = /```|~~~|^(?: {4}|\t)/m;
const FENCE = /^[\s>]*(?:`{3,}[^`]{0,40}|~{3,}[\w ]{0,40}|\{\{\{|\}\}\})\s*$/;

/** What follows one of these, up to the next blank line, is its output. */
const PROMPT =
  /^\s*(?:>>> |\$ [\w./]|In \[\d+\]:|Out ?\[\d+\]:|PS [A-Z]:\\|\(i?[Ppg]db\) |Traceback \(most recent call|goroutine \d+ \[|diff --git |@@ -\d)/;

const LOG = [
  /^\[?\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d/,
  /^\[?(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL|FAILED|PASSED)(?:\]|:\w| +\S+(?:::|:\d| -))/,
  /^(?:npm (?:ERR!|WARN)|panic: |Caused by: |Exception in thread |error(?:\[E\d+\]| TS\d+): |E {3}|-+> +\d+ )/,
  /^(?:\w+\.)*[A-Z]\w*(?:Error|Exception|Warning): /,
  /^\S+(?::\d+:\d+|\(\d+,\d+\)): |^\S+:\d+: (?:\w*Warning|WARNING|warning|error)/,
];

const STATEMENT = [
  /^(?:from [\w.]+ import [\w*(]|import [\w.]+(?: as \w+|;)?$|import .* from ['"]|#include ?[<"]|@[\w.]+\(.*\)$)/,
  /^(?:(?:async )?def \w+\(|class \w+(?:\(.*\))?:$|(?:const|let|var) \w+ = |func \w+\(|fn \w+[(<])/,
  /^[A-Za-z_][\w.[\]'"]* ?[-+|]?= ?\S(?:\S*$|.*[)\]},(['"]$)/,
  /^[A-Za-z_][\w.]*\((?:.*[),(])?;?$/,
  /(?:\) ?\{|\);)$|^[)\]}]+(?:[,;]?$|\.\w)/,
  /^(?:SELECT .*(?:FROM |[",]$)|(?:FROM|WHERE|(?:GROUP|ORDER) BY) ["`(]|(?:CREATE|ALTER) TABLE |INSERT INTO )/,
];

const UNMARKED = new RegExp([...LOG, ...STATEMENT].map(({ source }) => source).join('|'));
const INDENTED = /^(?:\t| {2})\s*(?![-*+] |\d+[.)] )\S/;

/** A longer line is judged by its start. */
const LONGEST_JUDGED = 400;

export function passagesOf(report: string): Passage[] {
  const text = withoutComments(report);
  const lines = text.split('\n');
  const blockOf = markedBlocks(text, lines.length);
  const passages: Passage[] = [];
  let open = null as Passage | null;
  let isOutput = false;
  for (const [at, line] of lines.entries()) {
    const block = blockOf[at]!;
    const bare = line.trim().slice(0, LONGEST_JUDGED);
    if (block !== 0 && block !== blockOf[at - 1] && FENCE.test(bare)) open = null;
    if (bare === '' || FENCE.test(bare)) {
      isOutput = false;
      if (open?.zone === 'prose') open = null;
      continue;
    }
    isOutput = block === 0 && (PROMPT.test(bare) || (isOutput && !isSentence(line)));
    const isIndented: boolean = (open?.zone === 'code' || line[0] === '\t') && INDENTED.test(line) && !isSentence(bare);
    const zone: Zone =
      block !== 0 || isOutput || isIndented || UNMARKED.test(bare) || isBareFrame(bare) ? 'code' : 'prose';
    if (open?.zone !== zone) {
      open = { zone, lines: [] };
      passages.push(open);
    }
    open.lines.push(line);
  }
  return passages;
}

/** For each line, the number of the code block that holds it, or 0. */
function markedBlocks(text: string, lines: number): Uint32Array {
  const blockOf = new Uint32Array(lines);
  if (!MARKED_CODE.test(text)) return blockOf;
  for (const [at, block] of leafBlocksOf(text).entries())
    if (isCode(block)) blockOf.fill(at + 1, block.lines[0] - 1, block.lines[1]);
  return blockOf;
}

function isBareFrame(line: string): boolean {
  return frameOn(line, '')?.start === 0;
}

/** Trac's exports have no blank line between a session and the prose after it. */
function isSentence(line: string): boolean {
  return (
    /^(?!During handling|The above exception)[A-Z][a-z']*,?(?: [\w'`.()]+,?){3}/.test(line) &&
    !UNMARKED.test(line.slice(0, LONGEST_JUDGED))
  );
}
