// Turns UTF-8 into the hashes of stemmed words without making strings, which is ten times faster than splitting strings.

import { doubled } from '../model/typed-arrays.js';
import { stemHash } from './stems.js';
import { hashOfName } from './word-hash.js';

const OTHER = 0;
const LOWER = 1;
const DIGIT = 2;
const UPPER = 3;
const NON_ASCII = 4;

const CLASS = Uint8Array.from({ length: 256 }, (_, byte) => {
  if (byte >= 0x80) return NON_ASCII;
  const character = String.fromCharCode(byte);
  if (/[a-z]/.test(character)) return LOWER;
  if (/[A-Z]/.test(character)) return UPPER;
  return /\d/.test(character) ? DIGIT : OTHER;
});

/** Longer runs are hashes and encoded data. */
const LONGEST_WORD = 32;

const UNSPACED = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}`;
const LETTER = String.raw`[\p{L}\p{M}\p{N}]`;
let runsOfLetters: RegExp | undefined;

const S = 's'.charCodeAt(0);

/** The words of one text. Reused from scan to scan, so read it before the next. */
export class Words {
  count = 0;
  hashes = new Float64Array(1024);
  /** Where each word starts in the bytes. */
  starts = new Uint32Array(1024);
  ends = new Uint32Array(1024);
  /** The text of the words that were not plain ASCII, by position. */
  private readonly spellings = new Map<number, string>();
  private bytes: Buffer = Buffer.alloc(0);

  /** Splits at anything but letters and digits, and inside `camelCase` and `HTTPServer`. */
  scan(bytes: Buffer): this {
    this.count = 0;
    this.bytes = bytes;
    if (this.spellings.size > 0) this.spellings.clear();
    this.addWords(bytes);
    return this;
  }

  spelling(position: number): string {
    return (
      this.spellings.get(position) ??
      this.bytes.toString('latin1', this.starts[position], this.ends[position]).toLowerCase()
    );
  }

  /** Whether the word continues the identifier of the one before it, as in `taskList`, `task_list` or `task-list`. */
  continues(position: number): boolean {
    if (position === 0) return false;
    const gapStart = this.ends[position - 1]!;
    const gap = this.starts[position]! - gapStart;
    return gap === 0 || (gap === 1 && (this.bytes[gapStart] === 0x5f || this.bytes[gapStart] === 0x2d));
  }

  private addWords(bytes: Buffer): void {
    const length = bytes.length;
    let at = 0;
    while (at < length) {
      const first = CLASS[bytes[at]!]!;
      if (first === OTHER) {
        at++;
        continue;
      }
      const start = at++;
      if (first === UPPER) {
        while (at < length && CLASS[bytes[at]!] === UPPER) at++;
        // The last capital of `HTTPServer` starts the next word, but `URLs` is one.
        if (at - start > 1 && at < length && CLASS[bytes[at]!] === LOWER) {
          const isPlural = bytes[at] === S && (at + 1 === length || CLASS[bytes[at + 1]!] !== LOWER);
          if (!isPlural) at--;
        }
      }
      let next = OTHER;
      while (at < length) {
        next = CLASS[bytes[at]!]!;
        if (next !== LOWER && next !== DIGIT) break;
        at++;
      }
      if (first === NON_ASCII || next === NON_ASCII) {
        while (at < length && CLASS[bytes[at]!] !== OTHER) at++;
        this.scanUnicode(bytes.toString('utf8', start, at), start, at);
      } else if (at - start > 1 && at - start <= LONGEST_WORD) {
        this.add(stemHash(bytes, start, at), start, at);
      }
    }
  }

  /** Scripts that are written without spaces are indexed by single characters and by pairs. */
  private scanUnicode(text: string, start: number, end: number): void {
    runsOfLetters ??= new RegExp(`((?:(?=${LETTER})[${UNSPACED}])+)|(?:(?![${UNSPACED}])${LETTER})+`, 'gu');
    for (const [run, unspaced] of text.normalize('NFKC').matchAll(runsOfLetters)) {
      if (unspaced) {
        let previous = '';
        for (const character of run) {
          if (/\p{sc=Han}/u.test(character)) this.addSpelled(character, start, end);
          if (previous) this.addSpelled(previous + character, start, end);
          previous = character;
        }
      } else if (/^\w+$/.test(run)) {
        const before = this.count;
        this.addWords(Buffer.from(run, 'latin1'));
        for (let position = before; position < this.count; position++) {
          this.spellings.set(position, run.slice(this.starts[position], this.ends[position]).toLowerCase());
          this.starts[position] = start;
          this.ends[position] = end;
        }
      } else {
        for (const word of run.split(/(?<=\p{Ll})(?=\p{Lu})/u)) {
          if (word.length > 1 && word.length <= LONGEST_WORD) this.addSpelled(word.toLowerCase(), start, end);
        }
      }
    }
  }

  private addSpelled(word: string, start: number, end: number): void {
    this.spellings.set(this.count, word);
    this.add(hashOfName(word), start, end);
  }

  private add(hash: number, start: number, end: number): void {
    if (this.count === this.hashes.length) {
      this.hashes = doubled(this.hashes);
      this.starts = doubled(this.starts);
      this.ends = doubled(this.ends);
    }
    this.hashes[this.count] = hash;
    this.starts[this.count] = start;
    this.ends[this.count++] = end;
  }
}
