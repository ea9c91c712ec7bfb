// Finds what is assigned to a name that marks a secret, in the syntax of any settings file. It parses no file, so a
// broken one, a template, or a few lines that were pasted into an issue do as well.

/** The end of such a name. `pass` also ends ordinary words, so it must be a word of its own or a known compound. */
const SECRET_NAME =
  /pass(?:w(?:or)?d|phrase|(?<=(?:[^a-z]|^|require|store|key|db|smtp|mail|admin|user|bind)pass))|pwd|secret(?:[_.-]?key(?:[_-]?base)?)?|token|key(?<=(?:api|access|private|signing|encryption|master|license|app)[_.-]?key)/;

const NAMES = new RegExp(`(?:${SECRET_NAME.source})(?![a-z])(?:[_-]?\\d)?`, 'gi');

const ENDS_AS_SECRET = new RegExp(`${NAMES.source}$`, 'i');

export const isSecretName = (name: string) => ENDS_AS_SECRET.test(name);

/** JSON inside a string, or inside markup, has its quotes escaped once or more. */
const QUOTE = String.raw`(?:\\{0,7}["']|\\{1,4}u002[27]|&quot;|&#34;)`;
const GAP = String.raw`(?:\s|\\{1,4}[nrt]){0,80}`;

/** `line`: a value without quotes runs to the end of its line. `element`: it runs to the next tag. */
type Reach = 'line' | 'element' | 'quoted';

/** What may stand between the name and its value. The first that fits counts. */
const JOINS: [Reach, RegExp][] = (
  [
    // `name: DB_PASSWORD`, and then `value: …`, as Kubernetes, ECS and .NET have it.
    ['line', `${QUOTE}?,?(?=\\s|${QUOTE}|\\\\)${GAP}${QUOTE}?(?:value|ParameterValue)${QUOTE}? ?[:=] ?`],
    ['element', String.raw`(?:["']\s{0,4}>|</(?:key|name|param-name)>)${GAP}<(?:value|string|param-value)>`],
    [
      'element',
      String.raw`(?:(?<=<[\w:.-]{1,80})(?: [^<>\n]{0,80}[^/<>\n])?|(?<=(?:name|key)=["'][\w:.-]{1,80})["'])>`,
    ],
    ['line', String.raw`${QUOTE}?\]?[ \t]{0,80}(?:=>|:=|=(?![=~])|:(?!:))[ \t]{0,80}`],
    // `define('DB_PASSWORD', '…')` and Gradle's `storePassword '…'`.
    ['quoted', String.raw`(?<=(?:define|set\w{0,10})\( ?["'][\w.-]{1,80})["'], ?|[ \t]{1,80}(?=["'])`],
    // `requirepass …` and `ENV DB_PASSWORD …`, with nothing else on the line.
    ['line', String.raw`(?<=(?:^|\n)[ \t]{0,40}(?:ENV )?[\w.-]{1,80})[ \t]{1,80}(?=\S{1,256}(?:\n|$))`],
  ] as const
).map(([reach, pattern]) => [reach, new RegExp(pattern, 'iy')]);

const QUOTED = new RegExp(
  String.raw`(?<long>"""|''')(?<lines>[^]{1,2048}?)\k<long>|"(?<double>(?:[^"\\\n]|\\.){0,2048})"|'(?<single>(?:[^'\n]|''){0,2048})'|(?<quote>${QUOTE})(?<escaped>.{0,2048}?)(?<!\\)\k<quote>`,
  'dy',
);

/** A YAML anchor or tag for a string, which the value follows. */
const PROPERTY = /(?:&[\w-]{1,64}|!!str|!!binary) +/y;
const BLOCK = /[|>][+-]?\n(?<indent> {1,80})(?<value>.{1,2048}(?:\n\k<indent>.{1,2048}){0,100})/dy;
const ELEMENT =
  /\s{0,80}(?:<!\[CDATA\[(?<data>.{1,2048}?)\]\]>|(?<value>[^<\s](?:[^<\n]{0,2048}[^<\s])?))\s{0,80}<\//dy;
const WORD = /(?<value>[^\s"'`\\,;&)}<]{1,2048})/dy;
const LINE = /(?<value>\S(?:(?![ \t]{1,80}(?:[#;]|\\$|$)).){0,2048})/dmy;

/** The setting has its line to itself, but for the mark of a comment or a list, or the command that declares it. */
const LINE_START = /(?<=(?:^|\n)[ \t]{0,80}(?:[#;-]{1,2} {0,4})?(?:export |set )?["']?[\w.:@/[\]-]{0,120})/y;

const IN_BRACES = /(?<=\{ ?|: [^\s,]{1,200}, ?)/y;

export interface Assignment {
  name: string;
  /** What stands between the name and the value. */
  join: string;
  /** Whether quotes or tags mark the value as text, which in code is what tells it from an expression. */
  isLiteral: boolean;
  /** False within a sentence, and for what a reference falls back on, as in `${DB_PASSWORD:-…}`. */
  isEntry: boolean;
  start: number;
  end: number;
}

/** With `takesLines`, a value without quotes may have spaces and punctuation in it. */
export function* assignmentsIn(text: string, takesLines: boolean): Generator<Assignment> {
  const at = (pattern: RegExp, index: number) => {
    pattern.lastIndex = index;
    return pattern.exec(text);
  };
  for (const { 0: ending, index } of text.matchAll(NAMES)) {
    const nameEnd = index + ending.length;
    const joined = JOINS.find(([, pattern]) => at(pattern, nameEnd));
    if (!joined) continue;
    const [reach, { lastIndex: joinEnd }] = joined;
    let nameStart = index;
    while (index - nameStart < 80 && /[\w.-]/.test(text[nameStart - 1] ?? '')) nameStart--;
    // The letter of an escaped line break is no part of the name.
    if (text[nameStart - 1] === '\\' && nameStart < index) nameStart++;
    const join = text.slice(nameEnd, joinEnd);
    const isFallback = text.endsWith('${', nameStart);
    const from = joinEnd + (isFallback && text[joinEnd] === '-' ? 1 : (at(PROPERTY, joinEnd)?.[0].length ?? 0));
    // In `"NAME=value"`, the quote before the name is the one that ends the value.
    const isInString = /["'`]/.test(text[nameStart - 1] ?? '') && !/["']/.test(join);
    const literal = at(reach === 'element' ? ELEMENT : QUOTED, from);
    const isAlone = takesLines && !isInString && (join.includes('\n') || at(LINE_START, nameEnd));
    const value = literal ?? (reach === 'line' ? (at(BLOCK, from) ?? at(isAlone ? LINE : WORD, from)) : null);
    if (!value) continue;
    const { lines, double, single, escaped, data, value: plain } = value.indices!.groups!;
    const [start, end] = (lines ?? double ?? single ?? escaped ?? data ?? plain)!;
    const isLiteral = literal !== null;
    const isEntry = !isFallback && Boolean(isLiteral || isAlone || !join.includes(':') || at(IN_BRACES, nameStart));
    yield { name: text.slice(nameStart, nameEnd), join, isLiteral, isEntry, start, end };
  }
}
