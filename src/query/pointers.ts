// The best places among the candidates, whether or not the budget lets a pack quote them.
import { isFunction } from '../lookup/definitions.js';
import type { Match } from '../model/answer.js';
import type { Entry, Pointed } from '../model/evidence.js';
import type { Lines } from '../model/identifier.js';
import { descendingOrder } from '../model/order.js';
import { overlap } from '../model/ranges.js';
import { type Definition, qualifiedName } from '../model/records.js';
import type { Snapshot } from '../model/snapshot.js';
import { isWorkKind, RELEVANCE, TIER_RANK, tierOfKind } from '../model/vocabulary.js';
import { Words } from '../text/words.js';
import { tokensOf } from './gather/candidates.js';
import type { Term } from './search/terms.js';
import { INFERRED, POINTERS } from './tuning.js';

/** `entries` are in spending order. */
export function pointersOf(snapshot: Snapshot, entries: Entry[], terms: Term[], match: Match | undefined): Pointed[] {
  const weights = new Map<number, number>();
  for (const { kind, hash, weight } of terms) if (kind === 'word') weights.set(hash, weight);
  const places = entries.filter(isPlace);
  const inferred = places.filter(({ role }) => role === 'inferred');
  const isHead = ({ piece }: Entry) => piece.lines?.[0] === 1 && piece.symbolBytes === 0;
  const likeliest = descendingOrder(
    inferred.map((entry) => worthOf(entry) * (isHead(entry) ? POINTERS.headWorth : 1)),
  ).map((at) => inferred[at]!);
  const isTest = ({ piece }: Entry) => piece.object.kind === 'test';
  const guesses = likeliest
    .filter((entry) => !isTest(entry))
    .toSpliced(POINTERS.testsAfter, 0, ...likeliest.filter(isTest).slice(0, POINTERS.tests))
    .slice(0, match ? POINTERS.mostInferred[match] : 0);
  const pointers: Pointed[] = [];
  // The guesses take the turns that inferred code has in a pack, so a wide scope crowds out no more than it does there.
  for (const entry of places.flatMap((one) => (one.role === 'inferred' ? (guesses.shift() ?? []) : one))) {
    const { id } = entry.piece.object;
    const whole = entry.piece.lines ?? [1, snapshot.catalog.lines[id]!];
    const definitions = snapshot.definitions(id).filter(({ lines }) => overlap(lines, whole));
    for (const lines of stretchesOf(whole, definitions)) {
      if (joined(pointers, id, lines)) continue;
      if (pointers.length === POINTERS.most) return pointers;
      pointers.push({ entry, lines, symbol: bestSymbol(definitions, lines, weights) });
    }
  }
  return pointers;
}

/** A pack pays for each token, so relevance is a chance per token. A pointer costs the same however much it points at. */
function worthOf({ relevance, piece }: Entry): number {
  const { top, none } = INFERRED.density;
  return tokensOf(piece) * (top / none) ** (relevance / RELEVANCE.inferred);
}

/** Adds some lines to the pointers that they touch, if those stay short enough. */
function joined(pointers: Pointed[], id: number, lines: Lines): boolean {
  let into: Pointed | undefined;
  for (const one of pointers.filter(({ entry }) => entry.piece.object.id === id)) {
    const [first, last] = into?.lines ?? lines;
    const both: Lines = [Math.min(first, one.lines[0]), Math.max(last, one.lines[1])];
    if (!overlap([first - 1, last + 1], one.lines) || lengthOf(both) > POINTERS.longest) continue;
    if (into) pointers.splice(pointers.indexOf(one), 1);
    into ??= one;
    into.lines = both;
  }
  return into !== undefined;
}

/** Code, or a document that the work is on. A definition that the code merely uses is no place to work. */
function isPlace({ tier, piece: { object }, exclusion, evidence }: Entry): boolean {
  if ((exclusion && exclusion.reason !== 'budget') || object.bytes === 0) return false;
  if (tier === TIER_RANK.task)
    return !isWorkKind(object.kind) && (object.kind === 'document' || tierOfKind(object.kind) === 'source');
  return tier === TIER_RANK.source && evidence[0]?.edge !== 'used_by';
}

const lengthOf = ([first, last]: Lines) => last - first + 1;

/** The lines, widened to whole functions if there is room. Too many are divided, before a definition where there is one. */
function stretchesOf(lines: Lines, definitions: Definition[]): Lines[] {
  const widened: Lines = [...lines];
  for (const one of definitions.filter(isFunction)) {
    const both: Lines = [Math.min(widened[0], one.lines[0]), Math.max(widened[1], one.lines[1])];
    if (lengthOf(both) <= POINTERS.longest) [widened[0], widened[1]] = both;
  }
  const stretches: Lines[] = [];
  for (let [first, last] = widened; first <= last && stretches.length < POINTERS.most; ) {
    const [earliest, latest] = [first + POINTERS.longest / 2, first + POINTERS.longest];
    const starts = definitions.map(({ lines }) => lines[0]).filter((line) => earliest <= line && line <= latest);
    const next = last < latest ? last + 1 : (starts[0] ?? first + POINTERS.longest * 0.75);
    stretches.push([first, next - 1]);
    first = next;
  }
  return stretches;
}

const words = new Words();

/** Of the outermost functions there, else definitions: the one whose name has most of the intent, and then the longest. */
function bestSymbol(definitions: Definition[], lines: Lines, weights: Map<number, number>): string | null {
  const here = definitions.filter((one) => overlap(one.lines, lines));
  const functions = here.filter((one) => (isFunction(one) && lengthOf(one.lines) > 1) || one.kind === 'test');
  let end = 0;
  const outermost = (functions.length > 0 ? functions : here).filter((one) => {
    if (one.lines[1] <= end) return false;
    // A suite, or a function that wraps a whole module, says less than what it holds.
    if (lengthOf(one.lines) <= POINTERS.longest) end = one.lines[1];
    return true;
  });
  let best: Definition | undefined;
  let most = -1;
  for (const one of outermost) {
    const { hashes, count } = words.scan(Buffer.from(one.name));
    const shared = Math.min(one.lines[1], lines[1]) - Math.max(one.lines[0], lines[0]) + 1;
    let score = (shared / lengthOf(lines)) * Math.sqrt(shared / lengthOf(one.lines));
    for (let at = 0; at < count; at++) score += (weights.get(hashes[at]!) ?? 0) / Math.sqrt(count);
    if (score > most) [best, most] = [one, score];
  }
  return best ? qualifiedName(best) : null;
}
