// The rules are ours, and not secretlint's, for the reasons measured in docs/files.md.

import { lineEndsOf } from '../../text/lines.js';
import { privateKeys } from './credentials/private-keys.js';
import { awsSecrets, tokens } from './credentials/tokens.js';
import { urlPasswords } from './credentials/url-passwords.js';
import { lineCounter } from './lines.js';

/**
 * Every credential holds one of its finder's hints. Searching for these alone is what keeps clean files cheap. Most end
 * in one of a few uncommon characters, and looking behind only at those is three times faster than a plain alternation.
 */
const MARK =
  /[_\-AGJT@%](?<=PRIVAT(?=E.{1,6}KEY)|Private-|LS0tLS1CRUdJ|AKIA|ASIA|A(?=Iza)|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|services(?:\\{0,4}\/|%2F)T|k_live_|npm_|pypi-A|hf_|SG(?=\\{0,2}\.)|sk-(?=ant-|proj-|svcacct-|admin-|[A-Za-z0-9]{32})|\.eyJ|:[^ \n@]{1,2048}@|\\[_-]|%(?=40|(?:25)?(?:5[Ff]|2[DdEe])))/;
const WORD = /secret|password=|passwd=|pwd=/i;

/** Of two that start together, the longer counts, and then the one that is named first here. */
const FINDERS = [privateKeys, tokens, awsSecrets, urlPasswords];

export interface Redaction {
  kind: string;
  line: number;
}

export function mayHoldCredentials(text: string): boolean {
  return MARK.test(text) || WORD.test(text);
}

/** Replaces credentials with a marker. Line numbers stay as they were. */
export function redact(text: string, found: Redaction[] = []): string {
  if (!mayHoldCredentials(text)) return text;
  const spans = FINDERS.flatMap((find) => [...find(text)]);
  const lineAt = lineCounter(text);
  let result = '';
  let copied = 0;
  for (const { kind, start, end } of spans.sort((left, right) => left.start - right.start || right.end - left.end)) {
    if (end <= copied) continue;
    if (start >= copied) {
      found.push({ kind, line: lineAt(start) });
      result += `${text.slice(copied, start)}[REDACTED ${kind}]`;
    }
    result += lineEndsOf(text.slice(Math.max(start, copied), end));
    copied = end;
  }
  return result + text.slice(copied);
}

/** A parsed field's value. Its name may be all that shows it to be a secret. */
export function redactField(name: string, value: string): string {
  return /secret/i.test(name) ? redact(`${redact(name)}: ${value}`).slice(redact(name).length + 2) : redact(value);
}

/** One line of JSON. Redacting the line itself could break its quoting. */
export function redactedJson(row: unknown): string {
  return JSON.stringify(row, (name, value: unknown) => (typeof value === 'string' ? redactField(name, value) : value));
}
