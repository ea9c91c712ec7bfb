// Which of the branch's files one run, whole or a shard, starts from, publishes and leaves alone.

const MANIFEST = /^manifest(\.\d+-of-\d+|)\.json$/;

/** In the output folder while it does not start from what the branch holds. Hidden, so that no upload has it. */
export const UNREAD_MARK = '.branch-unread';

/** A whole run counts as 0 shards. */
const shardCountOf = (suffix) => Number(suffix.split('-of-')[1] ?? 0);

const suffixesAmong = (paths) => paths.flatMap((path) => MANIFEST.exec(path)?.[1] ?? []);

const isSibling = (suffix, ownSuffix) => suffix !== ownSuffix && shardCountOf(suffix) === shardCountOf(ownSuffix);

/** A run's manifest and what it lists. `read` gives a file's text. */
function outputsOfRun(suffix, read) {
  const manifest = `manifest${suffix}.json`;
  const outputs = JSON.parse(read(manifest)).entries.flatMap(({ answer, pack }) => (pack ? [answer, pack] : [answer]));
  return [manifest, ...outputs];
}

/** All that one run publishes. */
export const filesOfRun = (suffix, read) => [`report${suffix}.html`, ...outputsOfRun(suffix, read)];

/** Its own earlier outputs, and those of any other sharding, since some of their issues are now this run's. */
export function filesToStartFrom(paths, ownSuffix, read) {
  return suffixesAmong(paths).flatMap((suffix) => (isSibling(suffix, ownSuffix) ? [] : outputsOfRun(suffix, read)));
}

/**
 * The other shards' files stay. So do those of another sharding, until this one is complete, so that no issue is
 * without a pack meanwhile.
 */
export function filesThatStay(paths, ownSuffix, read) {
  const others = suffixesAmong(paths).filter((suffix) => suffix !== ownSuffix);
  const siblings = others.filter((suffix) => isSibling(suffix, ownSuffix));
  const isComplete = siblings.length + 1 >= shardCountOf(ownSuffix);
  return (isComplete ? siblings : others).flatMap((suffix) => filesOfRun(suffix, read));
}

/** What other runs list, and this one has not taken over. */
export function filesOfOtherRuns(paths, ownSuffix, read) {
  const all = new Set(suffixesAmong(paths).flatMap((suffix) => filesOfRun(suffix, read)));
  for (const path of filesOfRun(ownSuffix, read)) all.delete(path);
  return all;
}
