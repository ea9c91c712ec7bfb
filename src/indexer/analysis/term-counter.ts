// Counts an object's terms, for the word index and for its own part index, in one pass over its words.

import type { PartRecord } from '../../model/part-index.js';
import { directoryOf, stemOf } from '../../model/paths.js';
import type { Definition } from '../../model/records.js';
import type { Collection } from '../../model/snapshot.js';
import { doubled, GrowableArray } from '../../model/typed-arrays.js';
import { encodePartIndex, MAX_ENTRIES, MAX_PART_COUNT, PART_COUNT_BITS } from '../../text/part-terms.js';
import { Tally } from '../../text/tally.js';
import { FIELD, fileNameTerm, hashOfPhrase, MAX_COUNT, subjectTerm, termOf } from '../../text/terms.js';
import { hashOfName, hashOfPair } from '../../text/word-hash.js';
import { Words } from '../../text/words.js';
import { guessedNames, literalRanges } from './lexical.js';

export interface Countable {
  path: string;
  title: string;
  bytes: Buffer;
  prose: string | null;
  cuts: PartRecord[] | null;
  /** Null when its syntax was not read. */
  definitions: Definition[] | null;
  collection: Collection;
  unranked: boolean;
}

export class TermCounter {
  readonly terms = new GrowableArray(new Float64Array(1 << 12));
  readonly counts = new GrowableArray(new Uint8Array(1 << 12));
  readonly partIndexes = new GrowableArray<Uint32Array>(new Uint32Array(1 << 12));

  private readonly words = new Words();
  private readonly nameWords = new Words();
  /** Terms without their collection. A term's count stays 0 while only the part index has it. */
  private readonly tally = new Tally();
  /** The part that is being counted, or -1 when no part index is being made. */
  private part = -1;
  private entryCount = 0;
  private termNumbers = new Uint32Array(1 << 12);
  private entries = new Uint32Array(1 << 12);
  /** By a term's number, its latest entry. */
  private latest = new Uint32Array(1 << 12);

  /** Appends the object's entries to the three arrays, and says how many there were. */
  count(object: Countable): { words: number; termCount: number; partIndexLength: number } {
    const { path, title, bytes, prose, cuts, collection, unranked } = object;
    const { tally, words } = this;
    const before = { terms: this.terms.length, partIndexes: this.partIndexes.length };
    const hasOwnProse = collection === 'prose' && prose !== null;
    if (cuts || !(hasOwnProse || unranked)) this.countText(object, words.scan(bytes));
    if (hasOwnProse || unranked) tally.clear();
    if (hasOwnProse && !unranked) this.addWords(words.scan(Buffer.from(prose)), FIELD.body, 0, words.count, false);

    this.add(fileNameTerm(path, 'code'));
    if (collection !== 'prose') {
      this.add(subjectTerm(path, 'code'));
      this.addText(directoryOf(path), FIELD.directory);
    }
    if (!unranked) this.addText(collection === 'prose' ? title : stemOf(path), FIELD.name);

    const shift = termOf(0, 0, collection);
    const terms = this.terms.reserve(tally.size);
    const counts = this.counts.reserve(tally.size);
    for (let at = 0; at < tally.size; at++) {
      if (tally.counts[at] === 0) continue;
      terms[this.terms.length++] = tally.keys[at]! + shift;
      counts[this.counts.length++] = Math.min(tally.counts[at]!, MAX_COUNT);
    }
    tally.clear();
    return {
      words: unranked ? 0 : words.count,
      termCount: this.terms.length - before.terms,
      partIndexLength: this.partIndexes.length - before.partIndexes,
    };
  }

  private countText({ bytes, cuts, definitions, collection }: Countable, words: Words): void {
    const isCode = collection === 'code' || collection === 'test';
    const literals = collection === 'code' ? literalRanges(bytes) : [];
    const partWords: number[] = [];
    let open: Definition[] = [];
    let [first, nextLiteral, nextDefinition] = [0, 0, 0];
    for (const [part, cut] of (cuts ?? [{ lines: [1, Infinity], end: bytes.length }]).entries()) {
      this.part = cuts ? part : -1;
      let end = first;
      while (end < words.count && words.starts[end]! < cut.end) end++;
      this.addWords(words, FIELD.body, first, end, collection !== 'prose');

      for (let at = first; nextLiteral < literals.length && literals[nextLiteral]! < cut.end; nextLiteral += 2) {
        while (at < end && words.starts[at]! < literals[nextLiteral]!) at++;
        for (at += 2; at < end && words.ends[at]! <= literals[nextLiteral + 1]!; at++)
          this.add(termOf(hashOfPhrase(words.hashes, at), FIELD.literal));
        at -= 2;
      }

      open = open.filter(({ lines }) => lines[1] >= cut.lines[0]!);
      for (const { name } of open) this.addEnclosing(name);
      for (
        let one = definitions?.[nextDefinition];
        one && one.lines[0] <= cut.lines[1]!;
        one = definitions![++nextDefinition]
      ) {
        this.addDefined(one.name);
        // A Go method, or one in a Rust `impl`, is not inside the lines of its type.
        if (cuts && one.parent !== null) this.addEnclosing(one.parent.slice(one.parent.lastIndexOf('.') + 1));
        if (cuts) open.push(one);
      }
      if (isCode && !definitions) for (const name of guessedNames(bytes, words, first, end)) this.addDefined(name);
      partWords.push(end - first);
      first = end;
    }
    this.part = -1;
    if (!cuts) return;
    const { tally, termNumbers, entries, entryCount } = this;
    this.partIndexes.append(
      encodePartIndex({
        terms: tally.keys.subarray(0, Math.min(tally.size, MAX_ENTRIES)),
        termNumbers: termNumbers.subarray(0, entryCount),
        entries: entries.subarray(0, entryCount),
        partWords,
        parts: cuts,
      }),
    );
    this.entryCount = 0;
  }

  private addDefined(name: string): void {
    this.add(termOf(hashOfName(name), FIELD.defines));
    this.addText(name, FIELD.symbol);
  }

  private addEnclosing(name: string): void {
    const { hashes, count } = this.nameWords.scan(Buffer.from(name));
    const addToPart = (term: number) => {
      const number = this.add(term);
      this.tally.counts[number] = 0;
    };
    addToPart(termOf(hashOfName(name), FIELD.within));
    for (let at = 0; at < count; at++) addToPart(termOf(hashes[at]!, FIELD.withinWords));
  }

  private addText(text: string, field: number): void {
    const words = this.nameWords.scan(Buffer.from(text));
    this.addWords(words, field, 0, words.count, true);
  }

  /** An identifier counts as its words, as each pair of them and as a whole, so that `taskList` outranks a stray `task`. */
  private addWords(words: Words, field: number, first: number, end: number, withIdentifiers: boolean): void {
    const { hashes } = words;
    let identifier = 0;
    let length = 0;
    for (let at = first; at < end; at++) {
      const hash = hashes[at]!;
      this.add(hash + field);
      if (!withIdentifiers) continue;
      if (words.continues(at)) {
        const pair = hashOfPair(hashes[at - 1]!, hash);
        this.add(pair + field);
        identifier = ++length === 2 ? pair : hashOfPair(identifier, hash);
        if (length > 2 && (at + 1 === end || !words.continues(at + 1))) this.add(identifier + field);
      } else length = 1;
    }
  }

  /** Gives the term's number. */
  private add(term: number): number {
    const known = this.tally.size;
    const number = this.tally.add(term);
    if (this.part < 0 || this.entryCount === MAX_ENTRIES) return number;
    const latest = number < known ? this.latest[number]! : -1;
    if (latest >= 0 && this.entries[latest]! >>> PART_COUNT_BITS === this.part) {
      if ((this.entries[latest]! & MAX_PART_COUNT) < MAX_PART_COUNT) this.entries[latest]!++;
      return number;
    }
    if (this.entryCount === this.entries.length) {
      this.entries = doubled(this.entries);
      this.termNumbers = doubled(this.termNumbers);
      this.latest = doubled(this.latest);
    }
    this.latest[number] = this.entryCount;
    this.termNumbers[this.entryCount] = number;
    this.entries[this.entryCount++] = (this.part << PART_COUNT_BITS) | 1;
    return number;
  }
}
