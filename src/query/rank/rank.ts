// From features to chances: for code, then for tests, and on request for the parts of one file.
import type { Match } from '../../model/answer.js';
import { descendingOrder } from '../../model/order.js';
import { FLAG } from '../../model/snapshot.js';
import { subjectTerm } from '../../text/terms.js';
import type { Policy } from '../policy.js';
import { type Support, support } from '../search/history.js';
import type { Search } from '../search/search.js';
import type { Weighted } from '../search/shortlist.js';
import { MATCH, QUOTAS, RANK } from '../tuning.js';
import { type AskedFor, definitionsAskedFor } from './asked-for.js';
import { FILE_FEATURES, TEST_FEATURES } from './file-features.js';
import { Files, type Leaders } from './files.js';
import { MATCH_FEATURES, MATCH_ROWS, type MatchSigns, matchSignsOf } from './match.js';
import { type Contribution, Model, type Scored } from './model.js';
import { PART_FEATURES } from './part-features.js';
import { PartMatcher, type Parts } from './parts.js';
import fitted from './weights.json' with { type: 'json' };

export const MODELS = {
  files: new Model(FILE_FEATURES, fitted.files),
  parts: new Model(PART_FEATURES, fitted.parts),
  tests: new Model(TEST_FEATURES, fitted.tests),
  match: new Model(MATCH_FEATURES, fitted.match),
};

export type ModelName = keyof typeof MODELS;
export type Weights = Record<ModelName, Record<string, number>>;

/** For `eval`, which judges weights that are not the shipped ones. They hold for the whole thread. */
export function useWeights(weights: Weights = fitted): void {
  for (const [name, model] of Object.entries(MODELS)) model.weigh(weights[name as ModelName]);
}

/** How many of the likeliest files say how good the match is, beside the likeliest test. */
const MATCH_LEADERS = 5;

/** A name that more files share is a convention, such as `index` or `main`, and points at none of them. */
const MOST_NAMESAKES = 20;

export class RankedFile {
  readonly row: number;
  readonly id: number;
  /** Among the files that were scored with it, that the work changes this one. */
  readonly chance: number;
  private told: Contribution[] | undefined;

  constructor(
    readonly scored: Scored<Files>,
    readonly position: number,
  ) {
    this.row = scored.rows[position]!;
    this.id = scored.table.ids[this.row]!;
    this.chance = scored.chances[position]!;
  }

  reasons(): Contribution[] {
    this.told ??= this.scored.reasons(this.position);
    return this.told;
  }
}

export class Ranking {
  /** Code and data files, and then tests, each likeliest first. */
  readonly files: RankedFile[];
  readonly tests: RankedFile[];
  /** The definitions of the symbol whose name is the whole title. */
  readonly askedFor: AskedFor[];
  private readonly matcher: PartMatcher;
  private readonly scoredParts = new Map<number, Scored<Parts>>();

  constructor(
    readonly search: Search,
    policy: Policy,
  ) {
    this.matcher = new PartMatcher(search);
    const [code, tests] = [sharpened(firstLeaders(search)), sharpened(search.byWords.test)];
    const changedWithTests = changedWith(search, tests);
    this.files = this.rankFiles(policy, code, tests, changedWithTests);
    this.tests = this.rankTests(changedWithTests);
    this.askedFor = definitionsAskedFor(search.snapshot, search.title, () =>
      [...this.files, ...this.tests].map(({ id }) => id),
    );
  }

  scoreMatch(): Scored<MatchSigns> {
    const leaders = [...this.files.slice(0, MATCH_LEADERS), ...this.tests.slice(0, 1)];
    const rows = leaders.map(({ scored, row, chance }) => ({ table: scored.table, row, chance }));
    return MODELS.match.score(matchSignsOf(this.search, rows), MATCH_ROWS);
  }

  match(): Match {
    if (this.askedFor.length > 0) return this.askedFor.length === 1 ? 'strong' : 'fair';
    const { table: signs, chances } = this.scoreMatch();
    if (signs.chance === 0 || chances[0]! < MATCH.weak) return 'none';
    if (chances[0]! < MATCH.fair) return 'weak';
    return signs.chance >= 0.5 ? 'strong' : 'fair';
  }

  /** The text must be cut. Each chance is within the file, and a part's row is its position. */
  partsOf(id: number): Scored<Parts> {
    let scored = this.scoredParts.get(id);
    if (!scored) {
      const parts = this.matcher.partsOf(id);
      scored = MODELS.parts.score(
        parts,
        parts.ranks.map((_, part) => part),
      );
      this.scoredParts.set(id, scored);
    }
    return scored;
  }

  /** `code` and `tests` are the first leaders, which bring in the files that go with them. */
  private rankFiles(
    policy: Policy,
    code: Weighted[],
    tests: Weighted[],
    changedWithTests: Map<number, Support>,
  ): RankedFile[] {
    const { search } = this;
    const { byWords, byCommits } = search;
    const leaders: Leaders = {
      changedWithCode: changedWith(search, code),
      changedWithTests,
      namedAfterCode: new Map(),
    };
    const supported = [leaders.changedWithCode, changedWithTests, namedAfter(search, tests, 'code')];
    const sources = [...byWords.code, ...byCommits.code, ...supported.flatMap((one) => search.bestOf(one, 'code'))];
    const survivors = Math.max(
      RANK.survivors.code,
      (QUOTAS.budgets * policy.budget) / QUOTAS.tokensOfAFile,
      policy.maxCandidates ?? 0,
    );
    return this.cascade(
      MODELS.files,
      new Files(
        search,
        [
          ['code', sources],
          ['data', byWords.data],
        ],
        leaders,
      ),
      survivors,
    );
  }

  /** Tests follow the files as they were finally ranked. */
  private rankTests(changedWithTests: Map<number, Support>): RankedFile[] {
    const { search } = this;
    const { byWords, byCommits } = search;
    const best = this.files
      .slice(0, RANK.leaders)
      .map(({ id, chance }) => ({ id, weight: chance / this.files[0]!.chance }));
    const ofTests: Leaders = {
      changedWithCode: changedWith(search, best),
      changedWithTests,
      namedAfterCode: namedAfter(search, best, 'test'),
    };
    const signs = [ofTests.changedWithCode, ofTests.namedAfterCode];
    const testFiles = [...byWords.test, ...byCommits.test, ...signs.flatMap((one) => search.bestOf(one, 'test'))];
    // Tests take the places that code leaves.
    const places = Math.max(RANK.survivors.test, QUOTAS.leastObjects.source - this.files.length);
    return this.cascade(MODELS.tests, new Files(search, [['test', testFiles]], ofTests), places);
  }

  /**
   * Scores all files by what the columns and the postings say, and then again with the parts of the large ones that can
   * still win. The other large ones drop out.
   */
  private cascade(model: Model<Files>, files: Files, survivors: number): RankedFile[] {
    let rows = files.ids.map((_, row) => row);
    let large = rows.filter((row) => files.has(row, FLAG.cut));
    if (large.length > survivors) {
      const likeliest = descendingOrder(model.score(files, rows).chances).filter((row) => files.has(row, FLAG.cut));
      const out = new Set(likeliest.splice(survivors));
      [rows, large] = [rows.filter((row) => !out.has(row)), likeliest];
    }
    for (const row of large) files.readParts(row, this.matcher.partsOf(files.ids[row]!));
    const scored = model.score(files, rows);
    return descendingOrder(scored.chances).map((position) => new RankedFile(scored, position));
  }
}

/** The code that leads before any model has a say: by its words, by being named, and by similar commits. */
function firstLeaders(search: Search): Weighted[] {
  const { similarCommits, named, namedAsModule } = RANK.leading;
  const values = new Map<number, Support>();
  for (const { id, weight } of search.byWords.code) support(values, id, weight, id);
  for (const { id, weight } of search.byCommits.code) support(values, id, similarCommits * weight, id);
  for (const [id, { share, isModule }] of search.mentions)
    support(values, id, share * (isModule ? namedAsModule : named), id);
  return search.bestOf(values, 'code', RANK.leaders);
}

/** The first few, with weights that favour the very best. */
function sharpened(best: Weighted[]): Weighted[] {
  return best.slice(0, RANK.leaders).map(({ id, weight }) => ({ id, weight: weight ** 3 }));
}

function changedWith({ snapshot }: Search, leaders: Weighted[]): Map<number, Support> {
  const supports = new Map<number, Support>();
  for (const { id: leader, weight } of leaders) {
    const { ids, cosines } = snapshot.companionsOf(leader);
    for (let at = 0; at < ids.length; at++) support(supports, ids[at]!, weight * cosines[at]!, leader);
  }
  return supports;
}

/** Only tests and code are named after each other. */
function namedAfter({ snapshot }: Search, leaders: Weighted[], among: 'code' | 'test'): Map<number, Support> {
  const supports = new Map<number, Support>();
  for (const { id: leader, weight } of leaders) {
    const ids = snapshot.objectsWith(subjectTerm(snapshot.paths.of(leader), among), MOST_NAMESAKES);
    for (const id of ids) support(supports, id, weight / Math.sqrt(ids.length), leader);
  }
  return supports;
}
