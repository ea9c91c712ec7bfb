import type { Answer } from '../model/answer.js';
import { UsageError } from '../model/errors.js';
import type { PackFormat } from '../model/request.js';
import type { Objects, Snapshot } from '../model/snapshot.js';
import { LINE_FEED } from '../text/lines.js';
import { FORMATS, type Format, languageOf } from './formats.js';
import { BRIEFING_TITLE, type CountLine, type Framing, frame, OMITTED_TITLE } from './framing.js';
import { gapNote, type LaidOutFile, SECTIONS, underNote } from './layout.js';
import { shownSymbols, signatureLine } from './symbols.js';

type Fragment = string | Buffer;

/**
 * A pack depends on its answer and on the texts that the answer names by hash, and on nothing else. Throws a `UsageError`
 * when one of those has changed.
 */
export function framingOf(snapshot: Snapshot, answer: Answer, count: CountLine): Framing {
  const pieces = answer.selected.map(({ uri, hash }) => {
    const piece = snapshot.piece(uri);
    if (piece?.hash === hash) return piece;
    throw new UsageError(`${uri} has changed since this answer was compiled. Compile it again.`);
  });
  // An answer that counts only its texts sets no limit on what stands around them.
  return frame(snapshot, answer, pieces, count, answer.budget.framing_tokens || Infinity);
}

export function renderPack(objects: Objects, framing: Framing, formatName: PackFormat): Buffer {
  const format = FORMATS[formatName];
  const { files } = framing;
  const fragments: Fragment[] = [format.preamble];
  const addList = <Item>(title: string, items: Item[], lineOf: (item: Item, isLast: boolean) => string) => {
    if (items.length > 0)
      fragments.push(format.section(title) + items.map((item, at) => lineOf(item, at === items.length - 1)).join(''));
  };
  for (const section of SECTIONS) {
    const own = files.filter((file) => file.section === section);
    if (own.length > 0) fragments.push(format.section(section));
    for (const file of own) addFile(fragments, objects, format, file, framing);
    if (section === 'Task') addList(BRIEFING_TITLE, framing.briefing, format.item);
  }
  addList(OMITTED_TITLE, framing.omitted, format.omitted);
  fragments.push(format.ending);
  return joined(fragments);
}

function addFile(
  fragments: Fragment[],
  objects: Objects,
  format: Format,
  { first, blocks }: LaidOutFile,
  { signatures }: Framing,
): void {
  const reason = first.discovered_by[0]?.reason ?? 'It was selected.';
  let above = format.file(first, reason);
  for (const [at, block] of blocks.entries()) {
    const { lines, symbols, gap, under, piece } = block;
    if (gap) above += format.note(gapNote(gap));
    for (const [place, text] of (signatures.get(block) ?? []).entries())
      above += format.item(text, place === signatures.get(block)!.length - 1);
    if (under) above += format.note(underNote(signatureLine(under)));
    const { uri, kind, path } = first;
    const { open, text, close } = format.enclose(objects.text(piece), languageOf(first));
    fragments.push(
      above + format.block({ uri, kind, path, lines, symbols: shownSymbols(symbols) }, at === 0 ? reason : null) + open,
      text,
      text.length === 0 || text.at(-1) === LINE_FEED ? close : `\n${close}`,
    );
    above = '';
  }
}

function joined(pieces: Fragment[]): Buffer {
  // No UTF-16 unit takes more than three bytes.
  const buffer = Buffer.allocUnsafe(
    pieces.reduce((sum, piece) => sum + piece.length * (typeof piece === 'string' ? 3 : 1), 0),
  );
  let length = 0;
  for (const piece of pieces)
    length += typeof piece === 'string' ? buffer.write(piece, length) : piece.copy(buffer, length);
  return buffer.subarray(0, length);
}
