import { type Dirent, readdirSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import fastGlob from 'fast-glob';
import ignore, { type Ignore } from 'ignore';
import { codeOf, UsageError } from '../../model/errors.js';
import { causeOf, statIfPresent } from '../../system/files.js';
import { IN_STATE_DIRECTORY } from '../../system/place.js';
import { decode } from '../formats/decode.js';
import type { FileReader } from './file-reader.js';

interface IgnoreFile {
  prefix: string;
  rules: Ignore;
}

/** In order of precedence. The second belongs to a checkout that lies inside the tree. */
const IGNORE_FILES = ['.gitignore', '.git/info/exclude'];

const OPTIONS = { dot: true, followSymbolicLinks: false, onlyFiles: false, objectMode: true } as const;

/** `**` matches no name with a line break, and misreads some with a backslash. fast-glob sees these percent-encoded. */
const UNMATCHABLE = /[%\\\n\r\u2028\u2029]/g;

/** Lists a tree as git would. fast-glob walks it, and is shown only the entries that are not ignored. */
export function walk(root: string, reader: FileReader): string[] {
  const cwd = resolve(root);
  /** For each directory that is still to be read, the ignore files above it, nearest first. */
  const inherited = new Map<string, IgnoreFile[]>([['', []]]);
  /** These are listed like files, so that they are reported as left out. */
  const unreadable: string[] = [];

  const readDirectory = (directory: string): Dirent[] => {
    const path = decodeURIComponent(relative(cwd, directory).replaceAll(sep, '/'));
    const prefix = path === '' ? '' : `${path}/`;
    let entries: Dirent[];
    try {
      entries = readdirSync(join(cwd, path), { withFileTypes: true });
    } catch (error) {
      if (path === '') throw error;
      // A name that is not UTF-8 is not found again once it is decoded. Any other that is not found was just deleted.
      if (codeOf(error) !== 'ENOENT' || path.includes('\ufffd')) unreadable.push(path);
      return [];
    }
    const own = IGNORE_FILES.filter((file) => entries.some(({ name }) => name === file.split('/')[0]));
    const ignoreFiles = [...own.flatMap((file) => ignoreFileAt(root, prefix, file, reader)), ...inherited.get(prefix)!];
    return entries.flatMap((entry) => {
      const child = prefix + entry.name + (entry.isDirectory() ? '/' : '');
      if (entry.name === '.git' || IN_STATE_DIRECTORY.test(`/${child}`) || isIgnored(child, ignoreFiles)) return [];
      if (entry.isDirectory()) inherited.set(child, ignoreFiles);
      return Object.assign(entry, { name: entry.name.replace(UNMATCHABLE, encodeURIComponent) });
    });
  };

  const fs = { readdirSync: readDirectory as unknown as fastGlob.FileSystemAdapter['readdirSync'] };
  const files = fastGlob.sync('**', { ...OPTIONS, cwd, fs }).filter(({ dirent }) => !dirent.isDirectory());
  return [...new Set([...files.map(({ path }) => decodeURIComponent(path)), ...unreadable])];
}

function ignoreFileAt(root: string, prefix: string, name: string, reader: FileReader): IgnoreFile[] {
  const file = `${root}/${prefix}${name}`;
  try {
    if (!statIfPresent(file)?.isFile()) return [];
    const text = decode(reader.readAndHold(file).bytes)?.text ?? '';
    return [{ prefix, rules: ignore({ ignorecase: false, allowRelativePaths: true }).add(text) }];
  } catch (error) {
    throw new UsageError(`${file} cannot be read (${causeOf(error)}), so the files that it ignores are unknown.`);
  }
}

/** The nearest ignore file with a matching rule decides. */
function isIgnored(path: string, ignoreFiles: IgnoreFile[]): boolean {
  for (const { prefix, rules } of ignoreFiles) {
    const { ignored, unignored } = rules.test(path.slice(prefix.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}
