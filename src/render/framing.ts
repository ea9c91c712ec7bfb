// What a pack holds beside its entries: the briefing, the signatures in gaps and the closing list, as far as they fit.
import type { Answer, ExcludedEntry } from '../model/answer.js';
import { withoutPart } from '../model/identifier.js';
import type { Snapshot } from '../model/snapshot.js';
import { briefingOf, unquotedPointers } from './briefing.js';
import { type CountLine, dearest, leastFraming } from './costs.js';
import { type Extra, fit } from './extras.js';
import { labelOf } from './formats.js';
import type { Block, LaidOutFile } from './layout.js';
import { outlineWithin, signatureLine } from './symbols.js';

export const BRIEFING_TITLE = 'Where to look';
export const OMITTED_TITLE = 'Did not fit';

const MAX_OMITTED = 15;
const OMITTED_FIRST = 3;
/** On the scale of the briefing's lines: lower is kept first. */
const PRIORITY = { firstOmitted: 8, signatures: 20, omitted: 30 };

/** Signatures are given in the gaps of this many code files, where a gap hides no more than so many. */
const FILES_OUTLINED = 3;
const MAX_SIGNATURES = 5;

export interface Framing {
  files: LaidOutFile[];
  briefing: string[];
  signatures: Map<Block, string[]>;
  omitted: ExcludedEntry[];
  /** In the dearer format, with the preamble and the ending. */
  tokens: number;
}

/** The result is the same again for any `room` between its own tokens and this one, so an answer need only record those. */
export function frame(
  snapshot: Snapshot,
  answer: Answer,
  files: LaidOutFile[],
  count: CountLine,
  room: number,
): Framing {
  const extras: Extra[] = [];
  const add = (priority: number, title: string | null, cost: number) => {
    const extra = { priority, title, cost, isKept: false };
    extras.push(extra);
    return extra;
  };
  const itemCost = (text: string) => dearest(count, ({ item }) => item(text, true));

  const briefing = briefingOf(answer, files).map(({ text, priority }) => ({
    text,
    extra: add(priority, BRIEFING_TITLE, itemCost(text)),
  }));
  const omitted = omittedOf(answer).map((entry, at) => {
    const label = labelOf(entry);
    const cost = dearest(count, ({ omitted }) => omitted(label, entry.lines, true));
    return { entry, extra: add(at < OMITTED_FIRST ? PRIORITY.firstOmitted : PRIORITY.omitted, OMITTED_TITLE, cost) };
  });
  const gaps: { block: Block; texts: string[]; extra: Extra }[] = [];
  for (const { blocks } of files.filter(({ section }) => section === 'Code').slice(0, FILES_OUTLINED)) {
    for (const block of blocks) {
      const hidden = block.gap ? outlineWithin(snapshot, block.piece.object.id, block.gap) : [];
      // The definition that the block lies within has a line of its own.
      const others = hidden.filter(({ lines }) => lines[0] !== block.under?.lines[0]);
      if (others.length === 0 || others.length > MAX_SIGNATURES) continue;
      const texts = others.map(signatureLine);
      gaps.push({
        block,
        texts,
        extra: add(
          PRIORITY.signatures,
          null,
          texts.reduce((sum, text) => sum + itemCost(text), 0),
        ),
      });
    }
  }

  const least = leastFraming(count);
  const tokens = least + fit(extras, room - least, (title) => dearest(count, ({ section }) => section(title)));
  const isKept = ({ extra }: { extra: Extra }) => extra.isKept;
  return {
    files,
    briefing: briefing.filter(isKept).map(({ text }) => text),
    signatures: new Map(gaps.filter(isKept).map(({ block, texts }) => [block, texts])),
    omitted: omitted.filter(isKept).map(({ entry }) => entry),
    tokens,
  };
}

/** Rules first, then the most relevant: one for each file that no pointer leads to. */
function omittedOf(answer: Answer): ExcludedEntry[] {
  const pointedAt = new Set(unquotedPointers(answer).map(({ path }) => path));
  const isRule = ({ tier }: ExcludedEntry) => Number(tier === 'governance');
  const byFile = new Map<string, ExcludedEntry>();
  const omitted = answer.excluded.filter(({ reason, path }) => reason === 'budget' && !pointedAt.has(path!));
  for (const entry of omitted.sort((left, right) => isRule(right) - isRule(left) || right.relevance - left.relevance)) {
    if (byFile.size === MAX_OMITTED) break;
    const file = entry.lines ? withoutPart(entry.uri) : entry.uri;
    if (!byFile.has(file)) byFile.set(file, entry);
  }
  return [...byFile.values()];
}
