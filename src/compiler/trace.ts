// Tells whether a request would give what it gave last time, without compiling it.
//
// The stages after the search see the policy, what the search found, the objects whose ids they are given, and the replies
// to their questions. A trace is a digest of all that, and the questions themselves, so that they can be asked again.
// Ninja treats a compiler's list of headers in this way. Recording the search's own reads would not do, since most
// requests visit a postings list that any edit changes.
import { blockersOf } from '../lookup/readiness.js';
import { Digest } from '../model/digest.js';
import { type Asked, COLLECTIONS, type PathIndex, type Questions, type WholeIndex } from '../model/snapshot.js';
import type { Policy } from '../query/policy.js';
import type { Search } from '../query/search/search.js';
import { coarse } from '../text/statistics.js';

type Askable = Questions & Omit<PathIndex, 'of'>;

const inAnyOrder = (digest: Digest, rows: readonly unknown[]) =>
  digest.data(rows.map((row) => JSON.stringify(row)).sort());
const withIds = (digest: Digest, rows: readonly { id: number }[]) =>
  inAnyOrder(digest.objectSet(rows.map(({ id }) => id)), rows);
const asItIs = (digest: Digest, reply: unknown) => digest.data(reply);

/** How each reply is digested. Every id in it must be added as an object, since the asker may go on to read it. */
export const REPLIES: { [Name in keyof Askable]: (digest: Digest, reply: ReturnType<Askable[Name]>) => unknown } = {
  objectsWith: (digest, ids) => digest.objectSet(ids),
  linksOf(digest, { neighbours, links }) {
    for (let at = 0; at < links.length; at++) digest.word(links[at]!).object(neighbours[at]!);
  },
  companionsOf(digest, { ids, cosines }) {
    for (let at = 0; at < ids.length; at++) digest.object(ids[at]!).number(cosines[at]!);
  },
  at: (digest, ids) => digest.objects(ids),
  under(digest, byPattern) {
    for (const pattern of [...byPattern.keys()].sort()) digest.objects(byPattern.get(pattern)!);
  },
  piece: (digest, piece) => piece && digest.object(piece.object.id),
  namesMatching: withIds,
  allNames: withIds,
  areas: withIds,
  pointedLines: (digest, byTarget) => inAnyOrder(digest, [...byTarget]),
  waits: inAnyOrder,
  unresolved: inAnyOrder,
  all: asItIs,
  allDefinedNames: asItIs,
  leftOut: asItIs,
  prose: asItIs,
  scopeOf: asItIs,
  unreadable: asItIs,
};

const NAMES = Object.keys(REPLIES) as (keyof Askable)[];

/** A question is written as a letter for its name, and then its arguments as JSON without the brackets. */
const FIRST_LETTER = 'a'.charCodeAt(0);

/**
 * These seldom recur, and their replies are digested sooner than they would be looked up. They are also how the ranking
 * reaches further files, so their digests cover what this request's similar commits say of each.
 */
const CHEAP = new Set<keyof Askable>(['objectsWith', 'companionsOf']);

/** Most other questions recur, but a large repository has no end of them. */
const MOST_REMEMBERED = 30_000;

export class Tracer {
  /** It notes each question. */
  readonly snapshot: WholeIndex;
  private readonly known = new Map<string, Asked>();
  private readonly shared: number;
  private start = 0;
  private supports: Map<number, number> | undefined;

  constructor(private readonly plain: WholeIndex) {
    const asked: Asked[] = [];
    const paths: PathIndex = Object.create(plain.paths);
    this.snapshot = Object.assign(Object.create(plain), { asked, paths });
    for (const [at, name] of NAMES.entries()) {
      const letter = String.fromCharCode(FIRST_LETTER + at);
      const ask = this.askerOf(name);
      const noting = (first?: unknown, second?: unknown) => {
        const reply = ask(first, second);
        const question = letter + written(first) + (second === undefined ? '' : `,${written(second)}`);
        asked.push(this.noted(question, () => reply));
        return reply;
      };
      Object.assign(name in paths ? paths : this.snapshot, { [name]: noting });
    }
    const { code, test, data } = plain.collections;
    const sizes = COLLECTIONS.map((collection) => coarse(plain.collections[collection].objects));
    const sources = coarse(code.objects + test.objects + data.objects);
    this.shared = new Digest(plain.catalog).data([plain.settings, sizes, sources]).value;
  }

  /** Starts a request's trace once it has been searched. `key` covers the request itself and the program. */
  begin(key: string, policy: Policy, search: Search | null): void {
    this.supports = search?.similar.supportDigests(this.plain.catalog);
    const digest = new Digest(this.plain.catalog, this.supports).number(this.shared).text(key);
    const { seeds, seedParts, scopes, had, intent, ...options } = policy;
    for (const { id } of [...seeds, ...seedParts.map(({ object }) => object)])
      digest.object(id).data(blockersOf(this.plain, id));
    for (const { pattern, via } of scopes) digest.text(pattern).objects(via ? [via.id] : []);
    digest.data([seedParts.map(({ uri }) => uri), [...had.lines], had.unknown, intent === null, options]);
    search?.addTo(digest);
    this.start = digest.value;
    this.snapshot.asked.length = 0;
  }

  /** Whether the request that was begun would repeat the run that left this trace. */
  holds(trace: unknown): boolean {
    if (typeof trace !== 'string' || !trace.startsWith(`${this.start} `)) return false;
    try {
      const questions = trace.split('\n').slice(1);
      return trace.startsWith(this.headOf(questions.map((question) => this.askedAgain(question))));
    } catch {
      // It was damaged, or it asks about an object that is gone.
      return false;
    }
  }

  end(): string {
    const asked = [...new Set(this.snapshot.asked)];
    return this.headOf(asked) + asked.map(({ question }) => question).join('\n');
  }

  private headOf(asked: Asked[]): string {
    const digest = new Digest(this.plain.catalog);
    for (const one of asked) digest.number(one.digest);
    return `${this.start} ${digest.value}\n`;
  }

  private askedAgain(question: string): Asked {
    return this.noted(question, (name) => this.askerOf(name)(...JSON.parse(`[${question.slice(1)}]`)));
  }

  private noted(question: string, replyTo: (name: keyof Askable) => unknown): Asked {
    const name = NAMES[question.charCodeAt(0) - FIRST_LETTER]!;
    const isKept = !CHEAP.has(name);
    let asked = isKept ? this.known.get(question) : undefined;
    if (!asked) {
      const digest = new Digest(this.plain.catalog, isKept ? undefined : this.supports).text(question);
      REPLIES[name](digest, replyTo(name) as never);
      asked = { question, digest: digest.value };
      if (this.known.size === MOST_REMEMBERED) this.known.clear();
      if (isKept) this.known.set(question, asked);
    }
    return asked;
  }

  private askerOf(name: keyof Askable): (...given: unknown[]) => unknown {
    const owner = name in this.plain.paths ? this.plain.paths : this.plain;
    return Reflect.get(owner, name).bind(owner);
  }
}

function written(argument: unknown): string {
  return typeof argument === 'number' ? `${argument}` : (JSON.stringify(argument) ?? '');
}
