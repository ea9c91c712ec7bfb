// The bundle is CommonJS, which cannot wait at the top level, so there `system/launch.ts` stands in for this module.
import xxhash from 'xxhash-wasm';

export const [loaded] = await Promise.allSettled([xxhash()]);
