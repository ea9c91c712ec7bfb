// Finds the issues whose text is nearly another's, by the cosine of their TF-IDF vectors.
import { appendTo } from '../model/collections.js';
import { descendingOrder, lowerBound } from '../model/order.js';
import { ENGLISH_STOP_WORDS } from '../query/intent/language.js';
import { Words } from '../text/words.js';

export interface Text {
  title: string;
  body: string;
}

/** By the hash of each word, its weight. The squares add up to one. */
type Vector = Map<number, number>;

const LEAST_COSINE = { text: 0.6, title: 0.3 };

/** A line that so many issues have is a template's. */
const TEMPLATE_USES = 5;
const TITLE_REPEATS = 2;
const LONGEST_BODY = 8000;

/** Only texts that share one of their heaviest words are compared, and for each word only a few, which keeps it linear. */
const CANDIDATES = { words: 8, byWord: 12, compared: 6 };

const words = new Words();
const STOP_WORDS = new Set(Array.from(ENGLISH_STOP_WORDS, (word) => words.scan(Buffer.from(word)).hashes[0]!));

function countsOf(text: string): Map<number, number> {
  const { hashes, count } = words.scan(Buffer.from(text));
  const counts = new Map<number, number>();
  for (let at = 0; at < count; at++)
    if (!STOP_WORDS.has(hashes[at]!)) counts.set(hashes[at]!, (counts.get(hashes[at]!) ?? 0) + 1);
  return counts;
}

/** Gives, for a text's position, those of the texts that it may duplicate, the most alike first. */
export function duplicateFinder(texts: Text[]): (at: number) => { at: number; cosine: number }[] {
  const lines = texts.map(({ title, body }) =>
    [...new Set(body.slice(0, LONGEST_BODY).split('\n'))].filter((line) => line !== title),
  );
  const uses = tallied(lines);
  const bodies = lines.map((own) => own.filter((line) => uses.get(line)! < TEMPLATE_USES).join('\n'));
  const counts = texts.map(({ title }, at) => countsOf(`${title}\n`.repeat(TITLE_REPEATS) + bodies[at]));
  const frequencies = tallied(counts.map((own) => own.keys()));
  /** In place, to save a map for each text. */
  const weighted = (own: Map<number, number>): Vector => {
    for (const [word, count] of own)
      own.set(word, (1 + Math.log(count)) * Math.log(1 + texts.length / frequencies.get(word)!));
    const length = Math.sqrt(dotProduct(own, own));
    for (const [word, weight] of own) own.set(word, weight / length);
    return own;
  };
  const vectors = counts.map(weighted);
  const heaviest = vectors.map((vector) => {
    const shared = [...vector.keys()].filter((word) => frequencies.get(word)! > 1);
    return descendingOrder(shared.map((word) => vector.get(word)!))
      .slice(0, CANDIDATES.words)
      .map((at) => shared[at]!);
  });
  const holders = new Map<number, number[]>();
  for (const [at, own] of heaviest.entries()) for (const word of own) appendTo(holders, word, at);

  /** A template is filled in: each title has a word that its own text repeats, and that the other lacks. */
  const hasOwnSubject = (one: number, other: number) => {
    const body = countsOf(bodies[one]!);
    return [...countsOf(texts[one]!.title).keys()].some((word) => body.has(word) && !vectors[other]!.has(word));
  };
  const isSameWork = (one: number, other: number) => {
    const [left, right] = [texts[one]!.title, texts[other]!.title];
    return (
      !areOfASeries(left, right) &&
      dotProduct(weighted(countsOf(left)), weighted(countsOf(right))) >= LEAST_COSINE.title &&
      !(hasOwnSubject(one, other) && hasOwnSubject(other, one))
    );
  };

  return (at) => {
    const scores = new Map<number, number>();
    for (const word of heaviest[at]!) {
      const all = holders.get(word)!;
      const start = Math.max(0, lowerBound(all.length, (place) => all[place]! < at) - CANDIDATES.byWord);
      for (const other of all.slice(start, start + 2 * CANDIDATES.byWord))
        if (other !== at)
          scores.set(other, (scores.get(other) ?? 0) + vectors[at]!.get(word)! * vectors[other]!.get(word)!);
    }
    const others = [...scores.keys()];
    return descendingOrder([...scores.values()])
      .slice(0, CANDIDATES.compared)
      .map((place) => ({ at: others[place]!, cosine: dotProduct(vectors[at]!, vectors[others[place]!]!) }))
      .filter((other) => other.cosine >= LEAST_COSINE.text && isSameWork(at, other.at))
      .sort((left, right) => right.cosine - left.cosine);
  };
}

/** "Phase 1" is not "Phase 2", nor is "Translate into French" the same as "Translate into German". */
function areOfASeries(left: string, right: string): boolean {
  const [leftNumbers, rightNumbers] = [left, right].map((title) => title.match(/\d+/g)?.join());
  if (leftNumbers && rightNumbers && leftNumbers !== rightNumbers) return true;
  const [own, theirs] = [[...countsOf(left).keys()], [...countsOf(right).keys()]];
  return own.length === theirs.length && own.filter((word, at) => word !== theirs[at]).length === 1;
}

function tallied<Key>(lists: Iterable<Key>[]): Map<Key, number> {
  const counts = new Map<Key, number>();
  for (const list of lists) for (const key of list) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

function dotProduct(left: Vector, right: Vector): number {
  let sum = 0;
  for (const [word, weight] of left) sum += weight * (right.get(word) ?? 0);
  return sum;
}
