// The intent as weighted terms.

import type { Digest } from '../../model/digest.js';
import { descendingOrder } from '../../model/order.js';
import { COLLECTIONS, type Collection, type WholeIndex, type WordPostings } from '../../model/snapshot.js';
import { coarse, idf } from '../../text/statistics.js';
import { Tally } from '../../text/tally.js';
import { FIELD, hashOfPhrase, placeOf } from '../../text/terms.js';
import { hashOfName, hashOfPair } from '../../text/word-hash.js';
import { Words } from '../../text/words.js';
import { ENGLISH_STOP_WORDS, type Language, languageOf } from '../intent/language.js';
import type { Intent } from '../intent/read.js';
import { ZONES, type Zone } from '../intent/zones.js';
import { QUERY } from '../tuning.js';

/** Its weight in each zone of the intent, and in the whole. */
export interface Term extends Record<Zone | 'weight', number> {
  /**
   * A `word` is stemmed. A `compound` is words in a row that are one identifier in the code, and a `phrase` is three
   * words that a string literal has. A `name` is an identifier that something defines, and a `plain_name` is one that the
   * intent may mean as an ordinary word.
   */
  kind: 'word' | 'compound' | 'phrase' | 'name' | 'plain_name';
  hash: number;
  /** The field in which its kind is counted. */
  field: number;
  spelling: string;
  /** Undefined for a word that nothing holds. */
  postings: WordPostings | undefined;
}

/** How many objects of a collection hold it, coarsely. */
export function documentFrequency(term: Term, collection: Collection, field = term.field): number {
  const count = term.postings?.count(placeOf(field, collection)) ?? 0;
  return count && coarse(count);
}

/** Whether the path of any code file has it. */
export function isInCodePath(term: Term): boolean {
  return documentFrequency(term, 'code', FIELD.name) + documentFrequency(term, 'code', FIELD.directory) > 0;
}

export function addTerm(digest: Digest, term: Term): void {
  // Kinds that share a field have names of different lengths.
  digest
    .text(term.spelling)
    .number(term.hash + term.field)
    .word(term.kind.length);
  digest
    .number(term.title)
    .number(term.prose)
    .number(term.code)
    .word(Number(isInCodePath(term)));
  for (const collection of COLLECTIONS) digest.word(documentFrequency(term, collection));
}

const IDENTIFIER = /[A-Za-z_$][\w$]+/g;
const words = new Words();

/** Only a word with one of these stems need be spelt out to tell whether it is a stop word. */
const STOP_STEMS = new Tally();
for (const word of ENGLISH_STOP_WORDS) STOP_STEMS.add(words.scan(Buffer.from(word)).hashes[0]!);

/** Numbers the hashes that one intent has. */
const seen = new Tally();

/** Heaviest first. */
export function termsOf(snapshot: WholeIndex, intent: Intent): Term[] {
  const byNumber: (Term | null)[] = [];
  seen.clear();
  const find: Find = (kind, hash, field) => {
    const number = seen.add(hash + field);
    if (number === byNumber.length) byNumber.push(termOf(snapshot, kind, hash, field));
    return byNumber[number]!;
  };
  const language = languageOf(`${intent.title}\n${intent.prose}`);
  for (const zone of ZONES) {
    const text = language && zone !== 'code' ? inKnownForms(snapshot, intent[zone], language) : intent[zone];
    countWords(text, zone, find);
    countNames(text, zone, find);
  }
  const terms = byNumber.filter((term): term is Term => term !== null && term.spelling !== '');
  return descendingOrder(terms.map((term) => weigh(snapshot, term)))
    .slice(0, QUERY.mostTerms)
    .map((at) => terms[at]!);
}

/** A word that stands alone, outside any code span, path or identifier. */
let plainWord: RegExp | undefined;

/** The text without its stop words, and with each word in every form that the repository has. */
function inKnownForms(snapshot: WholeIndex, text: string, language: Language): string {
  const hashOf = (word: string) => words.scan(Buffer.from(word)).hashes[0]!;
  const isKnown = (word: string) => word.length > 2 && snapshot.postingsOf(hashOf(word)) !== undefined;
  const rewritten = new Map<string, string>();
  plainWord ??= /\x60[^\x60\n]*\x60|(?<![\p{L}\w./-])(\p{L}\p{Ll}{1,30})(?![\p{L}\w(/-]|\.\w)/gu;
  return text.replace(plainWord, (typed, word: string | undefined) => {
    if (!word) return typed;
    if (language.stopWords.has(word.toLowerCase())) return ',';
    if (!rewritten.has(word)) {
      const others = language.formsOf(word.toLowerCase(), isKnown);
      const forms = others.length === 0 || isKnown(word) ? [...others, word] : others;
      rewritten.set(word, [...new Map(forms.map((form) => [hashOf(form), form])).values()].join(', '));
    }
    return rewritten.get(word)!;
  });
}

/** Null if no code or test has it, unless it is a word, which prose or data may have. */
function termOf(snapshot: WholeIndex, kind: Term['kind'], hash: number, field: number): Term | null {
  const postings = snapshot.postingsOf(hash);
  const isInCode = postings && postings.count(placeOf(field, 'code')) + postings.count(placeOf(field, 'test')) > 0;
  if (kind !== 'word' && !isInCode) return null;
  return { kind, hash, field, spelling: '', postings, title: 0, prose: 0, code: 0, weight: 0 };
}

type Find = (kind: Term['kind'], hash: number, field: number) => Term | null;

function count(term: Term, zone: Zone): void {
  if (zone === 'prose') term.prose++;
  else if (zone === 'code') term.code++;
  else term.title++;
}

function countWords(text: string, zone: Zone, find: Find): void {
  const { hashes, starts, ends } = words.scan(Buffer.from(text));
  const countRun = (kind: Term['kind'], hash: number, first: number, last: number) => {
    const term = find(kind, hash, kind === 'phrase' ? FIELD.literal : FIELD.body);
    if (!term) return;
    count(term, zone);
    if (term.spelling !== '') return;
    term.spelling = words.spelling(first);
    for (let at = first + 1; at <= last; at++) term.spelling += ` ${words.spelling(at)}`;
  };
  let identifier = 0;
  let first = 0;
  let wasStop = false;
  for (let at = 0; at < words.count; at++) {
    const hash = hashes[at]!;
    // The spelling decides, or "willing" would be lost with "will".
    const isStop = STOP_STEMS.numberOf(hash) >= 0 && ENGLISH_STOP_WORDS.has(words.spelling(at));
    if (!isStop) countRun('word', hash, at, at);
    const continues = words.continues(at);
    if (continues || (at > 0 && starts[at]! - ends[at - 1]! <= 1 && !isStop && !wasStop))
      countRun('compound', hashOfPair(hashes[at - 1]!, hash), at - 1, at);
    identifier = continues ? hashOfPair(identifier, hash) : hash;
    if (!continues) first = at;
    if (at - first >= 2 && (at + 1 === words.count || !words.continues(at + 1)))
      countRun('compound', identifier, first, at);
    if (at >= 2) countRun('phrase', hashOfPhrase(hashes, at), at - 2, at);
    wasStop = isStop;
  }
}

function countNames(text: string, zone: Zone, find: Find): void {
  for (const { 0: name, index } of text.matchAll(IDENTIFIER)) {
    // Most words are the name of nothing, so how one is written is looked at only after that is known.
    const term = find('plain_name', hashOfName(name), FIELD.defines);
    if (!term) continue;
    const before = text.slice(Math.max(0, index - 2), index);
    const after = text.slice(index + name.length, index + name.length + 2);
    const looksLikeCode =
      /_|[a-z][A-Z]|^[A-Z]{2,}[a-z]{2}/.test(name) || /[`.:]$/.test(before) || /^(?:[`(]|\.\w|::)/.test(after);
    const isCapitalised = /^[A-Z][a-z]/.test(name) && /[a-z,] $/.test(before);
    if (!looksLikeCode && !isCapitalised && ENGLISH_STOP_WORDS.has(name.toLowerCase())) continue;
    count(term, zone);
    if (looksLikeCode || (isCapitalised && zone !== 'code')) term.kind = 'name';
    term.spelling ||= name;
  }
}

/** Turns the counts into weights, and gives the whole one. */
function weigh(snapshot: WholeIndex, term: Term): number {
  const factor =
    term.kind === 'compound' ? QUERY.compoundWeight : term.kind === 'word' ? tellingnessOf(snapshot, term) : 1;
  const { title, prose, code } = QUERY.zones;
  const saturated = (times: number, { saturation }: typeof title) =>
    (factor * times * (saturation + 1)) / (times + saturation);
  term.title = saturated(term.title, title);
  term.prose = saturated(term.prose, prose);
  term.code = saturated(term.code, code);
  term.weight = title.weight * term.title + prose.weight * term.prose + code.weight * term.code;
  return term.weight;
}

/** A word that is common in the repository's prose, as a template's words are, says less. */
function tellingnessOf(snapshot: WholeIndex, term: Term): number {
  // Twenty unseen texts are assumed, so that a repository with little prose discounts little.
  const texts = snapshot.collections.prose.objects + 20;
  return Math.sqrt(idf(documentFrequency(term, 'prose'), texts) / idf(0, texts));
}
