// The intent as weighted terms.
import { descending } from '../../model/order.js';
import { COLLECTIONS, type Collection, type PostingList, type Snapshot } from '../../model/snapshot.js';
import { coarse, idf } from '../../text/statistics.js';
import { Tally } from '../../text/tally.js';
import { FIELD, hashOfPhrase, placeOf } from '../../text/terms.js';
import { hashOfName, hashOfPair } from '../../text/word-hash.js';
import { Words } from '../../text/words.js';
import type { Intent } from '../intent/read.js';
import { ZONES, type Zone } from '../intent/zones.js';

/** Its weight in each zone of the intent, and in the whole. */
export interface QueryTerm extends Record<Zone | 'weight', number> {
  /**
   * A `word` is stemmed. A `compound` is words in a row that are one identifier in the code, and a `phrase` is three
   * words that a string literal has. A `name` is an identifier that something defines, and a `plain_name` is one that the
   * intent may mean as an ordinary word.
   */
  kind: 'word' | 'compound' | 'phrase' | 'name' | 'plain_name';
  hash: number;
  spelling: string;
  /** How many objects hold it, coarsely: in each of `COLLECTIONS`, and in all but prose together. */
  holders: number[];
  sourceHolders: number;
  /** Whether the path of some code has it. */
  isInPath: boolean;
}

export interface Sought {
  term: QueryTerm;
  /** In every field and collection. */
  lists: PostingList[];
}

/** The field in which each kind of term is counted. */
const COUNTED: Record<QueryTerm['kind'], number> = {
  word: FIELD.body,
  compound: FIELD.body,
  phrase: FIELD.literal,
  name: FIELD.defines,
  plain_name: FIELD.defines,
};

/** What the whole intent makes of each zone, and the count at which repeats in that zone give half of all they can. */
const ZONE = {
  title: { weight: 2, saturation: 0.5 },
  prose: { weight: 1, saturation: 3 },
  code: { weight: 0.7, saturation: 0.7 },
};
const COMPOUND_WEIGHT = 0.7;

/** The heaviest terms are kept. */
const MAX_TERMS = 600;

/** In code these are rare, which would make them look telling. */
const STOP_WORDS = new Set(
  `an the and or but if then than so of to in on at by as is are was were be been being it its this that these those there
   their they we our you your he she do does did can could should would will may might must not no with without from into
   for when while which who what how why also only just very have has had me my am some any such here like`.split(
    /\s+/,
  ),
);

const IDENTIFIER = /[A-Za-z_$][\w$]+/g;
const words = new Words();

/** Only a word with one of these stems need be spelt out to tell whether it is a stop word. */
const STOP_STEMS = new Tally();
for (const word of STOP_WORDS) STOP_STEMS.add(words.scan(Buffer.from(word)).hashes[0]!);

/** Numbers the hashes that one intent has. */
const seen = new Tally();

/** Heaviest first. */
export function termsOf(snapshot: Snapshot, intent: Intent): Sought[] {
  const byNumber: (Sought | null)[] = [];
  seen.clear();
  const count: Count = (zone, kind, hash) => {
    const number = seen.add(hash + COUNTED[kind]);
    if (number === byNumber.length) byNumber.push(soughtOf(snapshot, kind, hash));
    const term = byNumber[number]?.term;
    if (!term) return undefined;
    term[zone]++;
    if (kind === 'name') term.kind = kind;
    return term.spelling === '' ? term : undefined;
  };
  for (const zone of ZONES) {
    countWords(intent[zone], zone, count);
    countNames(intent[zone], zone, count);
  }
  const sought = byNumber.filter((one) => one !== null);
  for (const { term } of sought) weigh(snapshot, term);
  return sought.sort((left, right) => descending(left.term.weight, right.term.weight)).slice(0, MAX_TERMS);
}

export function listAt(lists: PostingList[], place: number): PostingList | undefined {
  for (let at = 0; at < lists.length; at++) if (lists[at]!.place === place) return lists[at];
  return undefined;
}

/** Null if no code or test has it, unless it is a word, which prose or data may have. */
function soughtOf(snapshot: Snapshot, kind: QueryTerm['kind'], hash: number): Sought | null {
  const lists = snapshot.postingsOf(hash);
  const field = COUNTED[kind];
  const inCode = countOf(lists, field, 'code') + countOf(lists, field, 'test');
  if (kind !== 'word' && inCode === 0) return null;
  const term = {
    kind,
    hash,
    spelling: '',
    title: 0,
    prose: 0,
    code: 0,
    weight: 0,
    holders: COLLECTIONS.map((collection) => roughly(countOf(lists, field, collection))),
    sourceHolders: roughly(inCode + countOf(lists, field, 'data')),
    isInPath: countOf(lists, FIELD.name, 'code') + countOf(lists, FIELD.directory, 'code') > 0,
  };
  return { term, lists };
}

function countOf(lists: PostingList[], field: number, collection: Collection): number {
  const list = listAt(lists, placeOf(field, collection));
  return list ? list.end - list.start : 0;
}

const roughly = (count: number) => count && coarse(count);

/** Gives the term if it is new, for the caller to spell. */
type Count = (zone: Zone, kind: QueryTerm['kind'], hash: number) => QueryTerm | undefined;

function countWords(text: string, zone: Zone, count: Count): void {
  const { hashes, starts, ends } = words.scan(Buffer.from(text));
  const countRun = (kind: QueryTerm['kind'], hash: number, first: number, last: number) => {
    const term = count(zone, kind, hash);
    if (!term) return;
    term.spelling = words.spelling(first);
    for (let at = first + 1; at <= last; at++) term.spelling += ` ${words.spelling(at)}`;
  };
  let identifier = 0;
  let first = 0;
  let wasStop = false;
  for (let at = 0; at < words.count; at++) {
    const hash = hashes[at]!;
    // The spelling decides, or "willing" would be lost with "will".
    const isStop = STOP_STEMS.numberOf(hash) >= 0 && STOP_WORDS.has(words.spelling(at));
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

function countNames(text: string, zone: Zone, count: Count): void {
  for (const { 0: name, index } of text.matchAll(IDENTIFIER)) {
    const before = text.slice(Math.max(0, index - 2), index);
    const after = text.slice(index + name.length, index + name.length + 2);
    const looksLikeCode =
      /_|[a-z][A-Z]|^[A-Z]{2,}[a-z]{2}/.test(name) || /[`.:]$/.test(before) || /^(?:[`(]|\.\w|::)/.test(after);
    const isCapitalised = /^[A-Z][a-z]/.test(name) && /[a-z,] $/.test(before);
    if (!looksLikeCode && !isCapitalised && STOP_WORDS.has(name.toLowerCase())) continue;
    const term = count(
      zone,
      looksLikeCode || (isCapitalised && zone !== 'code') ? 'name' : 'plain_name',
      hashOfName(name),
    );
    if (term) term.spelling = name;
  }
}

/** Turns the counts into weights. */
function weigh(snapshot: Snapshot, term: QueryTerm): void {
  const factor = term.kind === 'compound' ? COMPOUND_WEIGHT : term.kind === 'word' ? tellingnessOf(snapshot, term) : 1;
  for (const zone of ZONES) {
    const { weight, saturation } = ZONE[zone];
    term[zone] = (factor * term[zone] * (saturation + 1)) / (term[zone] + saturation);
    term.weight += weight * term[zone];
  }
}

/** A word that is common in the repository's prose, as a template's words are, says less. */
function tellingnessOf(snapshot: Snapshot, { holders }: QueryTerm): number {
  // Twenty unseen texts are assumed, so that a repository with little prose discounts little.
  const texts = snapshot.collections.prose.objects + 20;
  return Math.sqrt(idf(holders[COLLECTIONS.indexOf('prose')]!, texts) / idf(0, texts));
}
