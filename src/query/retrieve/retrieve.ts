// The first stage of a request, and the only one that searches the whole index. It fetches next to no rows.
import { estimateTokens } from '../../model/answer.js';
import type { Settings } from '../../model/settings.js';
import { COLLECTIONS, type Snapshot } from '../../model/snapshot.js';
import { coarse } from '../../text/statistics.js';
import { locate } from '../intent/locate.js';
import type { IntentText } from '../intent/of-request.js';
import { readIntent } from '../intent/read.js';
import { bestOf, type Contest, competes, relativeToFirst } from '../rank/best.js';
import { Shortlist } from '../select/shortlist.js';
import type { Task, Work } from '../task.js';
import { type Scores, search } from './bm25.js';
import { Companions } from './companions.js';
import { coarseGrades, gradedProse } from './grades.js';
import { missingNotices } from './missing.js';
import type { FirstStage, Matched, Weighted } from './retrieval.js';
import { listScopes } from './scopes.js';
import { SimilarCommits } from './similar-commits.js';
import { termsOf } from './terms.js';

/** How many files are scored at least for their words. A large budget has more. */
const BY_WORDS = { code: 50, data: 5, test: 15 };
const TOKENS_PER_FILE = 600;

export function retrieve(snapshot: Snapshot, { intent, ...task }: Task): FirstStage {
  const found = intent && match(snapshot, task, intent);
  const { scoped, scopesOf } = listScopes(snapshot, task, found);
  return {
    retrieval: { task, matched: found?.matched ?? null, scoped },
    followUps: found && {
      files: ({ ids, others }) =>
        ids.map((id) => ({
          similar: found.similar.changing(id),
          within: scopesOf(id),
          cosines: others.map((other) => found.companions.cosine(other, id)),
        })),
      changedWith: ({ files, collection }) => ({
        ids: found.companions.closest(files, collection).map(({ id }) => id),
      }),
      commit: (key) => found.similar.commit(key),
    },
  };
}

function match(snapshot: Snapshot, task: Work, text: IntentText) {
  const intent = readIntent(text.title, text.text);
  const sought = termsOf(snapshot, intent);
  const terms = sought.map(({ term }) => term);
  const { mentions, unplaced } = locate(snapshot, intent);
  const contest = { catalog: snapshot.catalog, seeds: new Set(task.seeds.map(({ id }) => id)), mentions };
  const scores = search(snapshot, sought);
  const similar = new SimilarCommits(snapshot, terms);
  const gradeOf = coarseGrades(contest, scores);
  const sources = COLLECTIONS.filter((name) => name !== 'prose').map((name) => snapshot.collections[name].objects);
  const matched: Matched = {
    title: text.title,
    terms,
    mentions,
    missing: missingNotices(snapshot, intent, unplaced),
    searched: scores.searched,
    sources: coarse(sources.reduce((sum, count) => sum + count)),
    byWords: filesByWords(contest, scores, task.budget_tokens, snapshot.settings),
    bySimilarCommits: { code: bestOf(contest, similar.lent, 'code'), test: bestOf(contest, similar.lent, 'test') },
    prose: gradedProse(contest, scores, gradeOf, snapshot.settings),
  };
  return { matched, similar, companions: new Companions(snapshot.history, contest), gradeOf };
}

function filesByWords(contest: Contest, scores: Scores, budget: number, settings: Settings): Matched['byWords'] {
  const { catalog } = contest;
  /** There are more than `count` if so few are too small to hold `tokens`. */
  const best = (ids: Uint32Array, count: number, tokens: number): Weighted[] => {
    const shortlist = new Shortlist({ objects: count, tokens, heaviest: tokens / 10 }, catalog);
    const { byId } = scores;
    for (let at = 0; at < ids.length; at++) {
      const id = ids[at]!;
      const score = byId[id]! / 1000;
      if (score >= shortlist.least && competes(contest, id)) shortlist.offer(id, score);
    }
    return relativeToFirst(shortlist);
  };
  const wanted = Math.max(BY_WORDS.code, budget / TOKENS_PER_FILE, settings.max_candidates ?? 0);
  const code = best(scores.ids.code, wanted, budget);
  // Data takes the places that code leaves, as in a repository of configuration.
  const places = Math.max(0, wanted - code.length);
  const room = code.reduce((left, { id }) => left - estimateTokens(catalog.bytes[id]!), budget);
  return {
    code,
    data: best(scores.ids.data, BY_WORDS.data + places, places > 0 ? Math.max(0, room) : 0),
    test: best(scores.ids.test, BY_WORDS.test, 0),
  };
}
