// Paths here are relative to the repository, with forward slashes; the root is the empty string.

/** The placeholder path of objects from `--issues`, so that a file and a pipe give the same answers. */
export const EXPORT_PATH = '(issues export)';

export function directoryOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** The file name without its last extension. */
export function stemOf(path: string): string {
  const name = baseName(path);
  const dot = name.lastIndexOf('.');
  return dot > 0 ? name.slice(0, dot) : name;
}

export function isWithin(path: string, directory: string): boolean {
  return directory === '' || (path.startsWith(directory) && (path[directory.length] ?? '/') === '/');
}

const BEYOND_ASCII = /[\u0080-\uffff]/;

/** For comparing names: `é` may be one character, as git mostly has it, or two, as macOS may. */
export function composed(name: string): string {
  return BEYOND_ASCII.test(name) ? name.normalize('NFC') : name;
}

/** The name as it stands, then in its other Unicode forms. */
export function spellingsOf(name: string): string[] {
  return BEYOND_ASCII.test(name) ? [...new Set([name, name.normalize('NFC'), name.normalize('NFD')])] : [name];
}

/** A path as the repository spells it, or else as it stands. Each segment may have a form of its own. */
export function asListed(path: string, isFileOrFolder: (path: string) => boolean): string {
  if (spellingsOf(path).length === 1) return path;
  let found = [''];
  for (const segment of path.split('/')) {
    const spellings = spellingsOf(segment);
    found = found.flatMap((above) => spellings.map((one) => (above ? `${above}/${one}` : one))).filter(isFileOrFolder);
  }
  return found[0] ?? path;
}

/** Resolves `.` and `..` against `from`. Null when the result would leave the repository. */
export function joinPath(from: string, path: string): string | null {
  const segments = from === '' ? [] : from.split('/');
  for (const segment of path.split('/')) {
    if (segment === '..') {
      if (segments.pop() === undefined) return null;
    } else if (segment !== '' && segment !== '.') segments.push(segment);
  }
  return segments.join('/');
}

/** Splits `path#L12`, `path:12` or `path#heading` into the path and the line that it points at. */
export function splitLine(reference: string): { path: string; line: number | null } {
  const pointer = /(?:#L|:)(\d{1,9})(?:[-:]L?\d{1,9})?$/.exec(reference);
  if (pointer) return { path: reference.slice(0, pointer.index), line: Number(pointer[1]) };
  return { path: reference.replace(/(?<=\.\w{1,8})#[\w%-]{0,200}$/, ''), line: null };
}
