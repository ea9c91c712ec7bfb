// The fields that any YAML or front matter object may declare, shared by every adapter.
import type { Facts } from '../../model/answer.js';
import { identityOf, kindOf, SCHEME } from '../../model/identifier.js';
import type { Lookup } from '../../model/names.js';
import { directoryOf, joinPath, splitLine } from '../../model/paths.js';
import type { Reference } from '../../model/records.js';
import type { Edge } from '../../model/vocabulary.js';
import { withoutComments } from '../../text/markdown.js';
import type { Fields } from '../formats/fields.js';
import { firstHeading, percentDecoded } from '../formats/markdown.js';
import type { Draft } from './adapter.js';
import { areasOf, slashed } from './areas.js';
import { triageOf } from './triage.js';

const FACT_KEYS = ['slug', 'class', 'priority', 'date', 'branch', 'closed_at'];
const LIST_FACT_KEYS = ['labels', 'tags'];

/** Keys whose values say nothing about what the work is. */
const BOOKKEEPING =
  /^(?:id|slug|kind|schema|version|status|state|class|priority|ordinal|author|owner|assignees?|reporter|milestone|parent.*|depend.*|governed.?by|supersede.*|related|tracks|scope|modified.?files|cancelled|.*date|.*[_-](?:at|by))$/i;

/** An object with all the common fields read. `body` is the Markdown under its front matter. */
export function declared(
  kind: string,
  path: string,
  fields: Fields,
  body = '',
): Required<Pick<Draft, 'references' | 'areas' | 'aliases' | 'facts'>> & Draft {
  const named = (field: string, edge: Edge, expected: Lookup) => namedReferences(fields, field, edge, expected);
  const milestone = fields.text('milestone');
  const slug = fields.text('slug');
  return {
    kind,
    id: fields.text('id'),
    title: fields.text('title') ?? firstHeading(body),
    status: fields.text('status'),
    prose: `${proseOf(fields)}\n${withoutComments(body)}`,
    aliases: slug ? [slug] : [],
    facts: { ...(kind === 'issue' && triageOf(fields)), ...factsOf(fields) },
    areas: areasOf(fields, 'scope', 'scope'),
    references: [
      ...named('depends_on', 'depends_on', { kinds: [kind] }),
      ...named('governed_by', 'governed_by', {}),
      ...named('supersedes', 'supersedes', { kinds: [kind] }),
      ...named('superseded_by', 'supersedes', { kinds: [kind] }).map((one) => ({ ...one, reversed: true })),
      ...named('related', 'related_to', {}),
      ...named('parent', 'belongs_to', { kinds: [kind] }),
      // A milestone's title may hold commas, so a single value is split only when it looks like a list of ids.
      ...namedReferences(
        fields,
        'milestone',
        'belongs_to',
        { kinds: ['milestone'], strict: true },
        milestone && !/^[^\s,]+(?:, ?[^\s,]+)*$/.test(milestone) ? [milestone] : undefined,
      ),
      ...pathReferences(fields, 'tracks', 'tracks', path),
    ],
  };
}

/** The references in a field that names objects: by id, by identifier, as `kind:id`, or by path. */
export function namedReferences(
  fields: Fields,
  field: string,
  edge: Edge,
  expected: Lookup,
  texts?: string[],
): Reference[] {
  return fields
    .items(field, texts)
    .filter(({ text }) => !isUrl(text))
    .map(({ text, line }) => ({ edge, field, line, text, lookup: lookupOf(text, expected) }));
}

/** The references in a field that holds paths. URLs and globs name no single object. */
export function pathReferences(fields: Fields, field: string, edge: Edge, from: string): Reference[] {
  return fields
    .items(field)
    .filter(({ text }) => !isUrl(text) && !text.includes('*'))
    .map(({ text, line }) => ({ edge, field, line, text, lookup: { paths: pathsOf(text, ['', directoryOf(from)]) } }));
}

/** What a written path means from each of some directories. */
export function pathsOf(text: string, directories: string[]): string[] {
  const { path } = splitLine(slashed(text));
  const from = path.startsWith('/') ? [''] : directories;
  return [...new Set(from.flatMap((directory) => joinPath(directory, path) ?? []))];
}

export function isUrl(text: string): boolean {
  return /^(?:[a-z][a-z\d+.-]{1,20}:\/\/|mailto:|www\.)/i.test(text) && !text.startsWith(SCHEME);
}

/** Fields as readable text, for an object that shares its file with others. */
export function describe(
  title: string,
  headings: Record<string, string | undefined>,
  sections: Record<string, string | undefined>,
): string {
  const lines = Object.entries(headings).flatMap(([name, value]) => (value ? `${name}: ${value}` : []));
  const blocks = Object.entries(sections).flatMap(([name, value]) => (value ? `## ${name}\n\n${value}` : []));
  return `${[`# ${title}`, lines.join('\n'), ...blocks].filter((block) => block !== '').join('\n\n')}\n`;
}

/** Every field as readable text. */
export function describeAll(title: string, fields: Fields): string {
  const entries = Object.entries(fields.values).map(([key, value]) => [key, wordsIn(value).join(', ')] as const);
  const isLong = ([, text]: readonly [string, string]) => text.length > 120 || text.includes('\n');
  return describe(
    title,
    Object.fromEntries(entries.filter((entry) => !isLong(entry))),
    Object.fromEntries(entries.filter(isLong)),
  );
}

function lookupOf(text: string, expected: Lookup): Lookup {
  if (text.startsWith(SCHEME)) {
    const name = identityOf(text);
    return { name, kinds: [kindOf(text)], strict: true, literal: true, paths: pathsOf(percentDecoded(name), ['']) };
  }
  const [, prefix, rest = ''] = /^(rule|claim|adr|issue|milestone|knowledge|skill|file|test):\s*(.+)/.exec(text) ?? [];
  if (prefix === 'file' || prefix === 'test') return { paths: pathsOf(rest, ['']) };
  if (prefix) return { name: rest, kinds: [prefix], strict: true };
  return /[./]/.test(text) && !expected.strict
    ? { ...expected, name: text, paths: pathsOf(text, ['']) }
    : { ...expected, name: text };
}

function factsOf(fields: Fields): Facts {
  const facts: Facts = {};
  const extensions = Object.keys(fields.values).filter((key) => /^x-/i.test(key));
  for (const key of [...FACT_KEYS, ...LIST_FACT_KEYS, ...extensions]) {
    const value = (LIST_FACT_KEYS.includes(key) ? undefined : fields.text(key)) ?? fields.list(key);
    if (value.length > 0) facts[key] = value;
  }
  for (const key of extensions) {
    for (const [inner, value] of Object.entries(fields.child(key)?.values ?? {}))
      facts[`${key}.${inner}`] = wordsIn(value).join(', ');
  }
  return facts;
}

function proseOf(fields: Fields): string {
  const said = Object.entries(fields.values).filter(([key]) => !BOOKKEEPING.test(key));
  return said.flatMap(([, value]) => wordsIn(value)).join('\n');
}

/** The scalars in a value. JSON may nest without limit, but nothing that deep is prose. */
function wordsIn(value: unknown, depth = 0): string[] {
  if (value === null || value === undefined || depth > 8) return [];
  return typeof value === 'object'
    ? Object.values(value).flatMap((inner) => wordsIn(inner, depth + 1))
    : [String(value)];
}
