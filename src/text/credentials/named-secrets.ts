// Secrets that only their name marks. How much a value must look like one depends on where it stands.
import { type Assignment, assignmentsIn } from './assignments.js';
import { isStandIn } from './placeholders.js';
import { looksRandom, type Span } from './span.js';

/** `settings`: every value is text. `settings in code`: only what is quoted is. `anywhere`: nothing is known. */
export type Place = 'settings' | 'settings in code' | 'anywhere';

/** A person chooses these, so any word may be one. A token or a key is made by a machine. */
const CHOSEN = /(?:pass(?:w(?:or)?d|phrase)?|pwd|secret(?:[_.-]?key(?:[_-]?base)?)?)[_-]?\d?$/i;

/** The name of a page, a message, a switch, or another object that holds the secret. */
const ABOUT_A_SECRET =
  /(?:^|[^a-z])(?:forgot|reset|change|confirm|repeat|show|hide|enter|use|allow|has|is|generate|invalid|wrong|incorrect|missing|label|title|hint|errors?|placeholder|existing|tls|image[_-]?pull)[_.-]?(?:pass(?:word)?|secret)$/i;

const NOT_SECRET = [
  // The start of a nested value, a comment, or YAML's alias or tag.
  /^(?:[{[(|>]-?|#(?: .*)?|\*[A-Za-z_-]+|![A-Za-z]+(?: .*)?|\{[ "].*|\[[ "'].*)$/,
  // A path, an address or a version.
  /^(?:[.~]{0,2}(?:\/[a-z_.-][a-z\d_.-]*)+\/?|\w+:\/\/.*|[~^>=<v]*\d+(?:\.[\dx*]+){1,2}(?:-[\w.]+)?|\d{1,3})$/,
  // A label: the word itself in some language, or a sentence.
  /^(?:passwort|kennwort|wachtwoord|senha|parola|salasana|passord|heslo|geslo|adgangskode|mot de passe):?$/i,
  /^\D*[^\0-\x7f]\D*$|^[A-Z][a-z']*,? \S+|^(?=.* ).*\b(?:password|secret|the|must)\b/,
];

/** Tests and examples say that they are. */
const MADE_UP =
  /test|fake|dummy|example|sample|mock|invalid|^password\d$|^(?:token|secret|pass(?:word)?)123$|123456|bcdefg/i;
const CONSTANT = /^[A-Z]+(?:_[A-Z]+)+\d?$/;

export function* namedSecrets(text: string, place: Place = 'anywhere'): Generator<Span> {
  for (const assignment of assignmentsIn(text, place === 'settings')) {
    const { start, end } = assignment;
    const value = text.slice(start, end).trim();
    if (isSecret(assignment, value, place) && !isStandIn(value) && !NOT_SECRET.some((other) => other.test(value)))
      yield { kind: 'secret value', start, end };
  }
}

function isSecret({ name, join, isLiteral, isEntry }: Assignment, value: string, place: Place): boolean {
  const isChosen = CHOSEN.test(name);
  const isSetting = isEntry && (place === 'settings' || (place === 'settings in code' && isLiteral));
  if (isSetting && isChosen && !ABOUT_A_SECRET.test(name)) return true;
  if (!/^[!-~]{7,}$/.test(value)) return false;
  const isMixed = /(?<!\\)\d/.test(value) && /[A-Za-z]/.test(value);
  const isRandom = looksRandom(value) && !/[a-z]{5}/.test(value);
  if (isSetting) return isMixed || (isRandom && value.length >= 16);
  if (!isMixed || MADE_UP.test(value) || CONSTANT.test(value)) return false;
  const isGenerated = /\d\D+\d/.test(value) && (isRandom || /[A-Za-z\d]{16}/.test(value));
  // `DB_PASSWORD=…`, `mail.password=…` and `--password=…` are not how code assigns.
  if (isLiteral || (join === '=' && /^[A-Z\d_]+$|^-|^[a-z]+\.[a-z.-]+$/.test(name) && !/[.([]/.test(value)))
    return isChosen || (isGenerated && value.length >= 12);
  return isGenerated && !/[.([]/.test(value) && (isChosen || value.length >= 12);
}
