// Runs the bundle's chunks in place of Node's own loader, which cannot be given bytecode. Every file in dist/bin/, and
// the library's entry, is one call of `launch`.
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import xxhash from 'xxhash-wasm';
import { type CompiledChunk, compileChunk } from './code-cache.js';

/** By the name that the chunks require each other with. */
const modules = new Map<string, { exports: unknown }>();

/** The chunks that have run, for the build to cache. */
export const compiled: CompiledChunk[] = [];

/** Imported by what every command loads, but used by few. Each is loaded when one of its exports is first read. */
const DEFERRED = /^(?:node:child_process$|node:os$|@orama\/stemmers\/|\.\/markdown-it-)/;

const requirePackage = createRequire(__filename);

let hash: ((bytes: Uint8Array) => bigint) | undefined;

/** Runs an entry of the bundle, and gives its exports. */
export async function launch(entry: string): Promise<unknown> {
  const [loaded] = await Promise.allSettled([xxhash()]);
  if (loaded.status === 'fulfilled') hash = loaded.value.h64Raw;
  // What `text/xxhash.ts` exports.
  modules.set('#xxhash', { exports: { loaded } });
  return load(`./${entry}.cjs`);
}

function requireInChunk(name: string): unknown {
  return DEFERRED.test(name) ? new Proxy({}, { get: (_, key) => Reflect.get(load(name) as object, key) }) : load(name);
}

function load(name: string): unknown {
  if (modules.has(name)) return modules.get(name)!.exports;
  if (!name.startsWith('./')) return requirePackage(name);
  const file = join(dirname(__filename), name);
  const chunk = compileChunk(file, hash);
  const module = { exports: {} };
  compiled.push(chunk);
  // Listed before it runs, since chunks may require each other in a circle.
  modules.set(name, module);
  try {
    chunk.script.runInThisContext()(module.exports, requireInChunk, module, file, dirname(file));
  } catch (error) {
    modules.delete(name);
    throw error;
  }
  return module.exports;
}
