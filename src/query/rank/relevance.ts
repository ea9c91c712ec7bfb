// Turns chances into the relevance by which `spend` sorts.
import { estimateTokens } from '../../model/answer.js';
import { rounded } from '../../model/order.js';
import type { Piece } from '../../model/snapshot.js';
import { RELEVANCE } from '../../model/vocabulary.js';
import type { FileRow } from './file-rows.js';
import type { Scored } from './model.js';
import type { PartRow } from './part-features.js';
import { type Ranking, rankParts } from './rank.js';

/** Relevance is the logarithm of chance ÷ tokens: the highest at the first of these, and nothing at the second. */
const TOP_DENSITY = 1e-2;
const NO_DENSITY = 1e-8;

/** What a part costs beyond its text. */
const HEADER_TOKENS = 60;

/** What reading the right test is worth, against reading the right code. */
const TEST_WORTH = 0.15;

/** A file's licence and imports are often edited, but tell a reader little. */
const PREAMBLE_WORTH = 0.3;

/** The best part of each of this many tests comes right after the best of as many code files. */
const LEADING_TESTS = 2;

const STEP = 0.001;

export interface RankedPiece {
  piece: Piece;
  relevance: number;
  /** The chance that the work changes this very piece, and that for each of its tokens. */
  chance: number;
  density: number;
  /** Absent for a whole file. */
  part: Scored<PartRow> | undefined;
}

export interface RankedFile {
  file: Scored<FileRow>;
  /** Most relevant first. */
  pieces: RankedPiece[];
}

/** The pieces of the likeliest files and tests. The files' best pieces are in the order of the files' own chances. */
export function rankPieces(
  ranking: Ranking,
  count: { files: number; tests: number },
): { files: RankedFile[]; tests: RankedFile[] } {
  const isPreamble = ({ object, lines }: Piece) =>
    lines?.[0] === 1 && (ranking.search.reach.definitions(object.id)[0]?.lines[0] ?? 0) > lines[1];
  const piecesOf = (file: Scored<FileRow>, worth: number): RankedFile => {
    const parts = rankParts(ranking.search, file.row.id, file.row);
    const pieces = (parts.length > 0 ? parts : [undefined]).map((part) => {
      const piece = part?.row.piece ?? ranking.search.reach.whole(file.row.id);
      const chance = file.chance * (part?.chance ?? 1);
      const density = (worth * chance * (isPreamble(piece) ? PREAMBLE_WORTH : 1)) / tokensOf(piece);
      return { piece, part, chance, density, relevance: relevanceOf(density) };
    });
    return { file, pieces: pieces.sort((left, right) => right.relevance - left.relevance) };
  };
  const files = ranking.files.slice(0, count.files).map((file) => piecesOf(file, 1));
  const tests = ranking.tests.slice(0, count.tests).map((test) => piecesOf(test, TEST_WORTH));
  inFileOrder(files);
  for (const [place, { pieces }] of tests.slice(0, LEADING_TESTS).entries()) {
    const ahead = files[Math.min(place + 1, files.length - 1)]?.pieces[0]?.relevance ?? 0;
    pieces[0]!.relevance = Math.max(pieces[0]!.relevance, rounded(ahead - STEP));
  }
  inFileOrder(tests);
  return { files, tests };
}

export function tokensOf({ bytes }: Piece): number {
  return estimateTokens(bytes) + HEADER_TOKENS;
}

function relevanceOf(density: number): number {
  const grade = Math.log(density / NO_DENSITY) / Math.log(TOP_DENSITY / NO_DENSITY);
  return Math.max(STEP, rounded(RELEVANCE.inferred * Math.min(1, grade)));
}

/** Raises each file's best piece above those of less likely files, which may be smaller, and so denser. */
function inFileOrder(files: RankedFile[]): void {
  let below = 0;
  for (const { pieces } of files.toReversed()) {
    below = rounded(Math.max(pieces[0]!.relevance, below + STEP));
    pieces[0]!.relevance = below;
  }
  let ceiling: number = RELEVANCE.inferred;
  for (const { pieces } of files) {
    for (const piece of pieces) piece.relevance = Math.min(piece.relevance, ceiling);
    ceiling = Math.max(STEP, rounded(pieces[0]!.relevance - STEP));
  }
}
