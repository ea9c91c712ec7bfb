import type { Connection } from './sqlite.js';

export interface StoredFile {
  stamp: number;
  hash: string | null;
  leftOut: string | null;
}

/** Every file's stamp by path: all that a refresh needs to know about the files that did not change. */
export function readStamps(connection: Connection): Map<string, number> {
  const column = <Value>(name: string) =>
    connection.prepare<[], Value>(`SELECT ${name} FROM files ORDER BY path`).pluck().all();
  const paths = column<string>('path');
  const stamps = column<number>('stamp');
  const byPath = new Map<string, number>();
  for (let at = 0; at < paths.length; at++) byPath.set(paths[at]!, stamps[at]!);
  return byPath;
}

export function storedFileReader(connection: Connection): (path: string) => StoredFile | undefined {
  const read = connection.prepare<[string], StoredFile>(
    'SELECT stamp, hash, left_out AS leftOut FROM files WHERE path = ?',
  );
  return (path) => read.get(path);
}
