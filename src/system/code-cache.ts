// V8's bytecode for a chunk of the bundle, kept in a file beside it. Only the build writes these files.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { Script } from 'node:vm';

/** V8 checks only its own version and flags, which different builds of Node share. */
const RUNTIME = `${process.version}-${process.platform}-${process.arch}`;

export interface CompiledChunk {
  /** Evaluates to a function of `exports`, `require`, `module`, `__filename` and `__dirname`. */
  script: Script;
  /** Keeps every function that has been compiled so far. */
  saveCache(): void;
}

/** Without a cache that fits, the chunk is compiled from its source. */
export function compileChunk(file: string): CompiledChunk {
  const source = readFileSync(file);
  const cacheFile = `${file}.${RUNTIME}.cache`;
  const script = new Script(`(function (exports, require, module, __filename, __dirname) {${source.toString()}\n})`, {
    filename: file,
    cachedData: bytecodeFor(source, cacheFile),
  });
  return { script, saveCache: () => writeFileSync(cacheFile, Buffer.concat([source, script.createCachedData()])) };
}

/** V8 would accept the bytecode of any source of the same length, so a cache starts with a copy of its source. */
function bytecodeFor(source: Buffer, cacheFile: string): Buffer | undefined {
  try {
    const cache = existsSync(cacheFile) ? readFileSync(cacheFile) : undefined;
    return cache?.subarray(0, source.length).equals(source) ? cache.subarray(source.length) : undefined;
  } catch {
    return undefined;
  }
}
