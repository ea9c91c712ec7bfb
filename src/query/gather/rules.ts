// Gives each rule its part of the rules' share. One that is too large for its part is offered as sections under an
// allowance, and the allocator takes the best that fit.
import { appendTo, groupBy } from '../../model/collections.js';
import { type Allowance, type Entry, evidenceOf, newEntry } from '../../model/evidence.js';
import { DEFAULT_SHARES } from '../../model/settings.js';
import { isStale } from '../../model/status.js';
import { isPolicyKind } from '../../model/vocabulary.js';
import { gradedSections, sectionsOfRule } from '../rank/rule-sections.js';
import { quotaOfTokens, Usage } from '../search/shortlist.js';
import { RESERVE, RULES } from '../tuning.js';
import { asRelevance, type Candidates, defer, raised, tokensOf } from './candidates.js';

/** Rules with one text, such as AGENTS.md and CLAUDE.md. They are paid for once, and must be cut alike to be merged. */
type Copies = Entry[];

const costOf = (copies: Copies) => tokensOf(copies[0]!.piece);
const totalOf = (all: Copies[]) => all.reduce((sum, copies) => sum + costOf(copies), 0);

/** Each rule whole, or as its sections. `others` are the entries that are no rules. */
export function ruleEntries(candidates: Candidates, offered: Entry[], others: Entry[]): Entry[] {
  const { budget, shares } = candidates.policy;
  let room = budget - Math.min(RESERVE.tokens, RESERVE.share * budget);
  let wantedByOthers = 0;
  for (const { piece, role } of others) {
    if (role === 'seed' || isPolicyKind(piece.object.kind)) room -= tokensOf(piece);
    else wantedByOthers += tokensOf(piece);
  }
  const share = (shares ?? DEFAULT_SHARES).governance * room;
  // Without shares, rules come before code, and so may have all the room.
  const spare = shares ? room - wantedByOthers : room;

  const current = offered.filter(({ piece }) => !isStale(piece.object.status));
  const all = [...groupBy(current, ({ piece }) => piece.hash).values()].sort(
    (left, right) => costOf(left) - costOf(right),
  );
  const isLinked = (copies: Copies) => copies.every(({ role }) => role === 'linked');
  // What a seed itself declares is exempt from the share.
  const isExempt = (copies: Copies) =>
    costOf(copies) <= room && copies.some(({ role, piece }) => role === 'declared' && piece.object.kind === 'rule');
  const linked = all.filter(isLinked);
  const rules = all.filter((copies) => !isLinked(copies) && !isExempt(copies));

  const least = RULES.linkedShare * share >= RULES.leastTokens ? RULES.linkedShare * share : 0;
  const forLinked = Math.min(totalOf(linked), Math.max(least, share - totalOf(rules)));
  const allowances = new Map([
    // Rules may have what the code leaves, and a linked document may not.
    ...(totalOf(rules) <= spare - forLinked ? [] : divided(rules, share - forLinked, false)),
    ...divided(linked, forLinked, true),
  ]);
  return allowances.size === 0 ? offered : withSections(candidates, offered, allowances);
}

/** `smallestFirst` have even parts of `tokens`, and pass on what they do not need. Gives those that are too large. */
function* divided(smallestFirst: Copies[], tokens: number, isHard: boolean): Generator<[Entry, Allowance]> {
  let left = tokens;
  for (const [at, copies] of smallestFirst.entries()) {
    const even = Math.max(RULES.leastTokens, left / (smallestFirst.length - at));
    const isTooLarge = costOf(copies) > Math.max(RULES.leastTokens, Math.min(left, RULES.stretch * even));
    const allowance = { tokens: even, isHard };
    if (isTooLarge) for (const rule of copies) yield [rule, allowance];
    left = Math.max(0, left - (isTooLarge ? even : costOf(copies)));
  }
}

/** A section comes just after whole rules. Its grade counts in tenths, so that a small edit elsewhere leaves the answer alone. */
const factorOf = (grade: number) => 0.9 + 0.009 * Math.round(10 * grade);

function withSections(
  { snapshot, ranking, policy }: Candidates,
  rules: Entry[],
  allowances: Map<Entry, Allowance>,
): Entry[] {
  const said: { entry: Entry; rule: Entry; lines: string[] }[] = [];
  const further = policy.budget / new Set(allowances.values()).size;
  const entries = rules.flatMap((rule) => {
    const { id } = rule.piece.object;
    const allowance = allowances.get(rule);
    const sections = allowance ? gradedSections(snapshot, id, ranking?.search.terms ?? []) : [];
    if (!allowance || sections.length < 2) {
      for (const { lines } of sectionsOfRule(snapshot, id)) said.push({ entry: rule, rule, lines });
      return rule;
    }
    const usage = new Usage(quotaOfTokens(allowance.isHard ? 2 * allowance.tokens : allowance.tokens + further));
    return sections.flatMap(({ piece, lines, grade }) => {
      if (!usage.take(piece.bytes)) return [];
      const scaled = (weight: number) => asRelevance(weight * factorOf(grade));
      // Only a whole rule is exempt for being declared.
      const entry = raised(newEntry(piece, rule.tier), scaled(rule.relevance), rule.depth, 'reached');
      entry.allowance = allowance;
      defer(entry, () => evidenceOf(rule).map((one) => ({ ...one, weight: scaled(one.weight) })));
      said.push({ entry, rule, lines });
      return entry;
    });
  });

  // Each agent's file is often a copy of another's, with a line or two changed.
  const byFirstLine = new Map<string | undefined, typeof said>();
  for (const one of said) appendTo(byFirstLine, one.lines[0], one);
  for (const { entry, rule, lines } of said) {
    if (entry === rule) continue;
    const alike = byFirstLine
      .get(lines[0])!
      .filter((other) => other.rule !== rule && isSubsequence(lines, other.lines));
    entry.saidBy = alike.map((other) => other.entry);
  }
  return entries;
}

function isSubsequence(some: string[], all: string[]): boolean {
  return all.reduce((found, line) => found + Number(line === some[found]), 0) === some.length;
}
