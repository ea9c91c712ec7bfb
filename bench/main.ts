import { mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Command, Option } from 'commander';
import { baselineOf } from './baseline.js';
import { Results } from './results.js';
import { batches } from './scenarios/batches.js';
import type { Checkout } from './scenarios/bench.js';
import { growth } from './scenarios/growth.js';
import { hook } from './scenarios/hook.js';
import { huge } from './scenarios/huge.js';
import { indexing } from './scenarios/indexing.js';
import { nightly } from './scenarios/nightly.js';
import { peer } from './scenarios/peer.js';
import { real } from './scenarios/real.js';
import { requests } from './scenarios/requests.js';
import { writeSynthetic } from './synthetic/write.js';
import { remove } from './workspace.js';

const SYNTHETIC = { indexing, batches, nightly, requests };
const USUAL = [...Object.keys(SYNTHETIC), 'growth', 'peer', 'hook', 'real'];

const flags = new Command('npm run bench --')
  .option('--against <commit|dir>', 'an earlier commit, or a built checkout of one, to measure beside this build')
  .option('--real <dir>', 'a real repository with issues, for the hook and the comparison with repomix')
  .option('--real-large <dir>', 'a large real repository, for --real-requests')
  .option('--real-requests <file>', 'requests about it, as `batch --requests` takes them')
  .option('--counts', 'small repositories and one round: asserts the counts and the growth, and no wall time')
  .option('--rounds <n>', 'the runs behind each median', Number, 3)
  .addOption(new Option('--only <groups...>', 'which scenarios to run').choices([...USUAL, 'huge']).default(USUAL))
  .option('--json <file>', 'also write the results there')
  .parse()
  .opts<{
    against?: string;
    real?: string;
    realLarge?: string;
    realRequests?: string;
    counts?: boolean;
    rounds: number;
    only: string[];
    json?: string;
  }>();

const machine = `${cpus().length} × ${cpus()[0]?.model}, ${process.platform}, Node ${process.versions.node}`;
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'devcontext-bench-')));
const results = new Results(!flags.counts);
console.log(machine);

async function checkout(name: string, files: number): Promise<Checkout> {
  const directory = join(scratch, name);
  return { directory, repository: await writeSynthetic(directory, { files, openIssues: files / 10 }) };
}

try {
  const shared = {
    results,
    scratch,
    rounds: flags.counts ? 1 : flags.rounds,
    baseline: flags.against === undefined ? undefined : baselineOf(flags.against, scratch),
  };
  const chosen = Object.entries(SYNTHETIC).filter(([name]) => flags.only.includes(name));
  if (chosen.length > 0) {
    const bench = {
      ...shared,
      medium: await checkout('M', flags.counts ? 200 : 10_000),
      large: await checkout('L', flags.counts ? 2000 : 100_000),
    };
    for (const [, scenario] of chosen) scenario(bench);
  }
  if (flags.only.includes('growth')) growth(shared);
  if (flags.only.includes('peer')) {
    if (flags.real) peer(shared, resolve(flags.real));
    else results.skipped('against repomix', 'its packs a second', '--real DIR');
  }
  if (flags.only.includes('hook')) {
    if (flags.real) hook(shared, resolve(flags.real));
    else results.skipped('hook', "bare Node's start-up", '--real DIR');
  }
  if (flags.only.includes('real')) {
    if (flags.realLarge && flags.realRequests) real(shared, resolve(flags.realLarge), resolve(flags.realRequests));
    else results.skipped('real requests', 'cold and warm', '--real-large DIR and --real-requests FILE');
  }
  if (flags.only.includes('huge')) await huge(shared);
} finally {
  remove(scratch);
}

if (flags.json) writeFileSync(flags.json, `${JSON.stringify({ machine, rows: results.rows }, null, 2)}\n`);
console.log(`${results.rows.filter(({ holds }) => holds).length} passed, ${results.failures} failed`);
process.exitCode = results.failures > 0 ? 1 : 0;
