// From an intent to short lists of ids. This is the only stage that looks at the whole index.
import { estimateTokens } from '../../model/answer.js';
import type { Digest } from '../../model/digest.js';
import type { Notice } from '../../model/evidence.js';
import {
  COLLECTIONS,
  type Collection,
  collectionOf,
  FLAG,
  type Snapshot,
  type WholeIndex,
} from '../../model/snapshot.js';
import { locate, type Mention } from '../intent/locate.js';
import type { IntentText } from '../intent/of-request.js';
import { readIntent } from '../intent/read.js';
import type { Policy } from '../policy.js';
import { GRADES, SEARCH } from '../tuning.js';
import { eachReaching, type Scores, score } from './bm25.js';
import { SimilarCommits } from './history.js';
import { namesIn } from './names.js';
import { quotaOfObjects, Shortlist, type Weighted } from './shortlist.js';
import { addTerm, type Term, termsOf } from './terms.js';

/** A shortlist is made for scores of about 1, which it compares at six decimals. */
const SCALE = 1000;

export class Search {
  readonly snapshot: Snapshot;
  readonly title: string;
  /** Heaviest first. */
  readonly terms: Term[];
  /** By id, what the intent names. */
  readonly mentions: Map<number, Mention>;
  /** The names in it that the code has too. */
  readonly symbols: string[];
  /** What it names that the repository does not have. */
  readonly missing: Notice[];
  readonly scores: Scores;
  readonly similar: SimilarCommits;
  /** The best files by their words alone. */
  readonly byWords: Record<'code' | 'data' | 'test', Weighted[]>;
  /** The files that similar commits support most. */
  readonly byCommits: Record<'code' | 'test', Weighted[]>;
  /** The documents, decisions and issues that match well enough and are not named, in no order. */
  readonly prose: number[] = [];
  private readonly seeds: Set<number>;
  private readonly bestScores: Record<Collection, number> = { code: 1, test: 1, data: 1, prose: 1 };
  /** 0 until `bestProseValue` has worked it out. */
  private topProse = 0;

  constructor(snapshot: WholeIndex, policy: Policy, text: IntentText) {
    const intent = readIntent(text.title, text.text);
    const { mentions, unplaced } = locate(snapshot, intent);
    this.snapshot = snapshot;
    this.title = text.title;
    this.seeds = new Set(policy.seeds.map(({ id }) => id));
    this.mentions = mentions;
    this.terms = termsOf(snapshot, intent);
    ({ present: this.symbols, missing: this.missing } = namesIn(snapshot, intent, this.terms, unplaced));
    this.scores = score(snapshot, this.terms);
    this.similar = new SimilarCommits(snapshot.history, this.terms);

    const { byWords } = SEARCH;
    const wanted = Math.max(byWords.code, policy.budget / SEARCH.tokensPerFile, policy.maxCandidates ?? 0);
    const code = this.bestByWords('code', wanted, policy.budget);
    // Data takes the places that code leaves, as in a repository of configuration.
    const places = Math.max(0, wanted - code.length);
    const room = code.reduce((left, { id }) => left - estimateTokens(snapshot.catalog.bytes[id]!), policy.budget);
    const data = this.bestByWords('data', byWords.data + places, places > 0 ? Math.max(0, room) : 0);
    this.byWords = { code, data, test: this.bestByWords('test', byWords.test, 0) };
    const { supports } = this.similar;
    this.byCommits = { code: this.bestOf(supports, 'code'), test: this.bestOf(supports, 'test') };

    // Only to note the best score, against which the prose is graded.
    this.bestByWords('prose', 1, 0);
    const least = policy.stopsEarly ? GRADES.leastProse : 0;
    const leastScore = least * this.bestScores.prose;
    eachReaching(this.scores, 'prose', leastScore, (id) => {
      const grade = mentions.has(id) ? 0 : this.gradeOf(id);
      if (grade > 0 && grade >= least) this.prose.push(id);
      return leastScore;
    });
  }

  /** Adds all that later stages can learn from it. An object's own score follows from the terms and the object. */
  addTo(digest: Digest): void {
    digest
      .data([this.title, this.symbols, this.missing, [...this.mentions.values()]])
      .objects([...this.mentions.keys()]);
    for (const term of this.terms) addTerm(digest, term);
    for (const collection of COLLECTIONS) {
      digest.number(this.bestScores[collection]);
      for (const { term, field, documents, weight, norms } of this.scores.lists[collection])
        digest
          .number(term.hash + field)
          .word(documents)
          .number(weight)
          .number(norms[1]!);
    }
    for (const files of [...Object.values(this.byWords), ...Object.values(this.byCommits)])
      for (const { id, weight } of files) digest.object(id).number(weight);
    digest.objectSet(this.prose);
    this.similar.addTo(digest);
  }

  /** A seed is offered anyway, and a generated file only when it is named. */
  isEligible(id: number): boolean {
    return !this.seeds.has(id) && (!(this.snapshot.catalog.flags[id]! & FLAG.generated) || this.mentions.has(id));
  }

  /** The best few of a collection, among the files that have some value. */
  bestOf(values: Map<number, { sum: number }>, collection: Collection, count = SEARCH.byEachSign): Weighted[] {
    const { catalog } = this.snapshot;
    const shortlist = new Shortlist(quotaOfObjects(count), catalog);
    values.forEach(({ sum }, id) => {
      const value = sum / 100;
      if (value >= shortlist.least && collectionOf(catalog, id) === collection && this.isEligible(id))
        shortlist.offer(id, value);
    });
    return shortlist.ranked();
  }

  /** From 0 to 1, by words and names alone. Prose has no other grade, and source has this one until a model scores it. */
  gradeOf(id: number): number {
    const collection = collectionOf(this.snapshot.catalog, id);
    if (collection === 'prose') return this.proseValue(id) / this.bestProseValue();
    const own = this.scores.byId[id]!;
    return (
      own && (GRADES.unranked * (collection === 'code' ? 1 : GRADES.besideCode) * own) / this.bestScores[collection]
    );
  }

  /** Being named is worth as much as the best match. */
  private proseValue(id: number): number {
    if (this.seeds.has(id)) return 0;
    return this.scores.byId[id]! / this.bestScores.prose + (this.mentions.get(id)?.share ?? 0);
  }

  private bestProseValue(): number {
    if (this.topProse === 0) {
      const named = [...this.mentions.keys()].filter((id) => collectionOf(this.snapshot.catalog, id) === 'prose');
      this.topProse = named.reduce((top, id) => Math.max(top, this.proseValue(id)), 1);
    }
    return this.topProse;
  }

  /** There are more than `count` if so few are too small to hold `tokens`. It notes the best score on its way. */
  private bestByWords(collection: Collection, count: number, tokens: number): Weighted[] {
    const shortlist = new Shortlist({ objects: count, tokens, heaviest: tokens / 10 }, this.snapshot.catalog);
    const { byId } = this.scores;
    let best = 0;
    eachReaching(this.scores, collection, 0, (id) => {
      // A seed matches its own words best of all, and would make all else look weak.
      if (byId[id]! > best && !this.seeds.has(id)) best = byId[id]!;
      if (this.isEligible(id)) shortlist.offer(id, byId[id]! / SCALE);
      return shortlist.least * SCALE;
    });
    this.bestScores[collection] = best || 1;
    return shortlist.ranked();
  }
}
