// The `definitions` column of `texts`. Tuples keep it small, and so does leaving the name out of the signature.
import type { Definition } from '../model/records.js';

type StoredDefinition = [
  name: string,
  kind: string,
  parent: string | null,
  first: number,
  last: number,
  /** The signature up to the name, or all of one that does not have the name. */
  before: string,
  after?: string,
];

export function encodeDefinitions(definitions: Definition[]): string {
  return JSON.stringify(
    definitions.map(({ name, kind, parent, lines: [first, last], signature }): StoredDefinition => {
      const at = signature.indexOf(name);
      if (at < 0) return [name, kind, parent, first, last, signature];
      return [name, kind, parent, first, last, signature.slice(0, at), signature.slice(at + name.length)];
    }),
  );
}

export function decodeDefinitions(json: string | null): Definition[] {
  const definitions: Definition[] = [];
  for (const row of json === null ? [] : (JSON.parse(json) as StoredDefinition[])) {
    const signature = row[6] === undefined ? row[5] : row[5] + row[0] + row[6];
    definitions.push({ name: row[0], kind: row[1], parent: row[2], lines: [row[3], row[4]], signature });
  }
  return definitions;
}
