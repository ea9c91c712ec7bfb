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
  /** Whether a reference with another prefix, or none, may find it by its number. */
  byNumber: boolean;
}

/** How a reference finds its target. */
export interface Lookup {
  /** The id, slug or identifier to find. */
  name?: string;
  /** The kinds expected; any kind when absent. */
  kinds?: readonly string[];
  /** Other kinds do not count. */
  strict?: boolean;
  /** The number alone does not count. */
  literal?: boolean;
  /** A match in this directory wins over any elsewhere. */
  near?: string;
  /** The paths to try, in order, when the name finds nothing. */
  paths?: string[];
}

/** Every spelling that can resolve to a name has that name's key. */
export function nameKey(text: string): string {
  const loose = looseName(splitVersion(text).name);
  return numberOf(loose) ?? loose;
}

/** The objects that a reference may mean, among the names under its key. More than one is an ambiguity. */
export function matchNames(lookup: Lookup, names: readonly Name[]): Name[] {
  const { near, ...anywhere } = lookup;
  if (near !== undefined) {
    const nearby = matchNames(
      anywhere,
      names.filter(({ path }) => directoryOf(path) === near),
    );
    if (nearby.length > 0) return nearby;
  }
  const { name, version } = splitVersion(lookup.name ?? '');
  const loose = looseName(name);
  const number = lookup.literal ? null : numberOf(loose);
  const atVersion = version === null ? names : names.filter((one) => splitVersion(one.uri).version === version);
  const expected = atVersion.filter((one) => !lookup.kinds || lookup.kinds.includes(one.kind));
  const others = lookup.strict ? [] : atVersion;
  const exactly = (one: Name) => splitVersion(one.name).name === name;
  const loosely = (one: Name) => looseName(splitVersion(one.name).name) === loose;
  const numbered = (one: Name) => number !== null && one.byNumber && nameKey(one.name) === number;
  const attempts = [
    [expected, exactly],
    [expected, loosely],
    [others, exactly],
    [others, loosely],
    [expected, numbered],
  ] as const;
  for (const [among, matches] of attempts) {
    const found = among.filter(matches);
    if (found.length > 0) return narrowed(found);
  }
  return [];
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
