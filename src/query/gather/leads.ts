// Where to look: what is worth telling before any code.
import { blockersOf } from '../../lookup/readiness.js';
import { testCommandOf } from '../../lookup/test-command.js';
import type { Precedent } from '../../model/answer.js';
import type { Cause, Lead, Leads } from '../../model/evidence.js';
import { identityOf } from '../../model/identifier.js';
import { qualifiedName } from '../../model/records.js';
import { remembered } from '../../model/remembered.js';
import { FLAG, type Snapshot } from '../../model/snapshot.js';
import { oneLine, shortened } from '../../text/printable.js';
import { isSubject } from '../intent/locate.js';
import type { RankedFile, Ranking } from '../rank/rank.js';
import type { Candidates } from './candidates.js';

const LIKELY = { files: 12, tests: 3, precedents: 3 };

/** No model ranks these, so one leads only when the title names it. */
const DOCUMENTS = ['document', 'context'];

/** Whoever asked has the whole intent. A pack that is handed on needs only to say what it is for. */
const LONGEST_INTENT = 300;

export function leadsOf({ snapshot, policy, ranking, match, worksOn }: Candidates): Leads | undefined {
  if (policy.declaredOnly) return undefined;
  const blockers = policy.seeds.flatMap(({ id }) => blockersOf(snapshot, id));
  const isAnyMatch = ranking && match !== 'none';
  const best = isAnyMatch ? (ranking.tests[0] ?? ranking.files[0]) : undefined;
  const near = best ? snapshot.object(best.id).path : worksOn[0]?.object.path;
  const leads = (ranked: RankedFile[], count: number, areTests: boolean): Lead[] => {
    const causes = new Map<number, Cause>();
    for (const [id, mention] of areTests ? [] : ranking!.search.mentions) {
      if (isSubject(mention) && DOCUMENTS.includes(snapshot.object(id).kind))
        causes.set(id, { kind: 'mention', text: mention.text });
    }
    for (const { id, definition } of ranking!.askedFor) {
      if (areTests === ((snapshot.catalog.flags[id]! & FLAG.test) !== 0) && !causes.has(id))
        causes.set(id, { kind: 'defines', terms: [qualifiedName(definition)] });
    }
    for (const file of ranked.slice(0, count))
      if (!causes.has(file.id)) causes.set(file.id, file.reasons()[0]?.cause ?? { kind: 'near_matches' });
    return [...causes]
      .slice(0, count)
      .map(([id, cause]) => ({ path: snapshot.object(id).path, lines: snapshot.catalog.lines[id]!, cause }));
  };
  return {
    intent: policy.headline && shortened(oneLine(policy.headline), LONGEST_INTENT),
    match,
    files: ranking ? leads(ranking.files, LIKELY.files, false) : undefined,
    tests: ranking ? leads(ranking.tests, LIKELY.tests, true) : undefined,
    named_symbols: ranking?.search.symbols,
    precedents: ranking ? (isAnyMatch ? precedentsOf(ranking) : []) : undefined,
    test_command: near === undefined ? undefined : testCommandOf(snapshot, near),
    blocked_by: blockers.length > 0 ? [...new Set(blockers)] : undefined,
  };
}

/** A commit must have changed files that are this likely together. */
const MIN_CHANCE = 0.1;

/** One shared word is no resemblance. A whole identifier is several terms. */
const MIN_TERMS = 2;

/** Earlier changes like this one: commits whose message resembles the intent, and that changed the likely files. */
function precedentsOf({ search: { snapshot, similar }, files }: Ranking): Precedent[] {
  const chances = new Map(files.map(({ id, chance }) => [id, chance]));
  const alike = similar
    .closest()
    .flatMap(({ number, similarity, changed }) => {
      const chance = changed.reduce((sum, id) => sum + (chances.get(id) ?? 0), 0);
      // In tenths, so that a small edit elsewhere does not reorder them.
      return chance < MIN_CHANCE ? [] : { number, step: Math.round(10 * similarity * chance ** 0.25) };
    })
    .sort((left, right) => right.step - left.step);

  const precedents = new Map<string, Precedent>();
  for (const { number } of alike) {
    if (precedents.size === LIKELY.precedents) break;
    if (similar.termsOf(number).length < MIN_TERMS) continue;
    const { commit, subject, issue, changed } = commitOf(snapshot, number);
    if (commit === '' || precedents.has(subject)) continue;
    // Likely files come first, then other code, then tests, and last the documents and what is gone.
    const interestOf = ({ id = -1 }: (typeof changed)[number]) => {
      const flags = snapshot.catalog.flags[id] ?? 0;
      return (chances.get(id) ?? 0) >= MIN_CHANCE / 2
        ? 3
        : flags & FLAG.implementation
          ? 2
          : Number((flags & FLAG.test) !== 0);
    };
    const paths = changed.toSorted((left, right) => interestOf(right) - interestOf(left)).map(({ path }) => path);
    precedents.set(subject, { commit, subject, issue, paths });
  }
  return [...precedents.values()];
}

const ID = /#\d+\b|\b[A-Za-z]+-[a-z\d]+(?:\.\d+)*\b/g;
const CLOSING = /\b(?:clos(?:es?|ed)|fix(?:es|ed)?|resolv(?:es?|ed)):? +(#\d+)/i;

const commitOf = remembered((snapshot: Snapshot, number: number) => {
  const { hash, message, paths } = snapshot.commit(number);
  const subject = shortened(oneLine(message.split('\n', 1)[0]!), 200);
  const closed = CLOSING.exec(message)?.[1];
  const [named] = [...(closed ? [closed] : []), ...(subject.match(ID) ?? [])].flatMap((name) =>
    snapshot.namesMatching({ name, kinds: ['issue'], strict: true, literal: true }),
  );
  const changed = paths.map((path) => ({ path, id: snapshot.paths.at(path)[0] }));
  return { commit: hash, subject, issue: named ? identityOf(named.uri) : closed, changed };
});
