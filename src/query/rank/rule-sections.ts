// Which sections of a rule matter most: those that share words with the intent, and those that any change must obey.
import { appendTo } from '../../model/collections.js';
import { remembered } from '../../model/remembered.js';
import type { Piece, Snapshot } from '../../model/snapshot.js';
import { sectionsOf } from '../../text/sections.js';
import { Words } from '../../text/words.js';
import type { Term } from '../search/terms.js';
import { RULES } from '../tuning.js';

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
  /** Its distinct words. */
  length: number;
  /** Its grade with no intent to go by. */
  prior: number;
}

const COMMAND = /\b(?:must|never|always|do not|don't|required?|important|critical|avoid|prefer)\b/gi;
const ABOUT_CHANGES = /\b(?:test|style|standard|convention|guideline|rule|lint|commit|build|architecture|structure)/i;

/** With this many, a section counts as all commands. */
const MANY_COMMANDS = 3;

const words = new Words();

/** Best first. The grades depend on the rule and the intent, and not on how many files have a word. */
export function gradedSections(snapshot: Snapshot, id: number, terms: Term[]): GradedSection[] {
  const { sections, byWord } = readRule(snapshot, id);
  const scores = sections.map(() => 0);
  for (const { kind, hash, title, prose } of terms) {
    const holding = kind === 'word' ? byWord.get(hash) : undefined;
    if (!holding) continue;
    const weight = (2 * title + prose) * Math.log(sections.length / holding.length);
    for (const at of holding) scores[at]! += weight / Math.sqrt(sections[at]!.length + 20);
  }
  const best = scores.reduce((most, score) => Math.max(most, score), 0) || 1;
  return sections
    .map(({ piece, lines, prior }, at) => ({ piece, lines, grade: prior + (RULES.section.words * scores[at]!) / best }))
    .sort((left, right) => right.grade - left.grade);
}

export function sectionsOfRule(snapshot: Snapshot, id: number): RuleSection[] {
  return readRule(snapshot, id).sections;
}

/** `byWord` has the positions of the sections that hold each. */
const readRule = remembered((snapshot: Snapshot, id: number) => {
  const sections: ReadSection[] = [];
  const byWord = new Map<number, number[]>();
  const weights = RULES.section;
  for (const { lines, text, heading } of sectionsOf(snapshot.text(snapshot.whole(id)).toString())) {
    const piece = snapshot.range(id, lines);
    if (!piece) continue;
    const { hashes, count } = words.scan(Buffer.from(`${heading}\n${text}`));
    const distinct = new Set(hashes.subarray(0, count));
    for (const word of distinct) appendTo(byWord, word, sections.length);
    const commands = Math.min(1, (text.match(COMMAND)?.length ?? 0) / MANY_COMMANDS);
    const prior =
      weights.commands * commands +
      weights.heading * Number(ABOUT_CHANGES.test(heading)) +
      weights.early / (sections.length + 1);
    sections.push({
      piece,
      lines: text.split('\n').flatMap((line) => line.trim() || []),
      length: distinct.size,
      prior,
    });
  }
  return { sections, byWord };
});
