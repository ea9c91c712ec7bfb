import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';

export const stateOf = (directory: string) => join(directory, '.devcontext');
export const outputOf = (directory: string) => join(stateOf(directory), 'out');

/** Where the baseline keeps its index and output for a checkout: beside it, where no build lists them. */
export const baselineStateOf = (directory: string) => `${directory}.baseline`;

/** The flags that keep a run's index and output in a folder of their own. */
export function keptIn(state: string, command: 'index' | 'batch'): string[] {
  return ['--index', join(state, 'index.sqlite'), ...(command === 'batch' ? ['--out', join(state, 'out')] : [])];
}

export function remove(path: string): void {
  rmSync(path, { recursive: true, force: true });
}

export function git(directory: string, ...args: string[]): void {
  execFileSync('git', ['-c', 'user.name=synthetic', '-c', 'user.email=', '-c', 'gc.auto=0', ...args], {
    cwd: directory,
    stdio: 'ignore',
  });
}

/** The answers, the packs and the manifest. */
export function outputFiles(directory: string): string[] {
  const out = outputOf(directory);
  const inside = (folder: string) =>
    readdirSync(join(out, folder))
      .sort()
      .map((name) => join(out, folder, name));
  return [...inside('answers'), ...inside('packs'), join(out, 'manifest.json')];
}

export function outputDigest(directory: string): string {
  const digest = createHash('sha1');
  for (const file of outputFiles(directory)) digest.update(file.slice(directory.length)).update(readFileSync(file));
  return digest.digest('hex');
}

export function mebibytes(files: string[]): string {
  return `${Math.round(files.reduce((sum, file) => sum + statSync(file).size, 0) / 2 ** 20)} MiB`;
}
