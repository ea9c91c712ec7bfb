// Maximum likelihood for a linear model under a softmax, with L2. The loss is convex, so the result is the same every time.
import { chancesOf } from '../../query/rank/model.js';

export interface Example {
  /** Row after row. */
  matrix: Float64Array;
  /** How much each row's chance counts. */
  gold: Float64Array;
}

const MAX_STEPS = 50;

/** The fit is done when no weight moves by more than this. */
const TOLERANCE = 1e-3;

/** Newton's method, from `start`. A step that does not lower the loss is halved. */
export function fit(examples: Example[], l2: number, start: Float64Array): Float64Array {
  let weights = start;
  let loss = lossOf(examples, weights, l2);
  for (let steps = 0; steps < MAX_STEPS; steps++) {
    const step = newtonStep(examples, weights, l2);
    for (let size = 1; ; size /= 2) {
      const next = weights.map((weight, at) => weight - size * step[at]!);
      if (step.every((value) => Math.abs(size * value) < TOLERANCE)) return next;
      const nextLoss = lossOf(examples, next, l2);
      if (nextLoss >= loss) continue;
      [weights, loss] = [next, nextLoss];
      break;
    }
  }
  return weights;
}

function lossOf(examples: Example[], weights: Float64Array, l2: number): number {
  let loss = (l2 / 2) * weights.reduce((sum, weight) => sum + weight * weight, 0);
  for (const { matrix, gold } of examples) {
    const chances = chancesOf(matrix, weights);
    for (let row = 0; row < gold.length; row++) if (gold[row]! > 0) loss -= gold[row]! * Math.log(chances[row]!);
  }
  return loss;
}

/** A row this unlikely adds too little to the Hessian to change where the steps lead. */
const NEGLIGIBLE = 1e-3;

function newtonStep(examples: Example[], weights: Float64Array, l2: number): Float64Array {
  const width = weights.length;
  const gradient = weights.map((weight) => l2 * weight);
  const hessian = Array.from(weights, (_, row) => Float64Array.from(weights, (_, column) => (row === column ? l2 : 0)));
  const mean = new Float64Array(width);
  const centred = new Float64Array(width);
  for (const { matrix, gold } of examples) {
    const chances = chancesOf(matrix, weights);
    const total = gold.reduce((sum, share) => sum + share, 0);
    mean.fill(0);
    for (let row = 0; row < gold.length; row++)
      for (let at = 0; at < width; at++) mean[at]! += chances[row]! * matrix[row * width + at]!;
    for (let row = 0; row < gold.length; row++) {
      if (gold[row] === 0 && chances[row]! < NEGLIGIBLE) continue;
      for (let at = 0; at < width; at++) {
        centred[at] = matrix[row * width + at]! - mean[at]!;
        gradient[at]! -= gold[row]! * centred[at]!;
      }
      for (let at = 0; at < width; at++) {
        const [line, factor] = [hessian[at]!, total * chances[row]! * centred[at]!];
        for (let other = 0; other <= at; other++) line[other]! += factor * centred[other]!;
      }
    }
  }
  return solve(hessian, gradient);
}

/** By Cholesky's method, in place. Only the lower triangle is read. */
function solve(matrix: Float64Array[], vector: Float64Array): Float64Array {
  for (const [at, line] of matrix.entries()) {
    for (let column = 0; column <= at; column++) {
      for (let before = 0; before < column; before++) line[column]! -= line[before]! * matrix[column]![before]!;
      line[column] = column === at ? Math.sqrt(line[at]!) : line[column]! / matrix[column]![column]!;
    }
    for (let before = 0; before < at; before++) vector[at]! -= line[before]! * vector[before]!;
    vector[at]! /= line[at]!;
  }
  for (let at = vector.length - 1; at >= 0; at--) {
    for (let after = at + 1; after < vector.length; after++) vector[at]! -= matrix[after]![at]! * vector[after]!;
    vector[at]! /= matrix[at]![at]!;
  }
  return vector;
}
