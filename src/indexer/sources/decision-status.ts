// What a decision record says of itself. A paragraph is read as one line, so how it wraps changes nothing.
import { isCode, leafBlocksOf, withoutComments } from '../../text/markdown.js';
import { tableFields } from '../formats/field-table.js';
import type { Item } from '../formats/fields.js';

/** A sentence, or the value of a field. */
export interface Statement extends Item {
  /** False for a line such as `Supersedes: ADR-1` that stands outside the status. */
  isStatus: boolean;
}

/** A phrase such as "superseded by", and the words that name the other records. */
export interface Relation extends Item {
  phrase: string;
  isPartial: boolean;
}

const RELATION = /\b(?:super[sc]eded[ -]by|super[sc]edes|amended[ -]by|amends)(?![a-z])/gi;
const STATUS_LABEL = /^[\s*_]{0,12}status[*_ ]{0,4}:[*_\s]{0,12}/i;
const ANY_LABEL = /^[*_]{0,3}[\p{L}-]{1,20}(?: [\p{L}-]{1,20})? ?[*_]{0,3}:/u;
const USUAL_LABEL =
  /(?<= )(?=[*_]{0,3}(?:status|date|deciders|decision-makers|consulted|informed|authors?|owners?|tags|technical story|related|super[sc]ede[sd](?: by)?|amends|amended by)[*_ ]{0,4}:)/gi;
const SENTENCE_START = /(?<=[.!?][*_]{0,3} )(?=[*_]{0,3}\p{Lu})/gu;

/** One of these before a capital letter ends the status: what follows it stood on a line of its own. */
const USUAL_STATUS =
  /^\W{0,9}(?:accepted|approved|proposed|draft|rejected|deprecated|super[sc]eded|withdrawn)[*_`]{0,3} /i;

/** The `Status:` and `Supersedes …` fields above the first section, and the sentences of a `## Status` section. */
export function statementsIn(body: string, bodyLine: number): Statement[] {
  let section = 'preamble';
  return leafBlocksOf(withoutComments(body)).flatMap((block) => {
    if (isCode(block)) return [];
    const text = block.content.replace(/(?:\s|\\\n|<br ?\/?>)+/g, ' ').trim();
    const line = bodyLine + block.lines[0] - 1;
    // Several lines above a line of dashes are a heading to the parser, but their writer meant a paragraph and a rule.
    if (block.kind === 'heading' && !block.content.includes('\n')) {
      if (/^[*_]{0,3}status[*_:]{0,4}$/i.test(text)) section = 'status';
      else if (block.level > 1 || section === 'status') section = 'other';
      return STATUS_LABEL.test(text) ? statementsOf(text, line, false) : [];
    }
    if (section === 'other') return [];
    const fields = tableFields(block.content.trim().split('\n'));
    if (fields.length === 0) return statementsOf(text, line, section === 'status');
    return fields.flatMap(({ name, value, at }) => statementsOf(`${name}: ${value}`, line + at, false));
  });
}

/** Of one paragraph. */
export function statementsOf(text: string, line: number, isInStatus: boolean): Statement[] {
  const words = withoutSpans(text);
  const isFields = ANY_LABEL.test(words);
  // In prose, a label that follows a word is being talked about.
  const labels = startsOf(words, USUAL_LABEL).filter((at) => isFields || !/\p{Ll}/u.test(words[at - 2] ?? ''));
  const starts = [...new Set([0, ...labels, ...startsOf(words, SENTENCE_START)])].sort((left, right) => left - right);
  let isStatus = isInStatus;
  return starts.flatMap((start, at) => {
    const sentence = text.slice(start, starts[at + 1]);
    const isRelation = /^[\s*_]{0,9}(?:super[sc]ede|amend)/i.test(sentence);
    if (STATUS_LABEL.test(sentence)) isStatus = true;
    else if (isRelation && ANY_LABEL.test(sentence)) return { text: sentence, line, isStatus: false };
    else if (!isInStatus && ANY_LABEL.test(sentence)) isStatus = false;
    const value = sentence.replace(STATUS_LABEL, '');
    // Among fields, "Supersedes ADR-1" needs no colon.
    const isKept = isStatus || isRelation || (isFields && /\b(?:Super[sc]ede|Amend)/.test(sentence));
    return isKept && value.trim() !== '' ? { text: value, line, isStatus } : [];
  });
}

const PASSIVE = /\b(?:is|are|was|were|be|been|not|never)\b(?: \w+ly| now| later| since)?[ *_]{1,4}$/i;
const OWN_SUBJECT =
  /(?:^\W*|[,;(] ?|\b(?:but|and|it|this|(?:this|the) (?:adr|decision|record|one)) )(?:is|was|has (?:since )?been)(?: \w+ly| now| later| since)?[ *_]{1,4}$/i;

/** Leaves out what is said of something else, as in "the wiki page was superseded by ADR-2". */
export function relationsIn({ text, line }: Item): Relation[] {
  const words = withoutSpans(text);
  const phrases = [...words.matchAll(RELATION)];
  return phrases.flatMap(({ 0: phrase, index }, at) => {
    const before = words.slice(Math.max(0, index - 80), index);
    if (PASSIVE.test(before) && !OWN_SUBJECT.test(before)) return [];
    return {
      phrase: phrase.toLowerCase().replace('-', ' '),
      text: text.slice(index + phrase.length, phrases[at + 1]?.index),
      line,
      isPartial: /\b(?:partially|partly|in part)\W{1,4}$/i.test(before),
    };
  });
}

/** The first status that is stated, unless the record also says that it is superseded. */
export function statusOf(statements: Statement[]): string | undefined {
  const stated = statements.filter(({ isStatus }) => isStatus);
  const isSuperseded =
    /^\W{0,9}super[sc]eded(?![ -]by)/i.test(stated[0]?.text ?? '') ||
    statements.some(({ text }) => SUPERSEDED.test(text) && !NO_SUCCESSOR.test(text)) ||
    statements
      .flatMap(relationsIn)
      .some(({ phrase, text, isPartial }) => /^super.* by$/.test(phrase) && !isPartial && NAMES_RECORD.test(text));
  if (isSuperseded) return 'superseded';
  const text = stated
    .map(({ text }) => text.slice(0, startsOf(withoutSpans(text), RELATION)[0]))
    .find((one) => /\p{L}/u.test(one));
  if (text === undefined) return undefined;
  const usual = USUAL_STATUS.exec(text)?.[0];
  const status = usual && /^[*_]{0,3}\p{Lu}/u.test(text.slice(usual.length)) ? usual : text;
  return status.slice(0, 200).replace(/^[\s*_`]+|[\s*_`.,;(]+$/g, '');
}

/** "Superseded pages were removed" is no status. */
const SUPERSEDED = /^\W{0,9}super[sc]eded(?:[ -](?:by|on|in|as of|since)(?![a-z])|[*_ ]{0,4}(?:[^\p{L}*_ ]|$))/iu;
/** A template's field that was left empty. */
const NO_SUCCESSOR =
  /^\W{0,9}super[sc]eded(?:[ -]by|[*_]{0,3}:)[\W_]{0,20}(?:$|(?:n\/a|none|no|nothing|tbd)(?![a-z]))/i;
const NAMES_RECORD = /^[\s*_:#]{0,9}(?:\[|adr[-_ ]?\d|\d)/i;

/** The same length, without the insides of links and code spans: their full stops and phrases are not the sentence's. */
function withoutSpans(text: string): string {
  return text.replace(/\[[^[\]]{0,400}\](?:\([^()]{0,400}\))?|`[^`]{1,400}`/g, (span) => '#'.repeat(span.length));
}

function startsOf(text: string, pattern: RegExp): number[] {
  return Array.from(text.matchAll(pattern), ({ index }) => index);
}
