// Keeps a reply within what clients take.
import { tokenCounter } from '../compiler/tokenizer.js';

/** Clients commonly refuse a reply over 25,000 tokens, by a tokenizer of their own that may count more than ours. */
export const REPLY_TOKENS = 20_000;

/** Codex cuts the middle out of a reply over 48,000 bytes, and Claude Code sets aside one over 50,000 characters. */
export const REPLY_BYTES = 45_000;

export interface Limit {
  tokens: number;
  bytes: number;
}

/** A caller who asks for some number of tokens knows what its client takes. */
export function limitOf(tokens?: number): Limit {
  return tokens === undefined ? { tokens: REPLY_TOKENS, bytes: REPLY_BYTES } : { tokens, bytes: Infinity };
}

/** The same text costs more as data, where its tabs, quotes and line feeds are escaped. */
const DATA_ALLOWANCE = 1.2;

/** Reserved for the note that ends a truncated page. */
const NOTE_TOKENS = 60;

const count = tokenCounter('o200k_base');

/** Some clients show a model only the text and others only the data, so each must be enough alone. */
export interface Reply {
  text: string;
  data: object;
}

export function jsonReply(data: object): Reply {
  return { text: JSON.stringify(data), data };
}

/** As much of `text` from `offset` on as fits, in whole lines if it can be. `next` is where the rest starts. */
export function page(text: string, offset: number, limit: Limit, replyOf: (shown: string, next?: number) => Reply) {
  // No text that is worth reading averages more than sixteen characters a token.
  const longest = Math.min(text.length - offset, limit.tokens * 16, limit.bytes);
  return shrinkToFit(longest, { ...limit, tokens: limit.tokens - NOTE_TOKENS }, (length) => {
    if (offset + length >= text.length) return replyOf(text.slice(offset));
    const window = text.slice(offset, offset + length).replace(/[\ud800-\udbff]$/, '');
    const shown = window.slice(0, window.lastIndexOf('\n') + 1) || window;
    return replyOf(shown, offset + shown.length);
  });
}

/** Reduces `size` until the reply fits. The result may be a little smaller than the largest that fits. */
export function shrinkToFit(largest: number, limit: Limit, replyOf: (size: number) => Reply): Reply {
  for (let size = largest; ; ) {
    const reply = replyOf(size);
    const fullness = fullnessOf(reply, limit);
    if (fullness <= 1 || size <= 0) return reply;
    size = Math.floor(size * Math.min(0.95, 1 / fullness));
  }
}

/** Above 1 when it does not fit. */
export function fullnessOf({ text, data }: Reply, { tokens, bytes }: Limit): number {
  const json = JSON.stringify(data);
  return Math.max(
    Math.max(Buffer.byteLength(text), Buffer.byteLength(json)) / bytes,
    shareOf(text, tokens),
    json === text ? 0 : shareOf(json, DATA_ALLOWANCE * Math.max(tokens, REPLY_TOKENS)),
  );
}

/** 0 for a text that is too short to need counting. */
function shareOf(text: string, limit: number): number {
  return text.length * 3 <= limit ? 0 : count(text) / limit;
}
