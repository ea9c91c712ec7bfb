// The rules are ours, and not secretlint's. On the files of Backlog.md its recommended preset (12.0.0) took 755 ms of CPU, or
// 102 ms behind our prefilter, against 65 ms for ours. That would do, but it missed a key in each of five prefixed or joined
// forms, a token after `\n`, and passwords in `redis://` and `amqp://` URLs. It also obeys a `secretlint-disable` comment in
// the text, and is asynchronous, which parsing is not.
import { lineEndsOf } from '../lines.js';
import { connectionPasswords } from './connection-strings.js';
import { namedSecrets } from './named-secrets.js';
import { privateKeys } from './private-keys.js';
import type { Span } from './span.js';
import { awsSecrets, tokens } from './tokens.js';
import { urlPasswords, urlTokens } from './url-passwords.js';

/**
 * Every credential holds one of its finder's hints. Searching for these alone is what keeps clean files cheap. Most end
 * in one of a few uncommon characters, and looking behind only at those is three times faster than a plain alternation.
 */
const MARK =
  /[_\-AGJT@%](?<=PRIVAT(?=E.{1,6}KEY)|Private-|LS0tLS1CRUdJ|AKIA|ASIA|A(?=Iza)|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|services(?:\\{0,4}\/|%2F)T|k_live_|npm_|pypi-A|hf_|SG(?=\\{0,2}\.)|sk-(?=ant-|proj-|svcacct-|admin-|[A-Za-z0-9]{32})|\.eyJ|:[^ \n@]{1,2048}@|\]@|sqlplus [^@\n]{1,330}@|\\[_-]|%(?=40|(?:25)?(?:5[Ff]|2[DdEe])))/;
const WORD = /secret|(?:password|passwd|pwd)(?:=|\\+u003d)|\\u0040/i;

/** The finders that these two hint at. Of two spans that are the same, the kind of the first finder counts. */
const MARKED = [privateKeys, tokens, awsSecrets, urlPasswords, urlTokens];

/** These search for a name first, so they are their own hint. */
const NAMED = [connectionPasswords, namedSecrets];

export function credentialsIn(text: string): Span[] {
  const finders = MARK.test(text) || WORD.test(text) ? [...MARKED, ...NAMED] : NAMED;
  return finders.flatMap((find) => [...find(text)]);
}

/** False only for a text that holds none. It may be bytes read as Latin-1, or a line of JSON. */
export function mayHoldCredentials(text: string): boolean {
  return MARK.test(text) || WORD.test(text) || NAMED.some((find) => !find(text).next().done);
}

/** Replaces spans with a marker, and tells of each. Of two that start together, the longer counts. Lines keep their numbers. */
export function masked(text: string, spans = credentialsIn(text), tell?: (span: Span) => void): string {
  let result = '';
  let copied = 0;
  for (const span of spans.sort((left, right) => left.start - right.start || right.end - left.end)) {
    const { kind, start, end } = span;
    if (end <= copied) continue;
    if (start >= copied) {
      tell?.(span);
      result += `${text.slice(copied, start)}[REDACTED ${kind}]`;
    }
    result += lineEndsOf(text.slice(Math.max(start, copied), end));
    copied = end;
  }
  return result + text.slice(copied);
}
