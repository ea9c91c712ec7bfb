import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, type CommandRun, devcontext, interleaved, node, secondsOf, spreadOf } from '../measure.js';
import { HUB_MILESTONE, WIDE_SCOPE } from '../synthetic/repository.js';
import type { Bench, Checkout } from './bench.js';

const MOST_REQUESTS = 1000;

/** A worker's own heap may differ by this much between sizes. A copy of the word index at L is several times more. */
const WORKER_SLACK_MIB = 15;

export function requests({ results, rounds, scratch, medium, large }: Bench): void {
  for (const { directory } of [medium, large]) devcontext('index', directory);
  const single = interleaved(rounds * 5, {
    bare: () => node(['-e', '']),
    compile: () =>
      node([CLI, 'compile', '--no-refresh', '--repo', large.directory, '--issue', 'I5', '--format', 'json']),
  });
  const answers = new Set(single.compile.map(({ output }) => output));
  const isSound = answers.size === 1 && [...answers][0]!.includes('"kind":"implementation"');
  results.add({
    scenario: 'one compile',
    check: 'the same answer each time, with code',
    measured: `${answers.size} answer`,
    holds: isSound,
  });
  results.ratio('one compile', secondsOf(single.compile), secondsOf(single.bare), '≤', 6, "bare Node's start-up");

  const count = Math.min(MOST_REQUESTS, medium.repository.size.openIssues);
  const streamed = ({ directory }: Checkout, many: number, requestOf: (number: number) => object, workers = 1) => {
    const file = join(scratch, 'requests.jsonl');
    writeFileSync(
      file,
      Array.from({ length: many }, (_, number) => JSON.stringify({ id: `r${number}`, ...requestOf(number) })).join(
        '\n',
      ),
    );
    return devcontext(
      'batch',
      directory,
      '--no-refresh',
      '--requests',
      file,
      '--workers',
      String(workers),
      '--out',
      '-',
    );
  };
  const ordinary = (number: number) => ({ issue: `I${number}` });
  const runs = interleaved(rounds, {
    startMedium: () => streamed(medium, 1, ordinary),
    start: () => streamed(large, 1, ordinary),
    medium: () => streamed(medium, count, ordinary),
    large: () => streamed(large, count, ordinary),
    scope: () => streamed(large, count, (number) => ({ paths: [WIDE_SCOPE], intent: large.repository.intent(number) })),
    hub: () =>
      streamed(large, count, (number) => ({ milestone: HUB_MILESTONE, intent: large.repository.intent(number) })),
  });
  // Start-up is taken off, or it would hide the difference.
  const each = (many: CommandRun[], start = runs.start) =>
    spreadOf(many.map(({ seconds }) => (seconds - secondsOf(start).median) / (count - 1)));
  results.counts('one request', [...runs.medium, ...runs.large, ...runs.scope, ...runs.hub], {
    files_read: 0,
    written: count,
  });
  results.ratio('one request', each(runs.large), each(runs.medium, runs.startMedium), '≤', 2, 'the time at M');
  results.ratio('a wide scope', each(runs.scope), each(runs.large), '≤', 3, 'an ordinary request');
  results.ratio('a hub milestone', each(runs.hub), each(runs.large), '≤', 3, 'an ordinary request');

  const furtherWorker = (checkout: Checkout) => {
    const peaks = interleaved(rounds, {
      two: () => streamed(checkout, 2, ordinary, 2),
      eight: () => streamed(checkout, 8, ordinary, 8),
    });
    const medianOf = (some: CommandRun[]) => spreadOf(some.map(({ peakMiB }) => peakMiB)).median;
    return (medianOf(peaks.eight) - medianOf(peaks.two)) / 6;
  };
  const [atMedium, atLarge] = [furtherWorker(medium), furtherWorker(large)];
  const measured = `${atLarge.toFixed(0)} MiB at L, ${atMedium.toFixed(0)} MiB at M`;
  results.measure(
    'a further worker',
    `≤ ${WORKER_SLACK_MIB} MiB more at L than at M`,
    measured,
    atLarge - atMedium <= WORKER_SLACK_MIB,
  );
}
