// Fits one model, and measures it on each repository with that whole repository left out.
import { groupBy } from '../../model/collections.js';
import { chancesOf } from '../../query/rank/model.js';
import type { ModelName } from '../../query/rank/rank.js';
import type { CaseFeatures, Choice } from '../features.js';
import { type Example, fit } from './newton.js';

export interface FitCase extends CaseFeatures {
  repo: string;
  /** The file that it came from. Figures are given for each. */
  set: string;
}

const L2 = 2;

export const CUT_OFFS = [1, 3, 5, 10];

export interface Fitted {
  weights: Record<string, number>;
  /** By repository, the weights that were fitted without it. */
  without: Map<string, Record<string, number>>;
  /** For each case that has gold, the share of it within each cut-off. */
  heldOut: { set: string; within: number[] }[];
}

export function crossValidate(cases: FitCase[], model: ModelName): Fitted {
  const names = cases[0]!.names[model];
  const repositories = [...groupBy(cases, ({ repo }) => repo).values()];
  // A repository counts as the square root of its cases, so that a large one does not decide the weights.
  const scale = cases.length / repositories.reduce((sum, { length }) => sum + Math.sqrt(length), 0);
  const examples = repositories.map((own) =>
    own.flatMap((one) => one[model].map((choice) => exampleOf(choice, scale / Math.sqrt(own.length)))),
  );
  const weights = fit(examples.flat(), L2, new Float64Array(names.length));
  const named = (all: Float64Array) =>
    Object.fromEntries(names.map((name, at) => [name, Math.round(all[at]! * 100) / 100]));
  const without: Fitted['without'] = new Map();
  const heldOut = repositories.flatMap((own, left) => {
    const fromOthers = fit(examples.toSpliced(left, 1).flat(), L2, weights);
    without.set(own[0]!.repo, named(fromOthers));
    return own.flatMap((one) =>
      one[model].length > 0 ? { set: one.set, within: measure(one[model], fromOthers) } : [],
    );
  });
  return { weights: named(weights), without, heldOut };
}

function exampleOf({ rows, gold }: Choice, weight: number): Example {
  return { matrix: new Float64Array(rows.flat()), gold: Float64Array.from(gold, (share) => share * weight) };
}

function measure(choices: Choice[], weights: Float64Array): number[] {
  const found = choices.flatMap(({ rows, counted }) => {
    const chances = chancesOf(rows.flat(), weights);
    const order = [...chances.keys()]
      .filter((row) => counted[row] !== null)
      .sort((left, right) => chances[right]! - chances[left]!);
    return order.map((row, place) => ({ place, share: counted[row]! }));
  });
  return CUT_OFFS.map((cutOff) => found.reduce((sum, { place, share }) => sum + (place < cutOff ? share : 0), 0));
}
