// Globs run as a non-deterministic automaton, in time proportional to the glob's length times the path's. Matchers that
// translate to regular expressions backtrack: picomatch 4 takes seconds on `*a*a*a*a*a*a*a*a*a*b` and 40 letters.

export type PathTest = (path: string) => boolean;

/**
 * An NFA state. It consumes one character that it `accepts` or, if that is null, has epsilon transitions to all of
 * `next`.
 */
interface State {
  accepts: ((character: string) => boolean) | null;
  next: number[];
}

const SPECIAL = /[*?[{\\]/;

const ANY = () => true;
const IN_SEGMENT = (character: string) => character !== '/';

export function isGlob(pattern: string): boolean {
  return SPECIAL.test(pattern);
}

/** A glob that matches exactly this path. */
export function escapeGlob(path: string): string {
  return path.replace(/[*?[\]{}\\]/g, '\\$&');
}

/** The directory that holds every match. */
export function globBase(glob: string): string {
  const special = glob.search(SPECIAL);
  return glob.slice(0, Math.max(0, glob.lastIndexOf('/', special < 0 ? glob.length : special)));
}

/** Supports `*`, `**`, `?`, `[a-z]`, `[!a]`, `{a,b}` and `\` escapes. Dot files match like any other. */
export function compileGlob(glob: string): PathTest {
  if (!isGlob(glob)) return (path) => path === glob;
  // Most paths fail on the literal ends, which costs far less than running the automaton.
  const prefix = glob.slice(0, glob.search(SPECIAL));
  let tail = glob.length;
  while (tail > 0 && !'*?]}/\\'.includes(glob[tail - 1]!)) tail--;
  const suffix = glob.slice(tail);
  const hasEnds: PathTest = (path) => path.startsWith(prefix) && path.endsWith(suffix);
  const middle = glob.slice(prefix.length, tail);
  if ((middle === '**/*' || (middle === '**' && suffix === '')) && /(?:^|\/)$/.test(prefix)) return hasEnds;
  const states = automatonOf([...glob]);
  return (path) => hasEnds(path) && run(states, path);
}

/** Matches what the pattern names and everything below it. It is tried as a plain path too: `app/[id]` is a real name. */
export function compileTree(pattern: string): PathTest {
  if (pattern === '') return ANY;
  const below = `${pattern}/`;
  const plainly: PathTest = (path) => path === pattern || path.startsWith(below);
  if (!isGlob(pattern)) return plainly;
  const itself = compileGlob(pattern);
  // `src/*` and `*.md` name files; anything else may name directories.
  const beneath = /(?:\*|\*\.[\w{},]{1,40})$/.test(pattern) ? () => false : compileGlob(`${below}**`);
  return (path) => plainly(path) || itself(path) || beneath(path);
}

/** Stands for whatever is not literal. No path holds it. */
const GAP = '\0';
const MAX_ALTERNATIVES = 32;

/**
 * The literal substrings of each brace expansion. A matching path contains all the substrings of at least one
 * expansion.
 */
export function literalsOf(pattern: string): string[][] {
  const glob = [...pattern];
  const braces = pairedBraces(glob);
  const lastBracket = glob.lastIndexOf(']');
  const groups: { before: string[]; choices: string[] }[] = [];
  let ways = [''];
  const append = (text: string) => {
    ways = ways.map((way) => way + text);
  };
  for (let at = 0; at < glob.length; at++) {
    const character = glob[at]!;
    const group = groups.at(-1);
    const firstMember = firstMemberAt(glob, at);
    if (character === '*' || character === '?') {
      // The slash of `**/` may match nothing.
      if (character === '*' && glob[at - 1] === '*' && glob[at + 1] === '/') at++;
      append(GAP);
    } else if (character === '[' && lastBracket > firstMember) {
      at = glob.indexOf(']', firstMember + 1);
      append(GAP);
    } else if (character === '{' && braces.has(at)) {
      groups.push({ before: ways, choices: [] });
      ways = [''];
    } else if (character === ',' && group) {
      group.choices.push(...ways);
      ways = [''];
      while (glob[at + 1] === ' ') at++;
    } else if (character === '}' && group && braces.has(at)) {
      const { before, choices } = groups.pop()!;
      const endings = before.length * (choices.length + ways.length) > MAX_ALTERNATIVES ? [GAP] : choices.concat(ways);
      ways = before.flatMap((start) => endings.map((ending) => start + ending));
    } else append(character === '\\' ? (glob[++at] ?? GAP) : character);
  }
  return ways.map((way) => way.split(GAP).filter((text) => text !== ''));
}

/** Splits a comma-separated string, leaving the commas inside braces alone. */
export function splitList(text: string): string[] {
  const items: string[] = [];
  let depth = 0;
  let start = 0;
  for (let at = 0; at <= text.length; at++) {
    if (text[at] === '{') depth++;
    else if (text[at] === '}') depth = Math.max(0, depth - 1);
    else if (at === text.length || (text[at] === ',' && depth === 0)) {
      items.push(text.slice(start, at).trim());
      start = at + 1;
    }
  }
  return items.filter((item) => item !== '');
}

/** State 0 is the start and the last state is the match. */
function automatonOf(glob: string[]): State[] {
  const states: State[] = [];
  const add = (accepts: State['accepts'], ...steps: number[]) =>
    states.push({ accepts, next: steps.map((step) => states.length + step) }) - 1;
  const braces = pairedBraces(glob);
  const groups: { fork: number; exits: number[] }[] = [];
  const lastBracket = glob.lastIndexOf(']');
  for (let at = 0; at < glob.length; at++) {
    const character = glob[at]!;
    const group = groups.at(-1);
    const firstMember = firstMemberAt(glob, at);
    if (character === '*') {
      const start = at;
      while (glob[at + 1] === '*') at++;
      // Whoever writes `**.ts` means every directory, so the stars need only begin a segment.
      const isDeep = at > start && '/{,'.includes(glob[start - 1] ?? '/');
      const takesSlash = isDeep && glob[at + 1] === '/';
      if (takesSlash) add(null, 1, 4);
      add(null, 1, 2);
      add(isDeep ? ANY : IN_SEGMENT, -1);
      if (takesSlash) add(equalTo(glob[++at]!), 1);
    } else if (character === '?') add(IN_SEGMENT, 1);
    else if (character === '[' && lastBracket > firstMember) {
      const end = glob.indexOf(']', firstMember + 1);
      add(classOf(glob.slice(firstMember, end), firstMember > at + 1), 1);
      at = end;
    } else if (character === '{' && braces.has(at)) groups.push({ fork: add(null, 1), exits: [] });
    else if (character === ',' && group) {
      group.exits.push(add(null));
      states[group.fork]!.next.push(states.length);
      while (glob[at + 1] === ' ') at++;
    } else if (character === '}' && group && braces.has(at)) {
      for (const exit of groups.pop()!.exits) states[exit]!.next.push(states.length);
    } else add(equalTo(character === '\\' && at + 1 < glob.length ? glob[++at]! : character), 1);
  }
  add(null);
  return states;
}

/** Where the members of a class that opens at `at` begin. */
function firstMemberAt(glob: string[], at: number): number {
  return at + (glob[at + 1] === '!' || glob[at + 1] === '^' ? 2 : 1);
}

function pairedBraces(glob: string[]): Set<number> {
  const paired = new Set<number>();
  const opened: number[] = [];
  for (let at = 0; at < glob.length; at++) {
    if (glob[at] === '\\') at++;
    else if (glob[at] === '{') opened.push(at);
    else if (glob[at] === '}' && opened.length > 0) paired.add(opened.pop()!).add(at);
  }
  return paired;
}

function equalTo(expected: string): State['accepts'] {
  return (character) => character === expected;
}

function classOf(members: string[], negated: boolean): State['accepts'] {
  return (character) => {
    let found = false;
    for (let at = 0; at < members.length && !found; at++) {
      const low = members[at]!;
      if (members[at + 1] === '-' && at + 2 < members.length) at += 2;
      found = low <= character && character <= members[at]!;
    }
    return character !== '/' && found !== negated;
  };
}

function run(states: State[], path: string): boolean {
  const visitedAt = new Array<number>(states.length).fill(-1);
  let step = 0;
  const settle = (pending: number[]): State[] => {
    const waiting: State[] = [];
    for (let at = pending.pop(); at !== undefined; at = pending.pop()) {
      if (visitedAt[at] === step) continue;
      visitedAt[at] = step;
      const state = states[at]!;
      if (state.accepts) waiting.push(state);
      else for (const next of state.next) pending.push(next);
    }
    return waiting;
  };
  let waiting = settle([0]);
  for (const character of path) {
    if (waiting.length === 0) return false;
    step++;
    const advanced: number[] = [];
    for (const state of waiting) if (state.accepts!(character)) advanced.push(state.next[0]!);
    waiting = settle(advanced);
  }
  return visitedAt[states.length - 1] === step;
}
