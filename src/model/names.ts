import { groupBy } from './collections.js';
import { splitVersion, withoutDuplicateMark } from './identifier.js';
import { compareText, compareVersions } from './order.js';
import { directoryOf } from './paths.js';

/** One name of one object. */
export interface Name {
  id: number;
  uri: string;
  kind: string;
  path: string;
  name: string;
  /** Whether a reference may find it by its number. */
  byNumber: boolean;
  /** Set when its tracker may have given its id to another. */
  isArchived?: boolean;
}

/** How a reference finds its target. */
export interface Lookup {
  /** The id, slug or identifier to find. */
  name?: string;
  /** The kinds expected; any kind when absent. */
  kinds?: readonly string[];
  /** Do not fall back to objects of other kinds. */
  strict?: boolean;
  /** Do not fall back to matching by number alone (`12` for `TASK-12`). */
  literal?: boolean;
  /** Do not take an issue with another prefix for the one meant (`BACK-12` for `SHOP-12`). */
  samePrefix?: boolean;
  /** A match in this directory wins over any elsewhere. */
  near?: string;
  /** The paths to try, in order, when the name finds nothing. */
  paths?: string[];
}

/** The index key of a name. All spellings that can resolve to the same name share one key. */
export function nameKey(text: string): string {
  const loose = looseName(splitVersion(text).name);
  return numberOf(loose) ?? loose;
}

/** The objects that a reference may mean. More than one is an ambiguity. */
export type NameMatcher = (lookup: Lookup) => readonly Name[];

const SPELLINGS = {
  exact: (one: Name) => splitVersion(one.name).name,
  loose: (one: Name) => looseName(splitVersion(one.name).name),
  number: (one: Name) => (one.byNumber ? nameKey(one.name) : null),
};

/** Builds a matcher for names that share a key. They are grouped once, so a lookup need not scan them all. */
export function nameMatcher(all: readonly Name[]): NameMatcher {
  if (all.length === 0) return () => [];
  const replaced = replacedAmong(all);
  const names = all.filter(({ id }) => !replaced.has(id));
  const groupings = new Map<string, Map<string, Name[]>>();
  const answers = new Map<string, Name[]>();

  const matchesIn = (directory: string | undefined, lookup: Lookup): Name[] => {
    const { name, version } = splitVersion(lookup.name ?? '');
    const attempt = (spelling: keyof typeof SPELLINGS, text: string | null, kinds?: readonly string[]) => {
      if (text === null) return undefined;
      const grouping = `${spelling} ${directory === undefined} ${version === null}`;
      const placeOf = (one: Name) =>
        JSON.stringify([
          SPELLINGS[spelling](one),
          directory === undefined ? null : directoryOf(one.path),
          version === null ? null : splitVersion(one.uri).version,
        ]);
      if (!groupings.has(grouping)) groupings.set(grouping, groupBy(names, placeOf));
      const place = JSON.stringify([text, directory, version]);
      const group = groupings.get(grouping)!.get(place);
      if (!group) return undefined;
      const prefix = spelling === 'number' && lookup.samePrefix ? prefixOf(name) : '';
      const question = `${spelling} ${place} ${kinds} ${prefix}`;
      const fits = (one: Name) => (!kinds || kinds.includes(one.kind)) && answersTo(one, prefix);
      if (!answers.has(question)) answers.set(question, narrowed(group.filter(fits)));
      const found = answers.get(question)!;
      return found.length > 0 ? found : undefined;
    };
    const loose = looseName(name);
    const byName = (kinds?: readonly string[]) => attempt('exact', name, kinds) ?? attempt('loose', loose, kinds);
    return (
      byName(lookup.kinds) ??
      (lookup.strict ? undefined : byName()) ??
      attempt('number', lookup.literal ? null : numberOf(loose), lookup.kinds) ??
      []
    );
  };

  return (lookup) => {
    const nearby = lookup.near === undefined ? [] : matchesIn(lookup.near, lookup);
    return nearby.length > 0 ? nearby : matchesIn(undefined, lookup);
  };
}

/** The archived objects whose id a live one has taken, in any spelling. */
export function replacedAmong(names: readonly Name[]): Set<number> {
  const archived = names.filter(({ isArchived }) => isArchived);
  if (archived.length === 0) return new Set();
  const spelling = ({ kind, name }: Name) => `${kind} ${looseName(name)}`;
  const live = new Set(names.filter(({ isArchived }) => !isArchived).map(spelling));
  return new Set(archived.filter((one) => live.has(spelling(one))).map(({ id }) => id));
}

/** For a single lookup. */
export function matchNames(lookup: Lookup, names: readonly Name[]): readonly Name[] {
  return nameMatcher(names)(lookup);
}

/** Ignores case, zero padding and a leading `#`. */
function looseName(text: string): string {
  return text
    .toLowerCase()
    .replace(/^#/, '')
    .replace(/(?<!\d)0+(?=\d)/g, '');
}

function numberOf(loose: string): string | null {
  return /^(?:[a-z]+[-_ ]?)?(\d+(?:\.\d+){0,8})$/.exec(loose)?.[1] ?? null;
}

/** The letters before a number. In "issue 12" and "task 12" they are only a way of speaking. */
function prefixOf(name: string): string {
  return /^(?:issue[-_ ]?(?=\d)|(?:task|ticket) )?([a-z]*)/.exec(looseName(name))![1]!;
}

/** Issues with different prefixes are different issues. A plain number has the usual ones, as in `GH-12`. */
function answersTo({ kind, name }: Name, prefix: string): boolean {
  if (prefix === '' || kind !== 'issue') return true;
  const own = prefixOf(name);
  return own === prefix || (own === '' && /^(?:task|ticket|gh|gl)$/.test(prefix));
}

/** One name per object, at the highest version of each identity. */
function narrowed(found: Name[]): Name[] {
  if (found.length === 1) return found;
  const highest = new Map<string, string>();
  for (const one of found) {
    const { name, version } = splitVersion(withoutDuplicateMark(one.uri));
    if (version !== null && compareVersions(version, highest.get(name) ?? '') > 0) highest.set(name, version);
  }
  const current = [...new Map(found.map((one) => [one.id, one])).values()].filter((one) => {
    const { name, version } = splitVersion(withoutDuplicateMark(one.uri));
    return (highest.get(name) ?? null) === version;
  });
  return current.sort((left, right) => compareText(left.uri, right.uri));
}
