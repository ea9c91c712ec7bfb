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

type Hash = (bytes: Uint8Array) => bigint;

const SEAL_BYTES = 16;

/** Without a cache that fits, or without a `hash` to check one, the chunk is compiled from its source. */
export function compileChunk(file: string, hash: Hash | undefined): CompiledChunk {
  const source = readFileSync(file);
  const cacheFile = `${file}.${RUNTIME}.cache`;
  // V8 would accept the bytecode of any source of the same length, and crash on bytecode that is damaged.
  const sealOf = (bytecode: Buffer) => Buffer.from(BigUint64Array.of(hash!(source), hash!(bytecode)).buffer);
  const cache = hash && bytesOf(cacheFile);
  const bytecode = cache?.subarray(SEAL_BYTES);
  const script = new Script(`(function (exports, require, module, __filename, __dirname) {${source.toString()}\n})`, {
    filename: file,
    cachedData: bytecode && sealOf(bytecode).equals(cache!.subarray(0, SEAL_BYTES)) ? bytecode : undefined,
  });
  return {
    script,
    saveCache() {
      const made = script.createCachedData();
      writeFileSync(cacheFile, Buffer.concat([sealOf(made), made]));
    },
  };
}

function bytesOf(cacheFile: string): Buffer | undefined {
  try {
    return existsSync(cacheFile) ? readFileSync(cacheFile) : undefined;
  } catch {
    return undefined;
  }
}
