// Earlier changes like this one: commits whose message resembles the intent, and that changed the likely files.
import type { Precedent } from '../../model/answer.js';
import { FLAG } from '../../model/snapshot.js';
import { oneLine, shortened } from '../../text/printable.js';
import type { Ranking } from '../rank/rank.js';
import type { Reach } from '../reach/reach.js';
import type { SimilarCommit } from '../retrieve/retrieval.js';

const MAX_PRECEDENTS = 3;

/** A commit must match at least this well against the best, and have changed files that are this likely together. */
const MIN_SIMILARITY = 0.55;
const MIN_CHANCE = 0.1;

/** One shared word is no resemblance, unless it is a whole identifier. */
const MIN_TERMS = 2;

const ID = /#\d+\b|\b[A-Za-z]+-[a-z\d]+(?:\.\d+)*\b/g;
const CLOSING = /\b(?:clos(?:es?|ed)|fix(?:es|ed)?|resolv(?:es?|ed)):? +(#\d+)/i;

export function precedentsOf({ search: { reach }, files }: Ranking): Precedent[] {
  const byKey = new Map<number, { commit: SimilarCommit; chance: number }>();
  for (const { row, chance } of files) {
    for (const commit of row.similar?.commits ?? [])
      byKey.set(commit.key, { commit, chance: (byKey.get(commit.key)?.chance ?? 0) + chance });
  }
  const likeness = [...byKey.values()]
    .filter(({ commit, chance }) => commit.similarity >= MIN_SIMILARITY && chance >= MIN_CHANCE)
    // In tenths, so that a small edit elsewhere does not reorder them.
    .map(({ commit, chance }) => ({ ...commit, step: Math.round(10 * commit.similarity * chance ** 0.25) }))
    .sort((left, right) => right.step - left.step || right.similarity - left.similarity || left.ties - right.ties);

  const likely = new Set(files.filter(({ chance }) => chance >= MIN_CHANCE / 2).map(({ row }) => row.path));
  /** Likely files come first, then other code, then tests, and last the documents and what is gone. */
  const interestOf = (path: string) => {
    if (likely.has(path)) return 3;
    const flags = reach.ask('flagsAt', path);
    return flags & FLAG.implementation ? 2 : Number((flags & FLAG.test) !== 0);
  };
  const precedents = new Map<string, Precedent>();
  for (const { key } of likeness) {
    if (precedents.size === MAX_PRECEDENTS) break;
    const { hash, message, paths, terms } = reach.ask('commit', key)!;
    const subject = shortened(oneLine(message.split('\n', 1)[0]!), 200);
    if (hash === '' || terms.length < MIN_TERMS || precedents.has(subject)) continue;
    precedents.set(subject, {
      commit: hash,
      subject,
      issue: issueOf(reach, subject, message),
      paths: paths.toSorted((left, right) => interestOf(right) - interestOf(left)),
    });
  }
  return [...precedents.values()];
}

function issueOf(reach: Reach, subject: string, message: string): string | undefined {
  const closed = CLOSING.exec(message)?.[1];
  for (const name of [...(closed ? [closed] : []), ...(subject.match(ID) ?? [])]) {
    const issue = reach.ask('issueNamed', name);
    if (issue !== undefined) return issue;
  }
  return closed;
}
