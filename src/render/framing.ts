// What a pack holds beside its entries: the briefing, the signatures in gaps and the closing list, as far as they fit.
import type { Answer, ExcludedEntry } from '../model/answer.js';
import { withoutPart } from '../model/identifier.js';
import type { Objects, Piece } from '../model/snapshot.js';
import { briefingOf } from './briefing.js';
import { ALL_FORMATS, FORMATS, type Format } from './formats.js';
import { type Joined, type LaidOutFile, layOut } from './layout.js';
import { outlineWithin, signatureLine } from './symbols.js';

/** Counts the tokens of a line or two. */
export type CountLine = (text: string) => number;

export const BRIEFING_TITLE = 'Where to look';
export const OMITTED_TITLE = 'Did not fit';

const MAX_OMITTED = 15;
const OMITTED_FIRST = 3;

/** Signatures are given in the gaps of this many code files, where a gap hides no more than so many. */
const FILES_OUTLINED = 3;
const MAX_SIGNATURES = 5;

export interface Framing {
  files: LaidOutFile[];
  briefing: string[];
  signatures: Map<Joined, string[]>;
  omitted: ExcludedEntry[];
  /** In the dearer format, with the preamble and the ending. */
  tokens: number;
}

/** What some markup costs in the format in which it is dearest. */
export function dearest(count: CountLine, markup: (format: Format) => string[]): number {
  let most = 0;
  for (const format of ALL_FORMATS) {
    let sum = 0;
    for (const text of markup(format)) sum += count(text);
    if (sum > most) most = sum;
  }
  return most;
}

export function leastFraming(count: CountLine): number {
  return dearest(count, ({ preamble, ending }) => [preamble, ending]);
}

/**
 * `pieces` are the texts of the selected entries. The result is the same again for any `room` between its own tokens
 * and this one, so an answer need only record those.
 */
export function frame(objects: Objects, answer: Answer, pieces: Piece[], count: CountLine, room: number): Framing {
  const files = layOut(objects, answer.selected, pieces);
  const itemCost = (text: string) =>
    Math.max(
      dearest(count, ({ item }) => [item(text, false)]),
      count(FORMATS.markdown.item(text, true)),
    );
  const briefing = briefingOf(answer, files).map(({ text, priority }) => ({
    text,
    priority,
    title: BRIEFING_TITLE,
    cost: () => itemCost(text),
  }));
  const omitted = omittedOf(answer).map((entry, at) => ({
    entry,
    priority: at < OMITTED_FIRST ? 8 : 30,
    title: OMITTED_TITLE,
    cost: () => Math.max(...[false, true].map((isLast) => dearest(count, ({ omitted }) => [omitted(entry, isLast)]))),
  }));
  const gaps = files
    .filter(({ section }) => section === 'Code')
    .slice(0, FILES_OUTLINED)
    .flatMap(({ blocks }) => blocks)
    .flatMap((block) => {
      const hidden = block.gap ? outlineWithin(objects, block.piece.object.id, block.gap) : [];
      // The definition that the block lies within has a line of its own.
      const texts = hidden.filter(({ lines }) => lines[0] !== block.under?.lines[0]).map(signatureLine);
      const cost = () => texts.reduce((sum, text) => sum + itemCost(text), 0);
      return texts.length > 0 && texts.length <= MAX_SIGNATURES
        ? { block, texts, priority: 20, title: null, cost }
        : [];
    });

  let tokens = leastFraming(count);
  const titled = new Set<string | null>([null]);
  const kept = new Set<unknown>();
  for (const one of [...briefing, ...omitted, ...gaps].sort((left, right) => left.priority - right.priority)) {
    const cost = one.cost() + (titled.has(one.title) ? 0 : dearest(count, ({ section }) => [section(one.title!)]));
    if (tokens + cost > room) continue;
    tokens += cost;
    titled.add(one.title);
    kept.add(one);
  }
  return {
    files,
    briefing: briefing.filter((one) => kept.has(one)).map(({ text }) => text),
    signatures: new Map(gaps.filter((one) => kept.has(one)).map(({ block, texts }) => [block, texts])),
    omitted: omitted.filter((one) => kept.has(one)).map(({ entry }) => entry),
    tokens,
  };
}

/** Rules first, then the most relevant: one for each file. */
function omittedOf({ excluded }: Answer): ExcludedEntry[] {
  const isRule = ({ tier }: ExcludedEntry) => Number(tier === 'governance');
  const byFile = new Map<string, ExcludedEntry>();
  const omitted = excluded.filter(({ reason }) => reason === 'budget');
  for (const entry of omitted.sort((left, right) => isRule(right) - isRule(left) || right.relevance - left.relevance)) {
    if (byFile.size === MAX_OMITTED) break;
    if (!byFile.has(withoutPart(entry.uri))) byFile.set(withoutPart(entry.uri), entry);
  }
  return [...byFile.values()];
}
