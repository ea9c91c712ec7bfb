// Counts tokens as gpt-tokenizer does, from its vocabularies and its patterns, but without making the tokens.
import { createRequire } from 'node:module';
import { lazy } from '../model/collections.js';
import type { Tokenizer } from '../model/request.js';
import { LONGEST_PIECE, tokensIn } from './byte-pairs.js';
import { Vocabulary } from './vocabulary.js';

type Encoding = Exclude<Tokenizer, 'estimate'>;
type Count = (text: string) => number;
type Patterns = typeof import('gpt-tokenizer/encodingParams/constants');

const require = createRequire(import.meta.url);

const PATTERNS = {
  o200k_base: 'O200K_TOKEN_SPLIT_REGEX',
  cl100k_base: 'CL100K_TOKEN_SPLIT_REGEX',
} satisfies Record<Encoding, keyof Patterns>;

/** `<|endoftext|>` in a file is text like any other. */
const AS_TEXT = { disallowedSpecial: new Set<string>() };

const counters = new Map<Encoding, Count>();

/** Loads the encoding at the first count, since most commands need none. */
export function tokenCounter(encoding: Encoding): Count {
  return counters.get(encoding) ?? counters.set(encoding, newCounter(encoding)).get(encoding)!;
}

function newCounter(encoding: Encoding): Count {
  const vocabulary = lazy(() => new Vocabulary(require.resolve(`gpt-tokenizer/data/${encoding}.tiktoken`)));
  const pattern = lazy(() => (require('gpt-tokenizer/encodingParams/constants') as Patterns)[PATTERNS[encoding]]);
  const library = lazy(
    () => require(`gpt-tokenizer/encoding/${encoding}`) as typeof import('gpt-tokenizer/encoding/o200k_base'),
  );
  return (text) => {
    const tokens = vocabulary();
    const bytes = Buffer.from(text);
    const isAscii = bytes.length === text.length;
    let sum = 0;
    let start = 0;
    // The pieces follow each other without a gap.
    for (const piece of text.match(pattern()) ?? []) {
      const end = start + (isAscii ? piece.length : utf8Length(piece));
      if (end - start > LONGEST_PIECE) return library().countTokens(text, AS_TEXT);
      sum += tokensIn(tokens, bytes, start, end);
      start = end;
    }
    return sum;
  };
}

function utf8Length(piece: string): number {
  for (let at = 0; at < piece.length; at++) if (piece.charCodeAt(at) > 0x7f) return Buffer.byteLength(piece);
  return piece.length;
}
