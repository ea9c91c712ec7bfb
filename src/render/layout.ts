// Arranges the selected entries as a pack has them: in sections, by file, with adjacent parts joined.
import type { SelectedEntry } from '../model/answer.js';
import { groupBy } from '../model/collections.js';
import type { Lines } from '../model/identifier.js';
import type { Definition } from '../model/records.js';
import type { FullFormat } from '../model/request.js';
import type { Piece, Snapshot } from '../model/snapshot.js';
import { FORMATS, type Format, labelOf, languageOf } from './formats.js';
import { enclosingOf, shownSymbols, signatureLine } from './symbols.js';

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

function sectionOf({ tier, kind, discovered_by: [route] }: SelectedEntry): Section {
  if (route?.selector === 'seed' || (tier === 'task' && route?.edge === 'mentions')) return 'Task';
  if (tier === 'governance' || tier === 'decision') return 'Rules and decisions';
  if (tier !== 'source') return 'Related';
  if (kind === 'test') return 'Tests';
  return route?.edge === 'used_by' ? 'Definitions that the code uses' : 'Code';
}

/** One or more adjacent entries, under one heading. */
export interface Block {
  /** Absent for the whole text. */
  lines: Lines | undefined;
  piece: Piece;
  /** The positions of its entries among the selected ones. */
  members: number[];
  /** The definition that it lies within, unless the pack has already shown how that begins. */
  under: Definition | undefined;
  /** The lines between it and the block before. */
  gap: Lines | undefined;
  /** By format, its file's heading or the note on its gap, and then its own heading. Signatures may stand between. */
  above: Record<FullFormat, [string, string]>;
}

export interface LaidOutFile {
  /** Its most relevant entry. */
  first: SelectedEntry;
  /** Most relevant first. */
  entries: SelectedEntry[];
  section: Section;
  language: string;
  blocks: Block[];
}

/** `pieces` are the texts of the entries, in their order. */
export function layOut(snapshot: Snapshot, selected: SelectedEntry[], pieces: Piece[]): LaidOutFile[] {
  const bySection = SECTIONS.map((): LaidOutFile[] => []);
  for (const positions of groupBy(selected.keys(), (at) => pieces[at]!.object.id).values()) {
    const entries = positions.map((at) => selected[at]!);
    let section: number = SECTIONS.length;
    for (const entry of entries) section = Math.min(section, SECTIONS.indexOf(sectionOf(entry)));
    const first = entries[0]!;
    const label = labelOf(first);
    const reason = first.discovered_by[0]?.reason ?? 'It was selected.';
    const blocks = runsOf(snapshot, positions, pieces).map(({ lines, piece, members, under, gap }): Block => {
      const symbols = shownSymbols(members.map((at) => selected[at]!.symbols ?? []));
      const aboveIn = (format: Format): [string, string] => [
        gap ? format.note(`Not shown: lines ${gap[0]}-${gap[1]}.`) : format.file(label, reason),
        (under ? format.note(`Within ${signatureLine(under)}`) : '') +
          format.block(label, lines, symbols, gap ? null : reason),
      ];
      return {
        lines,
        piece,
        members,
        under,
        gap,
        above: { markdown: aboveIn(FORMATS.markdown), xml: aboveIn(FORMATS.xml) },
      };
    });
    bySection[section]!.push({ first, entries, section: SECTIONS[section]!, language: languageOf(label), blocks });
  }
  return ([] as LaidOutFile[]).concat(...bySection);
}

function runsOf(snapshot: Snapshot, positions: number[], pieces: Piece[]): Omit<Block, 'above'>[] {
  positions.sort(
    (left, right) => pieces[left]!.offset - pieces[right]!.offset || pieces[right]!.bytes - pieces[left]!.bytes,
  );
  const runs: Omit<Block, 'above'>[] = [];
  const told: number[] = [];
  for (const at of positions) {
    const piece = pieces[at]!;
    const last = runs.at(-1);
    const end = piece.offset + piece.bytes;
    const lastEnd = last ? last.piece.offset + last.piece.bytes : -1;
    if (last && (piece.offset <= lastEnd || isBlankBefore(snapshot, piece, lastEnd))) {
      last.members.push(at);
      if (end <= lastEnd) continue;
      last.piece = { ...last.piece, bytes: end - last.piece.offset };
      last.lines = [last.lines![0], piece.lines![1]];
      continue;
    }
    const enclosing = enclosingOf(snapshot, piece);
    const begins = enclosing?.lines[0];
    const isShown =
      !begins || told.includes(begins) || runs.some(({ lines }) => lines![0] <= begins && begins <= lines![1]);
    if (!isShown) told.push(begins);
    const gap: Lines | undefined = last && [last.lines![1] + 1, piece.lines![0] - 1];
    runs.push({ lines: piece.lines, piece, members: [at], under: isShown ? undefined : enclosing, gap });
  }
  return runs;
}

/** So few bytes cost less than a heading and a note. */
export const MAX_BLANK_BYTES = 3;

function isBlankBefore(snapshot: Snapshot, piece: Piece, offset: number): boolean {
  const bytes = piece.offset - offset;
  return bytes <= MAX_BLANK_BYTES && /^\n+$/.test(snapshot.text({ ...piece, offset, bytes }).toString());
}
