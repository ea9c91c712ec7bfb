// Records what a release offers and writes, for the tests in test/releases/ to hold later builds to.
// Usage: node scripts/record-release.js NAME FOLDER. FOLDER holds the release, built and with its dependencies.
import assert from 'node:assert/strict';
import { cpSync, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { load } from 'js-yaml';
import { createViteServer } from 'vitest/node';

// The tests' helpers are .ts files, which Node 20 cannot load by itself.
const vite = await createViteServer({
  root: resolve(import.meta.dirname, '..'),
  server: { middlewareMode: true, ws: false, watch: null },
});
const helper = (path) => vite.ssrLoadModule(`/test/${path}.ts`);
const { jsonFrom, runBuild, viewsOf, withDatabase, withServer } = await helper('releases/build');
const { checkOut, SAMPLE } = await helper('releases/sample');
const { surfaceOf } = await helper('releases/surface');
const { programOf, typeErrors } = await helper('releases/types');
const { ROOT } = await helper('support/command');
const { cleanUp, indexFile, scratch, write } = await helper('support/repository');

const [name, given] = process.argv.slice(2);
assert(given, 'Usage: node scripts/record-release.js NAME FOLDER');
const build = resolve(given);
const destination = join(ROOT, 'test/releases', name);
assert(!existsSync(destination), `${destination} exists. A release is recorded once.`);
Object.assign(process.env, { GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' });

const readable = (value) =>
  `${JSON.stringify(value, null, 2).replace(/\[\n[^[\]{}]*?\n *\]/g, (list) => list.replace(/\n */g, ' '))}\n`;

/** What the index holds, as the release itself tells it. */
async function contentsOf(repo) {
  const file = indexFile(repo);
  const uris = withDatabase(file, (database) => database.prepare('SELECT uri FROM objects ORDER BY 1').pluck().all());
  const { objects, edges } = jsonFrom(build, repo, ['index']);
  const { defaults, shares, max_candidates, history, stop_early } = jsonFrom(build, repo, ['policy']);
  const { findSymbol, listIssues, openIndex, readObject, select } = await import(
    pathToFileURL(join(build, 'dist/index.js')).href
  );
  const handle = openIndex({ repo });
  const selection = select(handle, { issue: SAMPLE.issue, declared_only: true });
  const { symbol, lines, label } = SAMPLE.lookups;
  const lookups = {
    symbol: findSymbol(handle, symbol),
    lines: readObject(handle, lines),
    label: listIssues(handle, { label }),
  };
  handle.close();
  return withServer(build, repo, [], async (call) => {
    const texts = {};
    for (const id of uris) texts[id] = await call('read_object', { id });
    return {
      counts: { objects, edges },
      settings: { defaults, shares, max_candidates, history, stop_early },
      issues: JSON.parse(await call('list_issues', {})).issues,
      diagnostics: jsonFrom(build, repo, ['check'], { status: 1 }).diagnostics.map(({ message, ...place }) => place),
      views: viewsOf(file, (view) => view.all()),
      texts,
      lookups,
      selection: { ...selection, candidates: [...selection.candidates.values()] },
    };
  });
}

try {
  const { surface, fields } = await surfaceOf(build, SAMPLE);
  const repo = checkOut(SAMPLE, scratch());
  const config = load(readFileSync(join(repo, 'devcontext.yaml'), 'utf8'));
  const used = { keys: Object.keys(config).sort(), sources: Object.keys(config.sources[0]).sort() };
  for (const [level, keys] of Object.entries(surface.configuration))
    assert.deepEqual(used[level], keys.toSorted(), 'The configuration in sample.ts must use every key.');
  const program = programOf(fields);
  assert.equal(typeErrors(build, program), '');

  const folder = scratch();
  runBuild(build, repo, ['batch', '--issues', '-', '--out', join(folder, 'whole')], { input: SAMPLE.export });
  runBuild(build, repo, ['report', '--out', join(folder, 'whole')]);
  for (const shard of ['1/2', '2/2'])
    runBuild(build, repo, ['batch', '--shard', shard, '--pack', 'xml', '--out', join(folder, 'sharded')]);
  write(folder, {
    'sample.json': readable(SAMPLE),
    'surface.json': readable(surface),
    'fields.json': readable(fields),
    'contents.json': readable(await contentsOf(repo)),
    'program.ts': program,
    'devcontext.yaml': readFileSync(join(repo, 'devcontext.yaml')),
    'index.sqlite.issues.jsonl': readFileSync(`${indexFile(repo)}.issues.jsonl`),
  });

  const written = readdirSync(folder, { recursive: true }).map((path) => join(folder, path));
  for (const file of [indexFile(repo), ...written.filter((path) => statSync(path).isFile())]) {
    for (const path of [repo, folder, build]) assert(!readFileSync(file).includes(path), `${file} names ${path}.`);
  }
  write(folder, { 'index.sqlite.gz': gzipSync(readFileSync(indexFile(repo)), { level: 9 }) });
  cpSync(folder, destination, { recursive: true });
  console.log(`Wrote ${destination}. Add it with "git add --force", so that no ignore file hides a part of it.`);
} finally {
  cleanUp();
  await vite.close();
}
