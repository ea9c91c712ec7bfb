// Which sections of a rule matter most: those that share words with the intent, and those that any change must obey.
import type { IndexedObject, Objects, Piece } from '../../model/snapshot.js';
import { sectionsOf } from '../../text/sections.js';
import { Words } from '../../text/words.js';
import type { QueryTerm } from '../retrieve/terms.js';

export interface RuleSection {
  piece: Piece;
  /** Those that are not blank, trimmed. */
  lines: string[];
}

export interface GradedSection extends RuleSection {
  /** From 0 to 1. */
  grade: number;
}

interface ReadSection extends RuleSection {
  words: Set<number>;
  /** Its grade with no intent to go by. */
  prior: number;
}

const COMMAND = /\b(?:must|never|always|do not|don't|required?|important|critical|avoid|prefer)\b/gi;
const ABOUT_CHANGES = /\b(?:test|style|standard|convention|guideline|rule|lint|commit|build|architecture|structure)/i;

/** These add up to 1. */
const WEIGHT = { words: 0.45, commands: 0.2, heading: 0.25, early: 0.1 };

/** With this many, a section counts as all commands. */
const MANY_COMMANDS = 3;

const words = new Words();
const known = new WeakMap<IndexedObject, ReadSection[]>();

/** Best first. The grades depend on the rule and the intent, and not on how many files have a word. */
export function gradedSections(reach: Objects, object: IndexedObject, terms: QueryTerm[]): GradedSection[] {
  const sections = sectionsOfRule(reach, object);
  const scores = sections.map(() => 0);
  for (const { kind, hash, title, prose } of terms) {
    if (kind !== 'word') continue;
    const holders: number[] = [];
    for (let at = 0; at < sections.length; at++) if (sections[at]!.words.has(hash)) holders.push(at);
    const idf = Math.log(sections.length / holders.length);
    for (const at of holders) scores[at]! += ((2 * title + prose) * idf) / Math.sqrt(sections[at]!.words.size + 20);
  }
  const best = scores.reduce((most, score) => Math.max(most, score), 0) || 1;
  return sections
    .map(({ piece, lines, prior }, at) => ({ piece, lines, grade: prior + (WEIGHT.words * scores[at]!) / best }))
    .sort((left, right) => right.grade - left.grade);
}

export function sectionsOfRule(reach: Objects, object: IndexedObject): ReadSection[] {
  if (!known.has(object)) known.set(object, readSections(reach, object));
  return known.get(object)!;
}

function readSections(reach: Objects, object: IndexedObject): ReadSection[] {
  const markdown = reach.text(reach.whole(object.id)).toString();
  return sectionsOf(markdown).flatMap(({ lines, text, heading }, at) => {
    const piece = reach.range(object.id, lines);
    if (!piece) return [];
    const { hashes, count } = words.scan(Buffer.from(`${heading}\n${text}`));
    const commands = Math.min(1, (text.match(COMMAND)?.length ?? 0) / MANY_COMMANDS);
    const prior =
      WEIGHT.commands * commands + WEIGHT.heading * Number(ABOUT_CHANGES.test(heading)) + WEIGHT.early / (at + 1);
    const said = text.split('\n').flatMap((line) => line.trim() || []);
    return { piece, lines: said, words: new Set(hashes.subarray(0, count)), prior };
  });
}
