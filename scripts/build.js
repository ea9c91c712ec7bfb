// Builds dist/. The library, the command and the workers are entries of one bundle, so they share one copy of the code.
// Node takes longer to link and compile the modules than one request takes. So they are bundled, and as CommonJS, which
// src/system/launch.ts can run from bytecode.
import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { build } from 'rolldown';
import { cacheCode } from './cache-code.js';
import { buildStamp } from './stamp.js';

const PROGRAMS = {
  devcontext: 'src/cli/main.ts',
  fit: 'src/eval/fit/main.ts',
  migrate: 'src/indexer/migrate-main.ts',
};

const WORKERS = {
  'parse-worker': 'src/indexer/parse/parse-worker.ts',
  'request-worker': 'src/batch/request-worker.ts',
  'survey-worker': 'src/plan/survey-worker.ts',
  'replay-worker': 'src/eval/replay-worker.ts',
};

/** markdown-it and what it imports, with their licences. `launch` knows their chunk by its name, and defers it. */
const MARKDOWN_IT = {
  'markdown-it': 'LICENSE',
  entities: 'LICENSE',
  'linkify-it': 'LICENSE',
  mdurl: 'LICENSE',
  'punycode.js': 'LICENSE-MIT.txt',
  'uc.micro': 'LICENSE.txt',
};

/** The packages that every command imports. The others stay dependencies. */
const INLINED = {
  commander: 'LICENSE',
  'fastest-levenshtein': 'LICENSE.md',
  porter2: 'LICENSE',
  stopword: 'dist/3rd-party.txt',
  'xxhash-wasm': 'LICENSE.md',
  ...MARKDOWN_IT,
};

const isOfMarkdownIt = (id) => Object.keys(MARKDOWN_IT).some((name) => id.includes(`node_modules${sep}${name}${sep}`));

let loadedAtStart;

/**
 * Gathers what every command loads into two chunks, where the bundler would make dozens. `base` is apart so that a parse
 * worker loads no SQLite. All else is split as the bundler likes, and stays behind its dynamic import.
 */
function startChunkOf(id, graph) {
  if (!loadedAtStart) {
    loadedAtStart = new Set([resolve(PROGRAMS.devcontext)]);
    for (const one of loadedAtStart)
      for (const next of graph.getModuleInfo(one)?.importedIds ?? []) loadedAtStart.add(next);
  }
  const path = relative('.', id).replaceAll(sep, '/');
  if (!loadedAtStart.has(id) || !path.startsWith('src/') || path.startsWith('src/cli/')) return null;
  return /^src\/(?:model|text|system)\//.test(path) ? 'base' : 'core';
}

rmSync('dist', { recursive: true, force: true });
const types = spawnSync('tsc --emitDeclarationOnly', { stdio: 'inherit', shell: true });
if (types.status !== 0) process.exit(types.status ?? 1);

const forNode = {
  platform: 'node',
  // Only the languages that are imported are then bundled.
  resolve: { alias: { stopword: 'stopword/dist/stopword.esm.mjs' } },
  external: (id, importer) => importer !== undefined && !id.startsWith('.') && !isAbsolute(id) && !(id in INLINED),
};

// Two folders below the package, as src/system/build.ts is: `packagePath` counts on it.
const chunks = {
  dir: 'dist/chunks',
  entryFileNames: '[name].cjs',
  format: 'cjs',
  strict: true,
  comments: false,
  // A source that is all ASCII needs no decoding.
  charset: 'ascii',
};

await build({ ...forNode, input: 'src/system/launch.ts', output: chunks });
const { output } = await build({
  ...forNode,
  input: { library: 'src/index.ts', ...PROGRAMS, ...WORKERS },
  transform: { define: { BUILD_STAMP: JSON.stringify(buildStamp()) } },
  plugins: [{ name: 'xxhash', resolveId: (id) => (id === './xxhash.js' ? { id: '#xxhash', external: true } : null) }],
  output: {
    ...chunks,
    chunkFileNames: '[name]-[hash].cjs',
    exports: 'named',
    // Code that runs from bytecode has no `import()`.
    dynamicImportInCjs: false,
    codeSplitting: {
      groups: [
        { name: 'markdown-it', test: isOfMarkdownIt, priority: 1 },
        { name: startChunkOf, debugName: 'start' },
      ],
    },
  },
});

const launching = (name) => `require('../chunks/launch.cjs').launch('${name}')`;
mkdirSync('dist/bin');
writeFileSync('dist/bin/package.json', '{ "type": "commonjs" }\n');
for (const name of Object.keys(PROGRAMS))
  writeFileSync(`dist/bin/${name}.js`, `#!/usr/bin/env node\n${launching(name)};\n`, { mode: 0o755 });
// Piscina waits for a handler that is a promise.
for (const name of Object.keys(WORKERS))
  writeFileSync(`dist/bin/${name}.js`, `module.exports = ${launching(name)}.then((worker) => worker.default);\n`);
const library = output.find(({ fileName }) => fileName === 'library.cjs');
writeFileSync(
  'dist/index.js',
  `import { launch } from './chunks/launch.cjs';\nexport const { ${library.exports.join(', ')} } = await launch('library');\n`,
);

// The report's script and style, which src/report/page.ts puts into each page.
await build({
  input: 'src/report/browser/main.ts',
  platform: 'browser',
  // An import that no browser has, such as one of Node's, is otherwise only a warning.
  onLog: (level, log, handle) => handle(level === 'warn' ? 'error' : level, log),
  output: { file: 'dist/assets/report.js', format: 'iife', minify: true },
});
copyFileSync('src/report/browser/style.css', 'dist/assets/report.css');

const licences = Object.entries(INLINED).map(
  ([name, file]) => `${name}\n\n${readFileSync(`node_modules/${name}/${file}`, 'utf8')}`,
);
writeFileSync('dist/THIRD-PARTY-LICENSES.txt', licences.join('\n\n'));

cacheCode();
