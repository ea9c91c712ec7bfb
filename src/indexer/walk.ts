import { join } from 'node:path';
import fastGlob from 'fast-glob';
import ignore, { type Ignore } from 'ignore';
import { STATE_DIRECTORY } from '../system/place.js';
import type { FileReader } from './file-reader.js';
import { decode } from './reading/decode.js';

interface IgnoreFile {
  prefix: string;
  rules: Ignore;
}

const OPTIONS = { dot: true, followSymbolicLinks: false, onlyFiles: false, objectMode: true, deep: 1 } as const;

/** Lists a tree as git would, one directory at a time, so that an ignored directory is never entered. */
export function walk(root: string, reader: FileReader): string[] {
  const paths: string[] = [];
  const visit = (prefix: string, inherited: IgnoreFile[]) => {
    let entries: fastGlob.Entry[];
    let ignoreFiles = inherited;
    try {
      entries = fastGlob.sync('*', { ...OPTIONS, cwd: join(root, prefix) });
      if (entries.some(({ name, dirent }) => name === '.gitignore' && dirent.isFile())) {
        const text = decode(reader.readAndHold(`${root}/${prefix}.gitignore`).bytes)?.text ?? '';
        ignoreFiles = [
          { prefix, rules: ignore({ ignorecase: false, allowRelativePaths: true }).add(text) },
          ...inherited,
        ];
      }
    } catch (error) {
      if (prefix === '') throw error;
      // Listed as it is, so that it is reported as left out.
      paths.push(prefix.slice(0, -1));
      return;
    }
    for (const { name, dirent } of entries) {
      const path = prefix + name + (dirent.isDirectory() ? '/' : '');
      if (name === '.git' || name === STATE_DIRECTORY || isIgnored(path, ignoreFiles)) continue;
      if (dirent.isDirectory()) visit(path, ignoreFiles);
      else paths.push(path);
    }
  };
  visit('', []);
  return paths;
}

/** The nearest file that has a say decides. */
function isIgnored(path: string, ignoreFiles: IgnoreFile[]): boolean {
  for (const { prefix, rules } of ignoreFiles) {
    const { ignored, unignored } = rules.test(path.slice(prefix.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}
