// Passwords in lists of `key=value` that say how to connect, as ADO.NET, ODBC, libpq and Azure write them.
import { isStandIn } from './placeholders.js';
import type { Span } from './span.js';

/** It starts at the sign and looks back, which is quicker than trying each letter. */
const KEY = /=(?<=[dy] ?=)(?<=(?:^|[\s;"'`=:]|\\[nt])((?:password|passwd|pwd|accountkey|sharedaccesskey) ?)=) ?/gi;
const NEIGHBOUR =
  '(?:server|host|hostaddr|data source|database|dbname|initial catalog|user|user ?id|username|uid|dsn|driver|port|endpoint|accountname|sharedaccesskeyname)';

const QUOTED = String.raw`\{(?<braced>[^{}\n]{1,256})\}|(?<quote>'|\\{0,3}"|&quot;)(?<quoted>(?![\s+.,;)])[^"'\n]{1,256}?)\k<quote>(?=[\s;"'\x60\\]|$)`;

/** Another key of the list, next to this one, is what tells it from an assignment in code. */
const LISTS = [
  {
    before: new RegExp(String.raw`\b${NEIGHBOUR} ?=[^;\n]{0,200};(?: ?[\w ]{1,40}=[^;\n]{0,200};){0,8} ?$`, 'i'),
    after: new RegExp(`^; ?${NEIGHBOUR} ?=`, 'i'),
    value: new RegExp(String.raw`${QUOTED}|(?<bare>[^\s;"'\x60\\<]{1,256})`, 'dy'),
  },
  {
    before: new RegExp(String.raw`\b${NEIGHBOUR}=[^\s,"]{1,200} (?:\w{1,40}=[^\s,"]{1,200} ){0,8}$`, 'i'),
    after: new RegExp(`^ ${NEIGHBOUR}=`, 'i'),
    value: new RegExp(String.raw`${QUOTED}|(?<bare>[^\s"'\x60\\<]{1,256})`, 'dy'),
  },
];

const REACH = 300;

/** `user=name; password=form.password` is code, and so is a plain name where the sign has spaces around it. */
const EXPRESSION = /^[A-Za-z_$]+(?:\.|->|[([])[A-Za-z_.()[\]>,-]*$|,$/;
const NAME = /^[A-Za-z_$]+$/;

export function* connectionPasswords(text: string): Generator<Span> {
  for (const { 0: sign, 1: key = '', index } of text.matchAll(KEY)) {
    for (const { before, after, value } of LISTS) {
      value.lastIndex = index + sign.length;
      const match = value.exec(text);
      if (!match) continue;
      const { braced, quoted, bare } = match.indices!.groups!;
      const [start, end] = (braced ?? quoted ?? bare)!;
      const password = text.slice(start, end);
      // Braces quote a password in ODBC, and hold a variable in a format.
      if (isStandIn(password) || (braced && /^\d$|^[a-z_.]+$/i.test(password))) continue;
      if (bare && (EXPRESSION.test(password) || (sign !== '=' && NAME.test(password)))) continue;
      const isListed =
        after.test(text.slice(value.lastIndex, value.lastIndex + 32)) ||
        before.test(text.slice(Math.max(0, index - REACH), index - key.length));
      if (!isListed) continue;
      yield { kind: 'password', start, end };
      break;
    }
  }
}
