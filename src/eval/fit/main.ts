// `npm run fit -- FILE…` refits the weights on files that `eval --features` wrote. See docs/ranking.md.
import { createReadStream, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { createInterface } from 'node:readline';
import { groupBy } from '../../model/collections.js';
import { messageOf, UsageError } from '../../model/errors.js';
import { compareText } from '../../model/order.js';
import { chancesOf } from '../../query/rank/model.js';
import { MATCH } from '../../query/tuning.js';
import { joined, table } from '../../render/text.js';
import { CUT_OFFS, crossValidate, type FitCase, type Fitted } from './cross-validate.js';

const RANKERS = ['files', 'parts', 'tests'] as const;

async function main([weightsFile, ...files]: string[]): Promise<void> {
  if (weightsFile === undefined || files.length === 0)
    throw new UsageError('Name the files that "eval --features" wrote.');
  const cases: (FitCase & { id: string })[] = [];
  for (const file of files) {
    for await (const line of createInterface({ input: createReadStream(file) }))
      if (line !== '') cases.push({ ...JSON.parse(line), set: basename(file) });
  }
  if (new Set(cases.map(({ names }) => JSON.stringify(names))).size !== 1 || !cases[0]!.names)
    throw new UsageError('The files must hold the features of one build. Write them again with "eval --features".');
  // Sums run in one order, however the cases were replayed.
  cases.sort((left, right) => compareText(left.repo, right.repo) || compareText(left.id, right.id));

  const rankers = RANKERS.map((model) => ({ model, ...crossValidate(cases, model) }));
  const match = { model: 'match', ...crossValidate(cases, 'match') };
  const fitted = [...rankers, match];
  const rows = rankers.flatMap(({ model, heldOut }) =>
    Array.from(
      groupBy(heldOut, ({ set }) => set),
      ([set, own]) => {
        const means = CUT_OFFS.map((_, at) => own.reduce((sum, { within }) => sum + within[at]!, 0) / own.length);
        return [model, set, own.length, ...means.map((mean) => mean.toFixed(3))];
      },
    ),
  );
  const weights = Object.fromEntries(fitted.map(({ model, weights }) => [model, weights]));
  writeFileSync(weightsFile, `${JSON.stringify(weights, null, 2)}\n`);
  const heldOutFile = `${files[0]}.held-out`;
  const lineOf = (repo: string) => ({
    repo,
    ...Object.fromEntries(fitted.map(({ model, without }) => [model, without.get(repo)])),
  });
  writeFileSync(heldOutFile, joined([...match.without.keys()].map((repo) => JSON.stringify(lineOf(repo)))));
  const header = ['model', 'set', 'cases', ...CUT_OFFS.map((cutOff) => `@${cutOff}`)];
  process.stdout.write(
    joined([
      'With each repository left out of its own fit:',
      ...table([header, ...rows]),
      '',
      ...table([['posed as', 'cases', 'weak or none', 'none', 'most in a repository'], ...matchRows(cases, match)]),
      `Wrote ${weightsFile}, and ${heldOutFile} for "eval --weights".`,
    ]),
  );
}

/** A share of fewer cases says little. */
const LEAST_OF_A_REPOSITORY = 10;

function matchRows(cases: FitCase[], { without }: Fitted): (string | number)[][] {
  const judged = cases.flatMap(({ repo, match }) =>
    match.map(({ posed, rows }) => ({
      repo,
      posed,
      chance: chancesOf(rows.flat(), Object.values(without.get(repo)!))[0]!,
    })),
  );
  const under = (some: typeof judged, least: number) =>
    some.filter(({ chance }) => chance < least).length / some.length;
  return Array.from(
    groupBy(judged, ({ posed }) => posed),
    ([posed, own]) => {
      const repositories = [...groupBy(own, ({ repo }) => repo).values()].filter(
        ({ length }) => length >= LEAST_OF_A_REPOSITORY,
      );
      const most = Math.max(0, ...repositories.map((some) => under(some, MATCH.fair)));
      return [
        posed,
        own.length,
        ...[under(own, MATCH.fair), under(own, MATCH.weak), most].map((share) => share.toFixed(3)),
      ];
    },
  );
}

main(process.argv.slice(2)).catch((error: unknown) => {
  process.stderr.write(`error: ${messageOf(error)}\n`);
  process.exitCode = 2;
});
