// Divides the rules' share of the budget among them, so that one too large for it gives its best sections.
import { estimateTokens } from '../../model/answer.js';
import { groupBy } from '../../model/collections.js';
import type { Found } from '../../model/evidence.js';
import { compareText } from '../../model/order.js';
import { DEFAULT_SHARES } from '../../model/settings.js';
import type { Piece } from '../../model/snapshot.js';
import { isStale } from '../../model/status.js';
import { isPolicyKind } from '../../model/vocabulary.js';
import { type GradedSection, gradedSections, sectionsOfRule } from '../rank/rule-sections.js';
import type { Collector, Hit } from './collector.js';
import { Repeats } from './repeats.js';
import { isOnlyLinked } from './selectors/linked.js';

/** A section to offer in place of its rule. */
export interface Excerpt {
  piece: Piece;
  /** Its relevance as a fraction of the rule's. */
  factor: number;
}

/** About what a pack spends around its entries, on a file's heading, and on a block. `spend` has the exact figures. */
const MARKUP = { pack: 600, file: 35, block: 30 };

/** A rule this small is not worth cutting, and a larger one may always ask for this much. */
const LEAST_TOKENS = 250;

/** A rule stays whole while it is no more than this many times its even part of the share. */
const STRETCH = 1.3;

/** The sections that fill a rule's part of the share come just after whole rules, and its others well after. */
const FACTOR = { best: 0.9, others: 0.6, byGrade: 0.09 };

/** Linked documents have this part of the share at least, and otherwise what the rules leave of it. */
const LINKED_SHARE = 0.25;

/** Rules with one text, such as AGENTS.md and CLAUDE.md. They are paid for once, and must be cut alike to be merged. */
type Copies = Hit[];

/** For each rule that must be cut, its sections. `others` are the candidates that are no rules. */
export function excerptsOf(collector: Collector, hits: Hit[], others: Found[]): Map<Hit, Excerpt[]> {
  const { room, share, spare } = roomFor(collector, others);
  const current = hits.filter(({ object }) => !isStale(object.status));
  const all = [...groupBy(current, ({ object }) => object.hash).values()].sort(
    (left, right) => costOf(left) - costOf(right) || compareText(left[0]!.object.hash, right[0]!.object.hash),
  );
  const linked = all.filter((copies) => copies.every(isOnlyLinked));
  // What a seed itself declares is exempt from the share.
  const isExempt = (copies: Copies) => costOf(copies) <= room && copies.some(isDeclaredBySeed);
  const rules = all.filter((copies) => !linked.includes(copies) && !isExempt(copies));

  const wanted = totalOf(rules);
  const least = LINKED_SHARE * share >= LEAST_TOKENS ? LINKED_SHARE * share : 0;
  const forLinked = Math.min(totalOf(linked), Math.max(least, share - wanted));
  return new Map([
    // Rules may have what the code leaves, and a linked document may not.
    ...(wanted <= spare - forLinked ? [] : divide(collector, rules, share - forLinked, collector.task.budget_tokens)),
    ...divide(collector, linked, forLinked, 0),
  ]);
}

/**
 * `smallestFirst` have even parts of `tokens`, and pass on what they do not need. Those that are cut also offer
 * other sections, up to `further` tokens between them.
 */
function* divide(
  { reach, ranking }: Collector,
  smallestFirst: Copies[],
  tokens: number,
  further: number,
): Generator<[Hit, Excerpt[]]> {
  const cuttable = smallestFirst.filter((copies) => costOf(copies) > LEAST_TOKENS).length;
  const repeats = new Repeats();
  const cut: { hit: Hit; relevance: number; best: GradedSection[]; others: GradedSection[] }[] = [];
  let left = tokens;
  for (const [at, copies] of smallestFirst.entries()) {
    const even = Math.max(LEAST_TOKENS, left / (smallestFirst.length - at));
    let spent = costOf(copies);
    const isTooLarge = spent > Math.max(LEAST_TOKENS, Math.min(left, STRETCH * even));
    const relevance = copies.reduce((most, hit) => Math.max(most, hit.relevance), 0);
    let given: GradedSection[] | undefined;
    for (const hit of isTooLarge ? copies : []) {
      const all = gradedSections(reach, hit.object, ranking?.search.terms ?? []);
      if (all.length < 2) continue;
      const fresh = all.filter((section) => !repeats.has(section, relevance));
      const sections = fresh.length > 0 ? fresh : all;
      const best = firstFit(sections, even);
      // If none fits, one is still offered, so that the answer says why the rule is missing.
      if (best.length === 0) best.push(sections[0]!);
      cut.push({ hit, relevance, best, others: sections.filter((section) => !best.includes(section)) });
      spent = best.reduce((sum, section) => sum + tokensOf(section), MARKUP.file);
      given = best;
    }
    // A rule that cannot fit takes nothing from the others.
    if (spent > left) continue;
    left -= spent;
    repeats.add(() => given ?? sectionsOfRule(reach, copies[0]!.object), relevance);
  }
  // A larger rule may since have given what a smaller one had left over.
  for (const { hit, relevance, best, others } of cut) {
    const fresh = others.filter((section) => !repeats.has(section, (relevance * FACTOR.others) / FACTOR.best));
    yield [hit, [...asExcerpts(best, FACTOR.best), ...asExcerpts(firstFit(fresh, further / cuttable), FACTOR.others)]];
  }
}

function costOf(copies: Copies): number {
  return estimateTokens(copies[0]!.object.bytes) + MARKUP.file;
}

function totalOf(rules: Copies[]): number {
  return rules.reduce((sum, copies) => sum + costOf(copies), 0);
}

/** In tokens: what the seeds leave, the rules' share of that, and what would be left if all else were selected. */
function roomFor({ reach, task }: Collector, others: Found[]): { room: number; share: number; spare: number } {
  const { shares } = reach.settings;
  let room = task.budget_tokens - Math.min(MARKUP.pack, task.budget_tokens / 5);
  let offered = 0;
  for (const { piece, kind, evidence } of others) {
    const tokens = estimateTokens(piece!.bytes) + MARKUP.file + MARKUP.block;
    if (evidence[0]!.selector === 'seed' || isPolicyKind(kind)) room -= tokens;
    else offered += tokens;
  }
  // Without shares, rules come before code, and so may have all the room.
  if (shares === 'off') return { room, share: DEFAULT_SHARES.governance * room, spare: room };
  return { room, share: shares.governance * room, spare: room - offered };
}

function isDeclaredBySeed({ object, evidence }: Hit): boolean {
  return (
    object.kind === 'rule' &&
    evidence.some(({ cause, depth }) => depth === 1 && cause.kind === 'link' && cause.link.forward)
  );
}

function firstFit(sections: GradedSection[], tokens: number): GradedSection[] {
  let left = tokens - MARKUP.file;
  return sections.filter((section) => {
    const fits = tokensOf(section) <= left;
    if (fits) left -= tokensOf(section);
    return fits;
  });
}

function tokensOf({ piece }: GradedSection): number {
  return estimateTokens(piece.bytes) + MARKUP.block;
}

/** The grade counts in tenths, so that a small edit elsewhere leaves the answer alone. */
function asExcerpts(sections: GradedSection[], factor: number): Excerpt[] {
  return sections.map(({ piece, grade }) => ({
    piece,
    factor: factor + (FACTOR.byGrade * Math.round(10 * grade)) / 10,
  }));
}
