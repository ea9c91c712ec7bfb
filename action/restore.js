// Puts the branch's outputs in the output folder. `batch` can keep only what it finds there, and the cache may be gone
// or older than the branch.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect, fetchTip, filesIn, git, isOurs, stage, store } from './branch.js';
import { filesToStartFrom, UNREAD_MARK } from './branch-files.js';
import { causeOf, retry } from './retry.js';

const { BRANCH, OUT, SUFFIX } = process.env;

const PAUSES = [1, 3];

async function restore() {
  connect();
  const tip = await retry(fetchTip, PAUSES);
  if (!tip || !isOurs(tip)) return;
  const published = filesIn(tip, (paths, read) => filesToStartFrom(paths, SUFFIX, read));
  const cached = store(OUT, [...published.keys()]);
  if ([...published].every(([path, hash]) => cached.get(path) === hash)) return;

  // The cache's ledger goes too. Without one, `batch` takes the manifests' files as its own.
  rmSync(OUT, { recursive: true, force: true });
  mkdirSync(OUT);
  stage(published);
  git(['--work-tree=.', 'checkout-index', '--all'], { cwd: OUT });
}

mkdirSync(OUT, { recursive: true });
try {
  await restore();
  rmSync(join(OUT, UNREAD_MARK), { force: true });
} catch (error) {
  // The artifact can still be delivered.
  writeFileSync(join(OUT, UNREAD_MARK), '');
  console.error(`error: The branch ${BRANCH} cannot be read, so it will be left as it is. ${causeOf(error)}`);
}
