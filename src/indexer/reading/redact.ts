import { lineCounter } from './lines.js';

// Every repetition is bounded, so the time is proportional to the text.
const TOKENS: Record<string, string> = {
  'AWS access key': '(?:AKIA|ASIA)[A-Z0-9]{16}(?![A-Za-z0-9])',
  'AWS secret key': String.raw`(?<=(?:secret_access_key|SECRET_ACCESS_KEY|[sS]ecretAccessKey)["']?[ \t]{0,9}[:=][ \t]{0,9}["']?)[A-Za-z0-9/+]{40}`,
  'GitHub token': String.raw`gh[pousr]_[A-Za-z0-9]{36,255}|github_pat_\w{22,255}`,
  'GitLab token': String.raw`glpat-[\w-]{20,255}`,
  'Slack token': String.raw`xox[abeprs]-\d[\w-]{10,255}|hooks\.slack\.com/services/T[\w/]{20,255}`,
  'Stripe key': '[sr]k_live_[A-Za-z0-9]{16,255}',
  'Google API key': String.raw`AIza[\w-]{35}`,
  'npm token': 'npm_[A-Za-z0-9]{36}',
  'PyPI token': String.raw`pypi-AgE[\w-]{50,999}`,
  'Hugging Face token': String.raw`\bhf_[A-Za-z0-9]{34}`,
  'SendGrid key': String.raw`SG\.[\w-]{22}\.[\w-]{43}`,
  'model API key': String.raw`\bsk-(?:(?:ant|proj|svcacct|admin)-[\w-]{20,255}|[A-Za-z0-9]{32,255})`,
  'JSON web token': String.raw`(?<![\w-])eyJ[\w-]{10,999}\.eyJ[\w-]{10,9999}\.[\w-]{20,999}`,
};

const KINDS = Object.keys(TOKENS);
const TOKEN = new RegExp(
  Object.values(TOKENS)
    .map((pattern) => `(${pattern})`)
    .join('|'),
  'g',
);

/**
 * Something that every credential above contains. Searching for these alone is what keeps clean files cheap. Each ends
 * in one of a few uncommon characters, and looking behind only at those is three times faster than a plain alternation.
 */
const HINT =
  /[_\-AGJT](?<=PRIVAT(?=E KEY)|AKIA|ASIA|_access_|_ACCESS_|A(?=ccessKey|Iza)|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|services\/T|k_live_|npm_|pypi-A|\bhf_|SG(?=\.)|\bsk-|\.eyJ)/;

const KEY_START = /-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----/g;
const KEY_END = /-----END [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----/y;

/** One line of key material with whatever quotes it: indentation, `\n` escapes, string joins, comment marks. */
const KEY_LINE =
  /(?:\\[rn]|[\s"'`+,>#*\\]|\/\/(?= )){0,80}(?:(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\"]{0,200}|[A-Za-z0-9+/=]{1,8192})/y;
const KEY_GAP = /(?:\\[rn]|[\s"'`+,>#*\\/]){0,80}/y;

export interface Redaction {
  kind: string;
  line: number;
}

export function mayHoldCredentials(text: string): boolean {
  return HINT.test(text);
}

/** Replaces credentials with a marker. Line numbers stay as they were. */
export function redact(text: string, found: Redaction[] = []): string {
  if (!mayHoldCredentials(text)) return text;
  const withoutKeys = redactKeys(text, found);
  const lineAt = lineCounter(withoutKeys);
  return withoutKeys.replace(TOKEN, (...match: unknown[]) => {
    const kind = KINDS[match.slice(1).findIndex((group) => group !== undefined)]!;
    found.push({ kind, line: lineAt(match[KINDS.length + 1] as number) });
    return `[REDACTED ${kind}]`;
  });
}

function redactKeys(text: string, found: Redaction[]): string {
  const lineAt = lineCounter(text);
  let result = '';
  let copied = 0;
  for (const header of text.matchAll(KEY_START)) {
    const end = keyEnd(text, header.index + header[0].length);
    if (end === null || header.index < copied) continue;
    found.push({ kind: 'private key', line: lineAt(header.index) });
    result += `${text.slice(copied, header.index)}[REDACTED private key]${text.slice(header.index, end).replace(/[^\n]/g, '')}`;
    copied = end;
  }
  return result + text.slice(copied);
}

/** Where the key ends: at its footer, else after its last long line. Null for a header that code merely mentions. */
function keyEnd(text: string, bodyStart: number): number | null {
  const matchEnd = (pattern: RegExp, at: number) => {
    pattern.lastIndex = at;
    return pattern.test(text) ? pattern.lastIndex : null;
  };
  let lastLong: number | null = null;
  let at = bodyStart;
  for (let next = matchEnd(KEY_LINE, at); next !== null; next = matchEnd(KEY_LINE, at)) {
    if (/[A-Za-z0-9+/=]{20}/.test(text.slice(at, next))) lastLong = next;
    at = next;
  }
  const footer = matchEnd(KEY_END, matchEnd(KEY_GAP, at)!);
  return footer !== null && /\w{4}/.test(text.slice(bodyStart, at)) ? footer : lastLong;
}
