// After a change of sharding, takes the other runs' files out of the output folder again. Left there, they would be in
// this shard's report, and would overwrite newer ones when the artifacts are merged.
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { filesOfOtherRuns } from './branch-files.js';

const { OUT, SUFFIX } = process.env;

const read = (path) => readFileSync(join(OUT, path), 'utf8');
const others = filesOfOtherRuns(readdirSync(OUT), SUFFIX, read);
for (const path of readdirSync(OUT, { recursive: true })) if (others.has(path)) rmSync(join(OUT, path));
