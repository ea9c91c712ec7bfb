// Arranges the selected entries as a pack has them: in sections, by file, with adjacent parts joined.
import type { Discovery, SelectedEntry } from '../model/answer.js';
import { groupBy } from '../model/collections.js';
import type { Lines } from '../model/identifier.js';
import type { Definition } from '../model/records.js';
import type { Objects, Piece } from '../model/snapshot.js';
import type { Tier } from '../model/vocabulary.js';
import { enclosingOf } from './symbols.js';

/** In the pack's order. The briefing stands after the first. */
export const SECTIONS = [
  'Task',
  'Rules and decisions',
  'Code',
  'Definitions that the code uses',
  'Tests',
  'Related',
] as const;
export type Section = (typeof SECTIONS)[number];

export function sectionOf(
  { tier, kind }: { tier: Tier; kind: string },
  route: Pick<Discovery, 'selector' | 'edge'> | undefined,
): Section {
  if (route?.selector === 'seed') return 'Task';
  if (tier === 'governance' || tier === 'decision') return 'Rules and decisions';
  if (tier !== 'source') return 'Related';
  if (kind === 'test') return 'Tests';
  return route?.edge === 'used_by' ? 'Definitions that the code uses' : 'Code';
}

export interface Joined {
  /** Absent for the whole text. */
  lines: Lines | undefined;
  piece: Piece;
  /** Of each entry that was joined into it. */
  symbols: string[][];
  /** The definition that it lies within, unless the pack has already shown how that begins. */
  under: Definition | undefined;
  /** The lines between it and the block before. */
  gap: Lines | undefined;
}

export interface LaidOutFile {
  /** Its most relevant entry. */
  first: SelectedEntry;
  /** Most relevant first. */
  entries: SelectedEntry[];
  section: Section;
  blocks: Joined[];
}

/** `pieces` are the texts of the entries, in their order. */
export function layOut(objects: Objects, selected: SelectedEntry[], pieces: Piece[]): LaidOutFile[] {
  const files = [...groupBy(selected.keys(), (at) => pieces[at]!.object.id).values()].map((positions) => {
    const entries = positions.map((at) => selected[at]!);
    const own = positions.map((at) => ({ piece: pieces[at]!, symbols: selected[at]!.symbols ?? [] }));
    const sections = entries.map((entry) => SECTIONS.indexOf(sectionOf(entry, entry.discovered_by[0])));
    const section = SECTIONS[sections.reduce((first, one) => Math.min(first, one))]!;
    return { first: entries[0]!, entries, section, blocks: blocksOf(objects, own) };
  });
  return files.sort((left, right) => SECTIONS.indexOf(left.section) - SECTIONS.indexOf(right.section));
}

function blocksOf(objects: Objects, pieces: { piece: Piece; symbols: string[] }[]): Joined[] {
  pieces.sort((left, right) => left.piece.offset - right.piece.offset || right.piece.bytes - left.piece.bytes);

  const blocks: Joined[] = [];
  const told = new Set<number>();
  for (const { piece, symbols } of pieces) {
    const last = blocks.at(-1);
    const end = piece.offset + piece.bytes;
    const lastEnd = last ? last.piece.offset + last.piece.bytes : -1;
    if (last && (piece.offset <= lastEnd || isBlankBefore(objects, piece, lastEnd))) {
      if (end <= lastEnd) continue;
      last.piece = { ...last.piece, bytes: end - last.piece.offset };
      last.lines = [last.lines![0], piece.lines![1]];
      last.symbols.push(symbols);
      continue;
    }
    const enclosing = enclosingOf(objects, piece);
    const begins = enclosing?.lines[0] ?? 0;
    const isShown = told.has(begins) || blocks.some(({ lines }) => lines![0] <= begins && begins <= lines![1]);
    told.add(begins);
    const gap: Lines | undefined = last && [last.lines![1] + 1, piece.lines![0] - 1];
    blocks.push({ lines: piece.lines, piece, symbols: [symbols], under: isShown ? undefined : enclosing, gap });
  }
  return blocks;
}

/** So few bytes cost less than the heading and the note that the piece has paid for and no longer needs. */
const MAX_BLANK_BYTES = 3;

function isBlankBefore(objects: Objects, piece: Piece, offset: number): boolean {
  const bytes = piece.offset - offset;
  return bytes <= MAX_BLANK_BYTES && /^\n+$/.test(objects.text({ ...piece, offset, bytes }).toString());
}

export const underNote = (signatureLine: string) => `Within ${signatureLine}`;
export const gapNote = ([first, last]: Lines) => `Not shown: lines ${first}-${last}.`;
