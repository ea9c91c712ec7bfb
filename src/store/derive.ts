// Rows are the truth. These arrays are worked out from them after a change, for queries to run on.

import { COLLECTIONS, collectionOf, FLAG, type Graph } from '../model/snapshot.js';
import { type Edge, LINKS, linkCode } from '../model/vocabulary.js';
import { type Columns, type PathList, readArrayBytes, writeArrays } from './arrays.js';
import { changesOf } from './commits.js';
import { type Connection, numbersOf } from './sqlite.js';

/** The orders by identifier and by path. They hold for as long as every object keeps its id, identifier and path. */
export function deriveOrders(connection: Connection, size: number): void {
  const uriRank = ranksOf(idsOf(connection, 'SELECT id FROM objects ORDER BY uri'), size);
  const paths = connection.prepare<[], string>('SELECT path FROM objects ORDER BY path').pluck().all();
  const byPath = idsOf(connection, 'SELECT id FROM objects ORDER BY path');
  // The objects of one file go by identifier. SQLite would fetch every row to learn that order.
  for (let first = 0, end = 1; first < paths.length; first = end++) {
    while (paths[end] === paths[first]) end++;
    if (end - first > 1) byPath.subarray(first, end).sort((left, right) => uriRank[left]! - uriRank[right]!);
  }
  writeArrays(connection, { uriRank, pathRank: ranksOf(byPath, size), byPath, ...pathListOf(paths) });
}

/** All the other arrays. The stored orders must be current. */
export function deriveArrays(connection: Connection, columns: Columns): void {
  markLinks(connection, columns.flags);
  markRenamed(connection, columns);
  writeArrays(connection, {
    ...columns,
    totals: totalsOf(columns),
    ...graphOf(connection, columns.flags),
    ...changesOf(connection, columns.tier.length),
  });
}

function idsOf(connection: Connection, sql: string): Uint32Array {
  return new Uint32Array(connection.prepare<[], number>(sql).pluck().all());
}

function ranksOf(order: Uint32Array, size: number): Uint32Array {
  const ranks = new Uint32Array(size);
  for (let rank = 0; rank < order.length; rank++) ranks[order[rank]!] = rank;
  return ranks;
}

function totalsOf(columns: Columns): Float64Array {
  const sizes = COLLECTIONS.map(() => ({ objects: 0, words: 0 }));
  for (let id = 0; id < columns.words.length; id++) {
    const words = columns.words[id]!;
    if (words === 0) continue;
    const size = sizes[COLLECTIONS.indexOf(collectionOf(columns, id))]!;
    size.objects++;
    size.words += words;
  }
  return new Float64Array(sizes.flatMap(({ objects, words }) => [objects, words]));
}

function pathListOf(paths: string[]): PathList {
  const pathBytes = Buffer.from(`${paths.join('\0')}\0`);
  const pathStarts = new Uint32Array(paths.length + 1);
  for (let at = 0, rank = 0; at < pathBytes.length; at++) if (pathBytes[at] === 0) pathStarts[++rank] = at + 1;
  return { pathBytes, pathStarts };
}

function markLinks(connection: Connection, flags: Columns['flags']): void {
  for (let id = 0; id < flags.length; id++) flags[id]! &= ~(FLAG.unresolved | FLAG.superseded);
  const mark = (flag: number, sql: string) => {
    for (const id of idsOf(connection, sql)) flags[id]! |= flag;
  };
  mark(FLAG.unresolved, 'SELECT source FROM refs WHERE target IS NULL AND problem IS NOT NULL');
  mark(
    FLAG.superseded,
    "SELECT iif(reversed, source, target) FROM refs WHERE edge = 'supersedes' AND target IS NOT NULL",
  );
}

const MARKS = 2 ** 12;

/** A mark such as `~2` can change while its file does not, so the low bits of each digest are kept for it. */
function markRenamed(connection: Connection, { flags, digest }: Columns): void {
  for (let id = 0; id < flags.length; id++) {
    flags[id]! &= ~FLAG.renamed;
    digest[id]! -= digest[id]! % MARKS;
  }
  const sql = "SELECT id, uri FROM objects INDEXED BY objects_by_uri WHERE instr(uri, '~') > 0";
  for (const [id, uri] of connection.prepare<[], [number, string]>(sql).raw().all()) {
    flags[id]! |= FLAG.renamed;
    digest[id]! += Number(/~(\d{1,9})$/.exec(uri)?.[1] ?? 0) % MARKS;
  }
}

/** Link codes, heaviest first. */
const LINK_ORDER = [...LINKS.keys()].sort((left, right) => LINKS[right]!.weight - LINKS[left]!.weight);

/** Each neighbour is sorted as one number: the link's place, then a bit for "not open", then the identifier's rank. */
const RANK_BITS = 24;

function graphOf(connection: Connection, flags: Columns['flags']): Graph {
  const uriRank = numbersOf(readArrayBytes(connection, 'uriRank'));
  const edges = connection
    .prepare<[], [number, number, Edge]>(
      'SELECT DISTINCT iif(reversed, target, source), iif(reversed, source, target), edge FROM refs WHERE target != source',
    )
    .raw()
    .all();
  const starts = new Uint32Array(flags.length + 1);
  for (const [source, target] of edges) {
    starts[source + 1]!++;
    starts[target + 1]!++;
  }
  for (let id = 0; id < flags.length; id++) starts[id + 1]! += starts[id]!;
  const cursors = starts.slice();
  // Filled only for the objects that have a link, since no others are looked up.
  const byUri = new Uint32Array(flags.length);
  const keys = new Uint32Array(edges.length * 2);
  const place = (from: number, to: number, link: number) => {
    const group = LINK_ORDER.indexOf(link) * 2 + (flags[to]! & FLAG.open ? 0 : 1);
    keys[cursors[from]!++] = (group << RANK_BITS) | uriRank[to]!;
    byUri[uriRank[to]!] = to;
  };
  for (const [source, target, edge] of edges) {
    place(source, target, linkCode(edge, true));
    place(target, source, linkCode(edge, false));
  }
  for (let id = 0; id < flags.length; id++) {
    if (starts[id + 1]! - starts[id]! > 1) keys.subarray(starts[id], starts[id + 1]).sort();
  }
  return {
    starts,
    neighbours: keys.map((key) => byUri[key & ((1 << RANK_BITS) - 1)]!),
    links: new Uint8Array(keys.map((key) => LINK_ORDER[key >>> (RANK_BITS + 1)]!)),
  };
}
