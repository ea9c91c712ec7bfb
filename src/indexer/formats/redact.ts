// Redaction as the indexer needs it: with the line of each finding, and of parsed values.
import { isSecretName } from '../../text/credentials/assignments.js';
import { credentialsIn, masked } from '../../text/credentials/mask.js';
import type { Span } from '../../text/credentials/span.js';
import { lineCounter } from './lines.js';

export { mayHoldCredentials } from '../../text/credentials/mask.js';

export interface Redaction {
  kind: string;
  line: number;
}

/** Replaces credentials with a marker. Line numbers stay as they were. */
export function redact(text: string, found: Redaction[] = [], spans: Span[] = credentialsIn(text)): string {
  if (spans.length === 0) return text;
  const lineAt = lineCounter(text);
  return masked(text, spans, ({ kind, start }) => found.push({ kind, line: lineAt(start) }));
}

/** A parsed field's value. Its name may be all that shows it to be a secret. */
export function redactField(name: string, value: string): string {
  if (!/secret/i.test(name) && !isSecretName(name)) return redact(value);
  const head = `${name}: "`;
  const spans = credentialsIn(`${head}${value}"`)
    .map(({ kind, start, end }) => ({ kind, start: start - head.length, end: end - head.length }))
    .filter(({ start }) => start >= 0);
  return masked(value, [...credentialsIn(value), ...spans]);
}

/** One line of JSON. Redacting the line itself could break its quoting. */
export function redactedJson(row: unknown): string {
  return JSON.stringify(row, (name, value: unknown) => (typeof value === 'string' ? redactField(name, value) : value));
}
