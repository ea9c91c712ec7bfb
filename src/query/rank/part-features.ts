// The features of a part, among the parts of its file. `weights.json` has a weight for each name.
import { FIELD } from '../../text/terms.js';
import { mentioned } from './file-features.js';
import { type Feature, matching, relative } from './model.js';
import { fieldsOf, PART, type Parts } from './parts.js';

const [WORDS, DEFINES, WITHIN, LITERAL] = [
  fieldsOf(FIELD.body, FIELD.symbol),
  fieldsOf(FIELD.defines),
  fieldsOf(FIELD.within),
  fieldsOf(FIELD.literal),
];

const words = (parts: Parts, part: number) => matching({ kind: 'words', terms: parts.spellingsIn(part, WORDS) });
const defines = (parts: Parts, part: number) =>
  matching({ kind: 'defines', terms: parts.spellingsIn(part, DEFINES) }, 'defines');
const within = (parts: Parts, part: number) =>
  matching({ kind: 'within', terms: parts.spellingsIn(part, WITHIN).slice(0, 1) }, 'within');
const literal = (parts: Parts, part: number) =>
  matching({ kind: 'literal', terms: parts.spellingsIn(part, LITERAL).slice(0, 1) }, 'literal');
const named = ({ mention }: Parts) => mentioned(mention!);

/** A report's line numbers are those of the reporter's version, so a line nearby counts too. */
const NEARBY_LINES = 40;

function nearness({ mention, index }: Parts, part: number): number {
  if (!mention) return 0;
  const distanceOf = (line: number) => Math.max(0, index.firstLine(part) - line, line - index.lastLine(part));
  return mention.lines.reduce((best, line) => Math.max(best, NEARBY_LINES / (NEARBY_LINES + distanceOf(line))), 0);
}

export const PART_FEATURES: Feature<Parts>[] = [
  relative('distinct_words', (parts, part) => parts.sum(part, PART.distinct), words),
  relative('symbol_words', (parts, part) => parts.sum(part, PART.symbol), words),
  relative('enclosing_words', (parts, part) => parts.sum(part, PART.withinWords)),
  { name: 'rank', value: ({ ranks }, part) => Math.log(ranks[part]!) / 2 },
  relative('neighbours', (parts, part) =>
    Math.max(
      part > 0 ? parts.sum(part - 1, PART.words) : 0,
      part + 1 < parts.count ? parts.sum(part + 1, PART.words) : 0,
    ),
  ),
  { name: 'defines_name', value: (parts, part) => parts.sum(part, PART.definesName), reason: defines },
  { name: 'within_name', value: (parts, part) => parts.sum(part, PART.withinName), reason: within },
  {
    name: 'literal',
    value: (parts, part) => parts.sum(part, PART.literal) / (parts.sum(part, PART.literal) + 2),
    reason: literal,
  },
  { name: 'holds_line', value: (parts, part) => Number(nearness(parts, part) === 1), reason: named },
  {
    name: 'near_line',
    value: (parts, part) => (nearness(parts, part) >= 0.5 ? nearness(parts, part) : 0),
    reason: named,
  },
  { name: 'frame_function', value: (parts, part) => parts.sum(part, PART.frame), reason: named },
  { name: 'first', value: (_, part) => Number(part === 0) },
  { name: 'last', value: ({ count }, part) => Number(part === count - 1) },
  { name: 'lines', value: ({ index }, part) => Math.log(1 + index.lastLine(part) - index.firstLine(part)) / 2 },
];
