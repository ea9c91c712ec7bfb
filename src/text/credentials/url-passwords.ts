// Passwords and tokens in addresses, with any scheme or none. A user's name and the host stay, since they help the reader.
import { isPlaceholder } from './placeholders.js';
import { looksRandom, type Span } from './span.js';

const SLASH = String.raw`(?:\\{0,4}/|\\{1,4}u002[Ff]|&#(?:47|x2[Ff]);)`;
const USER = String.raw`(?:\$\{[^\s{}]{1,64}\}|\{\{[\w .]{1,64}\}\}|[^\s:/\\"'\x60?#[{]|[{](?![{])|#(?=[{])){0,128}`;
const PASSWORD = String.raw`(?:(?!://)[^\s@"'\x60\\]|\\{1,4}(?:[/$!_*]|u00(?!40|2[02])[2-7][\da-fA-F])|(?<=\w)\\{0,4}'(?=\w)){1,2048}(?:@[^\s@"'\x60\\/?,;:<>()[\]]{0,64}(?=@)){0,4}`;

const AT = String.raw`(?:@|\\{1,4}u0040)`;

/** An earlier redaction may have left the password's copy, so its marker is found again. */
const MASKED = String.raw`\[?\[REDACTED \w+\]`;

/** Without a scheme, only what follows the `@` tells an address: Go's `tcp(…)`, a port, or a host and a database. */
const SERVER = String.raw`(?:(?:tcp[46]?|unix|cloudsql)\(|\(?[\w.-]{1,253}(?::\d{2,5}(?![\w.-])|/\w)|/\w|(?:localhost|\d{1,3}(?:\.\d{1,3}){3})\b|[\w.-]{1,253}(?:\]\(|[|<])mailto:)`;

/** Before a colon and an address, these are a scheme or a label. */
const NO_USER = '(?:mailto|npm|jsr|github|file|sips?|xmpp|acct|[Ee]-?mail|[Cc]ontact|[Ff]rom|[Tt]o|[Cc]c)';

const PLACES = [
  // The user's part of a URL, and the same where HTML has made a link of the password and the host.
  new RegExp(`:${SLASH}{2}(?<user>${USER}):(?<password>${MASKED}|${PASSWORD})${AT}(?!sha256:)`, 'dg'),
  new RegExp(String.raw`:${SLASH}{2}${USER}:(?<password>[^\s@<]{0,64}<a [^<>@]{0,200}mailto:[^\s@]{1,256})@`, 'dg'),
  // The same in a URL that is percent-encoded whole.
  /%3A%2F%2F[\w.~-]{0,128}(?:%2540[\w.-]{1,64})?%3A(?<password>(?:[\w.~!*-]|%(?!40|2F)[\dA-F]{2}){1,256})%40/dgi,
  // A parameter, as JDBC has it. Go's JSON escapes the ampersand.
  /(?:[?&;]|\\u0026)(?:amp;)?(?:password|passwd|pwd)(?:=|\\{1,4}u003d)(?<=:\\{0,4}\/\\{0,4}\/[^\s"'`]{1,300})(?<password>[^\s&;"'`\\]{0,255}[^\s&;"'`\\).,])/dgi,
  // No scheme. These start at the `@`, which is rare, and look back.
  new RegExp(
    String.raw`@(?!sha\d+:)(?=${SERVER})(?<=(?:^|[\s"'\x60=(,>]|\\n)(?!${NO_USER}:)[\w.-]{1,64}(?<!\.(?:com|org|net)):(?<password>${MASKED}|(?!//)[^\s:"'\x60\\/]{1,256})@)`,
    'dg',
  ),
  /@(?<=(?:\boracle:\w{3,4}:|\bsqlplus (?:-\w+ )?)\w{1,64}\/(?<password>[^\s"'`\\/@]{1,256})@)/dg,
];

/** A user that may be a token. What follows it as a password is then a constant, or nothing. */
const LONG_USER = new RegExp(
  String.raw`:${SLASH}{2}\[?(?<token>${MASKED}|[\w.~%+=-]{16,512})(?::[\w-]{0,32})?${AT}`,
  'dg',
);

/** Editors take `password@host` for an e-mail address, and repeat it as a link's target or its label. */
const COPY =
  /(?<host>[\w-]{1,63})[^\s@]{0,300}?(?: ?[<([]?mailto:|"[^<>@]{0,200}>|\|(?!mailto:))(?<copy>[^\s@]{1,256})(?:@|%40)\k<host>/dy;

/** What follows the colon is a port, and the `@` belongs to something later. */
const PORT =
  /^(?:\d{1,5}|\w*port|\$\w+|[$#]?\{.*?\}|<\w+>|%[sdv]|\*)(?:[/?,;|)\]>]|\\+\/)|^(?:\w*port|\$\w+|[$#]?\{.*?\}|<\w+>|%[sdv]|\*)#/i;

/** A port and a fragment, or a path, unless the scheme has no use for those or the text is random. */
const PORT_OR_PATH = /^\d{1,5}#|^\\*\/|\/$/;
const SERVICE_SCHEME =
  /(?:postgres(?:ql)?|mysql|mariadb|mssql|sqlserver|oracle|mongodb|rediss?|amqps?|mqtts?|nats|kafka|clickhouse|smtps?|imaps?|ldaps?)(?:\+\w+)?$/i;

function isAddress(before: string, user: string, password: string): boolean {
  // `ssh://git@host:owner/name@v1` has a host where a user's name would be.
  if (PORT.test(password) || (user.includes('@') && password.includes('/'))) return true;
  if (!PORT_OR_PATH.test(password) || SERVICE_SCHEME.test(before)) return false;
  const isDriveOrHost = user.length === 1 || user.includes('.');
  return isDriveOrHost || !(looksRandom(password) && /\d/.test(password));
}

/** A name such as `gitlab-ci-token` or `deploymentuser2024` has words in it, and its digits in one place. */
function isToken(user: string): boolean {
  const runs = user.replace(/%[\dA-F]{2}/gi, ' ').match(/[A-Za-z\d]{16,}/g) ?? [];
  return (
    /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i.test(user) ||
    runs.some((run) => /\d[A-Za-z]+\d/.test(run)) ||
    (user.length >= 20 && looksRandom(user) && !/[a-z]{5}/.test(user))
  );
}

export function* urlPasswords(text: string): Generator<Span> {
  for (const place of PLACES) {
    for (const match of text.matchAll(place)) {
      const { user, password } = match.groups as { user?: string; password: string };
      const before = text.slice(Math.max(0, match.index - 32), match.index);
      if (user !== undefined && isAddress(before, user, password)) continue;
      const isMasked = password.includes('[REDACTED ');
      if (!isMasked && (isPlaceholder(password) || isPlaceholder(password.replace(/^\[/, '')))) continue;
      const [start, end] = match.indices!.groups!.password!;
      if (!isMasked) yield { kind: 'password', start, end };
      yield* copyAfter(text, match, 'password');
    }
  }
}

export function* urlTokens(text: string): Generator<Span> {
  for (const match of text.matchAll(LONG_USER)) {
    const [start, end] = match.indices!.groups!.token!;
    const user = text.slice(start, end);
    if (isToken(user)) yield { kind: 'token', start, end };
    else if (!user.includes('[REDACTED ')) continue;
    yield* copyAfter(text, match, 'token');
  }
}

function* copyAfter(text: string, { 0: found, index }: RegExpExecArray, kind: string): Generator<Span> {
  COPY.lastIndex = index + found.length;
  const copy = COPY.exec(text)?.indices?.groups?.copy;
  if (copy) yield { kind, start: copy[0], end: copy[1] };
}
