// Cuts what was offered: a large object into its parts, and anything at the lines that are seeds or that the reader has.
import { type Entry, type Evidence, evidenceOf, newEntry } from '../../model/evidence.js';
import type { Lines } from '../../model/identifier.js';
import { descendingOrder } from '../../model/order.js';
import { overlap, without } from '../../model/ranges.js';
import { FLAG, type Piece, type Snapshot } from '../../model/snapshot.js';
import { isPolicyKind, RELEVANCE, TIER_RANK, TIERS, tierOfKind } from '../../model/vocabulary.js';
import { quotaOfTokens, Usage } from '../search/shortlist.js';
import { GRADES } from '../tuning.js';
import { asRelevance, type Candidates, declaredBy, defer, raised } from './candidates.js';
import { ruleEntries } from './rules.js';

/** A part of an object that was offered as a whole. */
interface GradedPart {
  whole: Entry;
  position: number;
  /** Its relevance as a fraction of the whole's. */
  factor: number;
  /** An object's best part is always offered, so that no bound on parts hides an object. */
  isBest: boolean;
  /** Its entry, if it was offered on its own too. */
  own: Entry | undefined;
}

export function entriesOf(candidates: Candidates): Entry[] {
  const { snapshot, policy } = candidates;
  const entries: Entry[] = [];
  const rules: Entry[] = [];
  const partsByTier = TIERS.map((): GradedPart[] => []);
  for (const [id, offered] of candidates.byObject) {
    const whole = candidates.wholeOf(id);
    const pieces = offered.length === 1 && whole ? [] : offered.filter((entry) => entry !== whole);
    // What was cut from a seed's thread must not come back by another route, such as a cycle of dependencies.
    if (!whole || pieces[0]?.role === 'seed') for (const entry of pieces) entries.push(entry);
    else if (policy.isBrief && whole.tier !== TIER_RANK.source && whole.tier !== TIER_RANK.task) entries.push(whole);
    else if (!policy.declaredOnly && pieces.length === 0 && isRule(whole)) rules.push(whole);
    else if (whole.staysWhole || policy.declaredOnly || !(snapshot.catalog.flags[id]! & FLAG.cut)) {
      for (const piece of pieces) raised(whole, piece.relevance, piece.depth, piece.role);
      if (pieces.length > 0) defer(whole, () => pieces.flatMap(evidenceOf));
      entries.push(whole);
    } else {
      for (const entry of pieces) entries.push(entry);
      gradeParts(candidates, whole, pieces, partsByTier[whole.tier]!);
    }
  }

  for (const [tier, parts] of partsByTier.entries())
    if (parts.length > 0) addBestParts(candidates, tier, parts, entries);
  // Last, since whether a rule must be cut depends on all else.
  return markHad(candidates, withSeedParts(candidates, entries.concat(ruleEntries(candidates, rules, entries))));
}

/** A rule, a contract or a document that one links to, which may be cut into sections. */
function isRule({ tier, piece, staysWhole }: Entry): boolean {
  return tier === TIER_RANK.governance && !staysWhole && !isPolicyKind(piece.object.kind);
}

function gradeParts(
  { snapshot, ranking, policy }: Candidates,
  whole: Entry,
  pieces: Entry[],
  into: GradedPart[],
): void {
  const { id, kind } = whole.piece.object;
  const parts = snapshot.partIndex(id)!;
  const chances = ranking?.partsOf(id).chances;
  const likeliest = chances?.reduce((most, chance) => Math.max(most, chance), 0) ?? 0;
  const pointed = whole.pointedLines.filter((line) => line >= 1 && line <= parts.lastLine(parts.count - 1));
  const factors: number[] = [];
  let best = 0;
  for (let part = 0; part < parts.count; part++) {
    // With nothing to go by, a text is read from its start.
    const grade = chances ? Math.sqrt(chances[part]! / likeliest) : 1 / (part + 1);
    // An issue's first part states its subject, so it keeps full relevance, like a part that a reference points at.
    const isFull =
      (part === 0 && kind === 'issue') ||
      pointed.some((line) => parts.firstLine(part) <= line && line <= parts.lastLine(part));
    factors.push(
      isFull ? 1 : GRADES.part + (1 - GRADES.part) * grade * (pointed.length > 0 ? GRADES.besidePointed : 1),
    );
    if (factors[part]! > factors[best]!) best = part;
  }
  const least = policy.stopsEarly && whole.role === 'inferred' ? GRADES.leastProsePart : 0;
  const byOffset = new Map(pieces.map((entry) => [entry.piece.offset * 2 ** 26 + entry.piece.bytes, entry]));
  factors.forEach((factor, position) => {
    const own = byOffset.get(parts.offset(position) * 2 ** 26 + parts.bytes(position));
    if (own || position === best || factor >= least)
      into.push({ whole, position, factor, isBest: position === best, own });
  });
}

/** The parts of one tier, most relevant first, until its quota is full. */
function addBestParts(candidates: Candidates, tier: number, parts: GradedPart[], into: Entry[]): void {
  const { snapshot } = candidates;
  const usage = new Usage(quotaOfTokens(candidates.tokensFor(tier)));
  for (const at of descendingOrder(parts.map(({ whole, factor }) => asRelevance(whole.relevance * factor)))) {
    const { whole, position, factor, isBest, own } = parts[at]!;
    const { id } = whole.piece.object;
    if (!usage.take(snapshot.partIndex(id)!.bytes(position), isBest || own !== undefined)) continue;
    const entry = own ?? newEntry(snapshot.part(id, position), tier);
    entry.tier = tier;
    entry.allowance = whole.allowance;
    raised(entry, asRelevance(whole.relevance * factor), whole.depth, whole.role);
    defer(entry, () => partEvidence(candidates, parts[at]!));
    if (!own) into.push(entry);
  }
  candidates.capped('parts', tier, usage.refused);
}

/** The whole's evidence, scaled down, with the part's own words in place of the whole text's. */
function partEvidence({ ranking }: Candidates, { whole, position, factor }: GradedPart): Evidence[] {
  const ownWords = () =>
    ranking!
      .partsOf(whole.piece.object.id)
      .reasons(position)
      .find(({ cause }) => cause.kind === 'words')?.cause;
  return evidenceOf(whole).map(({ selector, cause: ofWhole, via, edge, depth, weight, confidence }) => {
    const cause = ofWhole.kind === 'words' ? (ownWords() ?? ({ kind: 'of_file', cause: ofWhole } as const)) : ofWhole;
    return { selector, cause, via, edge, depth, weight: asRelevance(weight * factor), confidence };
  });
}

/** Adds the lines that are seeds, and takes them out of every other entry, so that they are paid for once. */
function withSeedParts({ snapshot, policy: { seedParts } }: Candidates, entries: Entry[]): Entry[] {
  if (seedParts.length === 0) return entries;
  const others = entries.flatMap((entry) => {
    const named = seedParts.filter(({ object }) => object.id === entry.piece.object.id).map(({ lines }) => lines!);
    return named.length > 0 ? cutAt(snapshot, entry, named, true).rest : entry;
  });
  const apart = seedParts.flatMap((piece, at) => {
    const { object, lines } = piece;
    const earlier = seedParts.slice(0, at).flatMap((one) => (one.object.id === object.id ? [one.lines!] : []));
    if (!earlier.some((one) => overlap(one, lines!))) return piece;
    return without(lines!, earlier).map((rest) => snapshot.range(object.id, rest)!);
  });
  const seeds = apart.map((piece) => {
    const entry = raised(newEntry(piece, TIER_RANK.task), RELEVANCE.seed, 0, 'seed');
    entry.evidence.push(declaredBy('seed', RELEVANCE.seed, { kind: 'seed', lines: piece.lines }));
    return entry;
  });
  return distinct([...others, ...seeds]);
}

/** Marks what the reader has. A part or a source file of which it has only some lines is cut there. */
function markHad({ snapshot, policy: { had, declaredOnly } }: Candidates, entries: Entry[]): Entry[] {
  if (had.lines.size === 0) return entries;
  const marked = entries.flatMap((entry) => {
    const known = had.lines.get(entry.piece.object.id);
    if (!known) return entry;
    const { covered, rest } = cutAt(snapshot, entry, known, !declaredOnly);
    for (const one of covered) one.isHad = true;
    return [...covered, ...rest];
  });
  return distinct(marked);
}

/** Cutting two entries may leave the same lines twice. The more relevant stays. */
function distinct(entries: Entry[]): Entry[] {
  const rising = entries.toSorted((left, right) => left.relevance - right.relevance);
  return [...new Map(rising.map((entry) => [entry.piece.uri, entry])).values()];
}

/** Divides an entry into what some lines cover and the rest. A rest that is only blank lines is none. */
function cutAt(snapshot: Snapshot, entry: Entry, taken: Lines[], mayCut: boolean): Record<'covered' | 'rest', Entry[]> {
  const { object, lines } = entry.piece;
  const all: Lines = lines ?? [1, snapshot.catalog.lines[object.id]!];
  const pieceAt = (some: Lines): Piece => snapshot.range(object.id, some)!;
  const uncovered = without(all, taken);
  const covered = without(all, uncovered);
  const untouched = { covered: [], rest: [entry] };
  if (uncovered.length > 0 && covered.length === 0) return untouched;
  const rest = uncovered.filter((some) => /\S/.test(snapshot.text(pieceAt(some)).toString()));
  if (rest.length === 0) return { covered: [entry], rest: [] };
  // A whole rule or issue stays whole, since what supersedes it knows it only by its identifier.
  if (!mayCut || (!lines && tierOfKind(object.kind) !== 'source')) return untouched;
  const cut = (some: Lines): Entry => ({ ...entry, piece: pieceAt(some), evidence: [...entry.evidence] });
  return { covered: covered.map(cut), rest: rest.map(cut) };
}
