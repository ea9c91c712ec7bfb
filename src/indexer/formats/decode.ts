// biome-ignore-all lint/suspicious/noControlCharactersInRegex: finding them is the point
import { isAscii, isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';
import { printable } from '../../text/printable.js';
import { type Note, warningAt } from './problem.js';

// chardet and iconv-lite take 22 ms to load, and most repositories have no file that needs them.
const require = createRequire(import.meta.url);
const chardet = () => require('chardet') as typeof import('chardet');
const iconv = () => require('iconv-lite') as typeof import('iconv-lite');

const ASCII_CONTROL = /[\x00-\x08\x0b-\x1f\x7f]/;

/** In UTF-8 read as Latin-1: the C1 controls, the byte order mark and the two characters that XML refuses. */
const MULTIBYTE_CONTROL = /\xc2[\x80-\x9f]|\xef\xbb\xbf|\xef\xbf[\xbe\xbf]/;

/** Like git, call a file binary if it has a NUL within this many bytes. */
const BINARY_PROBE_BYTES = 8000;

/** chardet takes about 1 ms for each kB that it is shown. */
const SAMPLE_BYTES = 4000;

/**
 * A few accented letters fit many encodings: chardet takes "naïve résumé" for Turkish. So a file is Windows-1252 unless
 * another encoding has this confidence, out of 100, and this many times the confidence of Windows-1252.
 */
const LEAST_CONFIDENCE = 35;
const LEAST_LEAD = 1.5;

/** Whether the bytes are already the text that would be stored, as nearly all are. `latin1` is the same bytes. */
export function isPlainUtf8(bytes: Buffer, latin1: string): boolean {
  return !ASCII_CONTROL.test(latin1) && (isAscii(bytes) || (isUtf8(bytes) && !MULTIBYTE_CONTROL.test(latin1)));
}

export interface Guess {
  encoding: string;
  /** The first line that is not UTF-8. */
  line: number;
}

export function noteOfGuess({ encoding, line }: Guess): Note {
  return warningAt(line, 'recovered_encoding', `It is not valid UTF-8. Its encoding was guessed to be ${encoding}.`);
}

export interface Decoded {
  text: string;
  /** Null when the bytes are UTF-8, or UTF-16 with a byte order mark. */
  guess: Guess | null;
}

/** In a text with stray NULs, at most one byte in this many is a control character. UTF-16 has one in two. */
const BYTES_PER_STRAY = 20;

/** Whether git would call it binary, although it is UTF-8 with only a few control characters. */
export function hasOnlyStrayNuls(bytes: Buffer): boolean {
  if (!bytes.subarray(0, BINARY_PROBE_BYTES).includes(0) || !isUtf8(bytes)) return false;
  const controls = bytes.toString('latin1').replace(/[^\x00-\x08\x0e-\x1f]+/g, '').length;
  return controls * BYTES_PER_STRAY <= bytes.length;
}

/** Null for a binary file. `isText` says that a NUL in UTF-8 does not make it one. */
export function decode(bytes: Buffer, isText = false): Decoded | null {
  const mark = bytes.length >= 2 ? bytes.readUInt16BE() : 0;
  const isUtf16 = mark === 0xfffe || mark === 0xfeff;
  if (!isUtf16 && !isText && bytes.subarray(0, BINARY_PROBE_BYTES).includes(0)) return null;
  if (isUtf8(bytes)) return { text: bytes.toString().replace(/^\ufeff+/, ''), guess: null };
  const guess = isUtf16 ? null : guessEncoding(bytes);
  const text = iconv().decode(bytes, guess?.encoding ?? 'utf-16');
  return text.slice(0, BINARY_PROBE_BYTES).includes('\0') ? null : { text, guess };
}

function guessEncoding(bytes: Buffer): Guess {
  const lines = bytes.toString('latin1').split('\n');
  const line = lines.findIndex((one) => !isUtf8(Buffer.from(one, 'latin1'))) + 1;
  if (lines[0]!.startsWith('\xef\xbb\xbf')) return { encoding: 'UTF-8', line };
  // Lines of plain ASCII are left out of the sample, or the English of the code would outvote its comments.
  const sample = lines
    .map((one) => one.slice(Math.max(0, one.search(/[\x80-\xff]/) - 40)))
    .filter((one) => /[\x80-\xff]/.test(one))
    .join('\n');
  const matches = chardet().analyse(Buffer.from(sample.slice(0, SAMPLE_BYTES), 'latin1'));
  const western = matches.find(({ name }) => name === 'windows-1252' || name === 'ISO-8859-1')?.confidence ?? 0;
  const needed = Math.max(LEAST_CONFIDENCE, western * LEAST_LEAD);
  const best = matches.find(({ name, confidence }) => confidence >= needed && iconv().encodingExists(name));
  return { encoding: best?.name ?? 'Windows-1252', line };
}

/** Turns every line end into a line feed, and each control character into its picture, such as `␛`. */
export function normalised(text: string): string {
  return printable(text.includes('\r') ? text.replace(text.includes('\n') ? /\r{1,2}\n/g : /\r/g, '\n') : text);
}
