import type { Answer } from '../model/answer.js';
import { UsageError } from '../model/errors.js';
import type { FullFormat } from '../model/request.js';
import type { Piece, Snapshot } from '../model/snapshot.js';
import { LINE_FEED } from '../text/lines.js';
import type { CountLine } from './costs.js';
import { FORMATS, labelOf } from './formats.js';
import { BRIEFING_TITLE, type Framing, frame, OMITTED_TITLE } from './framing.js';
import { layOut, SECTIONS } from './layout.js';

type Fragment = string | Buffer;

/** The texts that an answer names by hash. Throws a `UsageError` when one of them has changed. */
export function piecesSelected(snapshot: Snapshot, answer: Answer): Piece[] {
  return answer.selected.map(({ uri, hash }) => {
    const piece = snapshot.piece(uri);
    if (piece?.hash === hash) return piece;
    throw changedError(uri);
  });
}

export function changedError(name: string): UsageError {
  return new UsageError(`${name} has changed since this answer was compiled. Compile it again.`);
}

/** A pack depends on its answer and on the texts that the answer names, and on nothing else. */
export function framingOf(snapshot: Snapshot, answer: Answer, count: CountLine): Framing {
  const pieces = piecesSelected(snapshot, answer);
  // An answer that counts only its texts sets no limit on what stands around them.
  return frame(
    snapshot,
    answer,
    layOut(snapshot, answer.selected, pieces),
    count,
    answer.budget.framing_tokens || Infinity,
  );
}

export function renderPack(snapshot: Snapshot, framing: Framing, formatName: FullFormat): Buffer {
  const format = FORMATS[formatName];
  const fragments: Fragment[] = [];
  /** What stands between two texts is gathered, and written at once. */
  let between = format.preamble;
  const listOf = <Item>(items: Item[], lineOf: (item: Item, isLast: boolean) => string) =>
    items.map((item, at) => lineOf(item, at === items.length - 1)).join('');
  for (const section of SECTIONS) {
    const files = framing.files.filter((file) => file.section === section);
    if (files.length > 0) between += format.section(section);
    for (const { blocks, language } of files) {
      for (const block of blocks) {
        const { open, text, close } = format.enclose(snapshot.text(block.piece), language);
        const above = block.above[formatName];
        const signatures = framing.signatures.get(block);
        fragments.push(
          between + above[0] + (signatures ? listOf(signatures, format.item) : '') + above[1] + open,
          text,
        );
        between = text.length === 0 || text[text.length - 1] === LINE_FEED ? close : `\n${close}`;
        snapshot.work.textsRendered++;
      }
    }
    if (section === 'Task' && framing.briefing.length > 0)
      between += format.section(BRIEFING_TITLE) + listOf(framing.briefing, format.item);
  }
  if (framing.omitted.length > 0)
    between +=
      format.section(OMITTED_TITLE) +
      listOf(framing.omitted, (entry, isLast) => format.omitted(labelOf(entry), entry.lines, isLast));
  fragments.push(between + format.ending);
  return bytesOf(fragments);
}

function bytesOf(fragments: Fragment[]): Buffer {
  // No UTF-16 unit takes more than three bytes.
  const buffer = Buffer.allocUnsafe(
    fragments.reduce((sum, fragment) => sum + fragment.length * (typeof fragment === 'string' ? 3 : 1), 0),
  );
  let length = 0;
  for (const fragment of fragments)
    length += typeof fragment === 'string' ? buffer.write(fragment, length) : fragment.copy(buffer, length);
  return buffer.subarray(0, length);
}
