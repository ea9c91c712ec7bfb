// Tokens that their issuer marks with a prefix, and AWS secrets, which are known by what stands before them.
import { ESCAPE, looksRandom, type Span } from './span.js';

/** Markdown puts a backslash before these, and some encoders of URLs spare nothing. */
const UNDERSCORE = String.raw`(?:\\{0,2}_|%(?:25)?5[Ff])`;
const DASH = String.raw`(?:\\{0,2}-|%(?:25)?2[Dd])`;
const DOT = String.raw`(?:\\{0,2}\.|%(?:25)?2[Ee])`;
const WORD = `(?:[A-Za-z0-9]|${UNDERSCORE})`;
const BASE64URL = `(?:${WORD}|${DASH})`;

// No pattern reads a stretch again and again before it fails, so the time is proportional to the text.
const TOKENS: Record<string, string> = {
  'AWS access key': '(?:AKIA|ASIA)[A-Z0-9]{16}(?![A-Za-z0-9])',
  'GitHub token': `gh[pousr]${UNDERSCORE}[A-Za-z0-9]{36,255}|github${UNDERSCORE}pat${UNDERSCORE}${WORD}{22,255}`,
  'GitLab token': `glpat${DASH}${BASE64URL}{20,255}`,
  'Slack token': String.raw`xox[abeprs]${DASH}\d${BASE64URL}{10,255}|hooks\.slack\.com(?:\\{0,4}/|%2F)services(?:\\{0,4}/|%2F)T(?:\w|\\{0,4}/|%2F){20,255}`,
  'Stripe key': `[sr]k${UNDERSCORE}live${UNDERSCORE}[A-Za-z0-9]{16,255}`,
  'Google API key': `AIza${BASE64URL}{35}`,
  'npm token': `npm${UNDERSCORE}[A-Za-z0-9]{36}`,
  'PyPI token': `pypi${DASH}AgE${BASE64URL}{50,999}`,
  'Hugging Face token': `hf${UNDERSCORE}[A-Za-z0-9]{34}`,
  'SendGrid key': `SG${DOT}${BASE64URL}{22}${DOT}${BASE64URL}{43}`,
  'model API key': `sk${DASH}(?:(?:ant|proj|svcacct|admin)${DASH}${BASE64URL}{20,255}|[A-Za-z0-9]{32,255})`,
  'JSON web token': `eyJ(?:(?!eyJ)${BASE64URL}){0,4000}${DOT}eyJ${BASE64URL}{10,20000}${DOT}${BASE64URL}{20,999}`,
};

const KINDS = Object.keys(TOKENS);
const TOKEN = new RegExp(
  Object.values(TOKENS)
    .map((pattern) => `(${pattern})`)
    .join('|'),
  'g',
);

/** These prefixes also end ordinary words, as in `task-admin-…`. */
const ENDS_WORDS = new RegExp(`^(?:sk${DASH}|hf)`);
const INSIDE_WORD = new RegExp(`(?<=[A-Za-z0-9])(?<!${ESCAPE})`, 'y');

export function* tokens(text: string): Generator<Span> {
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const { 0: token, index: start } = match;
    INSIDE_WORD.lastIndex = start;
    if (ENDS_WORDS.test(token) && INSIDE_WORD.test(text) && !looksRandom(token)) TOKEN.lastIndex = start + 3;
    else yield { kind: KINDS[match.indexOf(token, 1) - 1]!, start, end: start + token.length };
  }
}

const SECRET_NAME = /(aws.{0,12}secret|secret.?access.?key)|secret|(?:AKIA|ASIA)[A-Z0-9]{16}/gi;
const SECRET_REACH = 100;
const SECRET_CHARACTER = String.raw`(?:[A-Za-z0-9/+]|\\{1,4}/|%2[BFbf]|\\u002[BFbf])`;
const SECRET = new RegExp(
  String.raw`(?:(?<![A-Za-z0-9/+%\\])|(?<=${ESCAPE}))${SECRET_CHARACTER}{40}(?!${SECRET_CHARACTER}|=)`,
  'g',
);

/** Forty characters of Base64 soon after the word "secret" or after an access key, whatever syntax is between. */
export function* awsSecrets(text: string): Generator<Span> {
  let secret: RegExpExecArray | null = null;
  for (const name of text.matchAll(SECRET_NAME)) {
    const from = name.index + name[0].length;
    if (!secret || secret.index < from) {
      SECRET.lastIndex = from;
      secret = SECRET.exec(text);
    }
    if (!secret) return;
    if (secret.index - from > SECRET_REACH) continue;
    const [value] = secret;
    const isNamed = name[1] !== undefined;
    const isAssigned = isNamed && /^(?:.?access)?(?:.?key)?[ \t"'`:=>]+$/i.test(text.slice(from, secret.index));
    const isMixed = [/[a-z]/, /[A-Z]/, /[\d+]/].every((pattern) => pattern.test(value));
    if (isAssigned || (isNamed && isMixed) || looksRandom(value))
      yield { kind: 'AWS secret key', start: secret.index, end: secret.index + value.length };
  }
}
