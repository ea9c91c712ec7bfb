// Publishes an output folder to the branch, as one commit with no parent, so nightly runs do not make clones grow.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect, fetchTip, filesIn, git, inCheckout, isOurs, REF, stage, store } from './branch.js';
import { filesOfRun, filesThatStay, UNREAD_MARK } from './branch-files.js';

const { BRANCH, OUT, SUFFIX } = process.env;

/** A push that loses to another shard is always tried again. One that fails for no such reason is tried this often. */
const TRIES = 3;

async function publish() {
  if (existsSync(join(OUT, UNREAD_MARK)))
    throw new Error(`The branch ${BRANCH} is left as it was: it could not be read, so this run may lack its packs.`);
  const message = `Context for ${inCheckout('rev-parse', 'HEAD')}`;
  connect();
  const ownPaths = filesOfRun(SUFFIX, (path) => readFileSync(join(OUT, path), 'utf8'));
  const own = store(OUT, ownPaths);

  let tip = fetchTip();
  for (let failures = 0; ; ) {
    if (tip && !isOurs(tip))
      throw new Error(`The branch ${BRANCH} holds a commit that this action did not make. Name another, or delete it.`);
    const staying = tip ? filesIn(tip, (paths, read) => filesThatStay(paths, SUFFIX, read)) : [];
    stage(new Map([...staying, ...own]));
    const tree = git(['write-tree']);
    if (tip && tree === git(['rev-parse', `${tip}^{tree}`])) return `The branch ${BRANCH} is up to date.`;
    const commit = git(['commit-tree', '--no-gpg-sign', '-m', message, tree]);
    try {
      // The lease lets the push replace the commit that was checked above, and no other.
      git(['push', '--quiet', `--force-with-lease=${REF}:${tip}`, 'origin', `${commit}:${REF}`]);
      return `Published the branch ${BRANCH}.`;
    } catch (error) {
      await sleep(Math.random() * 500);
      const before = tip;
      tip = fetchTip();
      if (tip === before && ++failures === TRIES)
        throw new Error(
          `The branch ${BRANCH} cannot be pushed. The job needs "contents: write", and the branch must allow force pushes.\n${error.stderr}`,
        );
    }
  }
}

try {
  console.log(await publish());
} catch (error) {
  console.log(`::error::${error.message.trim().replace(/[%\r\n]/g, encodeURIComponent)}`);
  process.exitCode = 1;
}
