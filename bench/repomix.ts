// Packs the file lists on standard input with repomix, in this process, and prints the seconds for one pack.
// Usage: repomix.js INSTALLATION REPOSITORY
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const [home, repository] = process.argv.slice(2) as [string, string];
const selections = JSON.parse(readFileSync(0, 'utf8')) as string[][];
const { pack, mergeConfigs, setLogLevel } = await import(
  pathToFileURL(join(home, 'node_modules/repomix/lib/index.js')).href
);

setLogLevel(-1);
// No git sorting, which would only slow it down.
const output = { filePath: join(home, 'pack.md'), style: 'markdown', git: { sortByChanges: false } };
const config = mergeConfigs(
  repository,
  {},
  { output, security: { enableSecurityCheck: true }, tokenCount: { encoding: 'o200k_base' } },
);

async function packOne(paths: string[]): Promise<void> {
  const { totalFiles, totalTokens } = await pack(
    [repository],
    config,
    () => undefined,
    {},
    paths.map((path) => join(repository, path)),
  );
  if (totalFiles < paths.length / 2 || !(totalTokens > 0))
    throw new Error(`repomix packed ${totalFiles} of ${paths.length} files.`);
}

// The first pack pays for loading, and is not counted.
await packOne(selections[0]!);
const started = performance.now();
for (const paths of selections) await packOne(paths);
console.log((performance.now() - started) / 1000 / selections.length);
process.exit();
