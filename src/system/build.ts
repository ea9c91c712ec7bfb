import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** A file that ships with the package. */
export function packagePath(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

const build = JSON.parse(readFileSync(packagePath('dist/build.json'), 'utf8')) as { version: string; digest: string };

export const VERSION = build.version;

/** Differs between any two builds of different code. Everything cached depends on it. */
export const BUILD_ID = `${build.version}+${build.digest}`;
