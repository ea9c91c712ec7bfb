// The `cuts` and `definitions` columns of `objects`. Tuples keep them small.
import type { Definition, PartRecord } from '../model/records.js';

type StoredPart = [first: number, last: number, bytes: number, hash: string];
type StoredDefinition = [
  name: string,
  kind: string,
  parent: string | null,
  first: number,
  last: number,
  signature: string,
];

export function encodeParts(parts: PartRecord[]): string {
  return JSON.stringify(parts.map(({ lines, bytes, hash }): StoredPart => [lines[0], lines[1], bytes, hash]));
}

export function decodeParts(json: string | null): PartRecord[] {
  if (json === null) return [];
  return (JSON.parse(json) as StoredPart[]).map((row) => ({ lines: [row[0], row[1]], bytes: row[2], hash: row[3] }));
}

export function encodeDefinitions(definitions: Definition[]): string {
  return JSON.stringify(
    definitions.map(
      ({ name, kind, parent, lines, signature }): StoredDefinition => [
        name,
        kind,
        parent,
        lines[0],
        lines[1],
        signature,
      ],
    ),
  );
}

export function decodeDefinitions(json: string | null): Definition[] {
  if (json === null) return [];
  return (JSON.parse(json) as StoredDefinition[]).map((row) => ({
    name: row[0],
    kind: row[1],
    parent: row[2],
    lines: [row[3], row[4]],
    signature: row[5],
  }));
}
