import { expect, test } from 'vitest';
import { crossValidate } from '../../src/eval/fit/cross-validate.js';
import { fit } from '../../src/eval/fit/newton.js';
import { MODELS } from '../../src/query/rank/rank.js';
import weights from '../../src/query/rank/weights.json' with { type: 'json' };

test('the fit finds the odds that the data has', () => {
  // Of two rows, the one with the feature is right three times in four.
  const example = { matrix: Float64Array.of(1, 0), gold: Float64Array.of(3, 1) };
  expect(fit([example], 1e-9, Float64Array.of(-5))[0]).toBeCloseTo(Math.log(3), 3);
});

test('a repository is measured with weights that never saw it', () => {
  const casesOf = (repo, count, gold) =>
    Array(count).fill({ repo, set: repo, names: { files: ['x'] }, files: [{ rows: [[1], [0]], gold, counted: gold }] });
  const { weights: fitted, heldOut } = crossValidate([...casesOf('a', 9, [1, 0]), ...casesOf('b', 1, [0, 1])], 'files');
  expect(fitted.x).toBeGreaterThan(0);
  expect(heldOut.map(({ within }) => within[0])).toEqual(Array(10).fill(0));
});

test('every feature has a weight, and every weight a feature', () => {
  const namesOf = (features) => features.map(({ name }) => name);
  expect(Object.values(weights).map(Object.keys)).toEqual(
    Object.values(MODELS).map(({ features }) => namesOf(features)),
  );
});
