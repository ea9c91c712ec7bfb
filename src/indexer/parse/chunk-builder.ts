// Turns an adapter's drafts into records: cleaned, cut into parts, hashed and counted.
import type { Facts } from '../../model/answer.js';
import { uriOfId, uriOfPath } from '../../model/identifier.js';
import { baseName } from '../../model/paths.js';
import type { Declarations, FileRecord, ObjectRecord, RecordChunk } from '../../model/records.js';
import { collectionOfKind } from '../../model/snapshot.js';
import { isClosed } from '../../model/status.js';
import { GrowableArray } from '../../model/typed-arrays.js';
import { isWorkKind } from '../../model/vocabulary.js';
import { encodeDefinitions } from '../../store/definitions.js';
import { hashBytes } from '../../text/hash.js';
import { oneLine, shortened } from '../../text/printable.js';
import { columnsOf, partRecordsOf } from '../analysis/columns.js';
import { cutIntoParts } from '../analysis/cut.js';
import { hasGeneratedHeader } from '../analysis/generated.js';
import { type Grammars, outlineOf } from '../analysis/outline.js';
import { TermCounter } from '../analysis/term-counter.js';
import { normalised } from '../formats/decode.js';
import { withoutEncodedRuns } from '../formats/encoded-runs.js';
import { type Redaction, redact, redactField } from '../formats/redact.js';
import type { Draft } from '../sources/adapter.js';
import { isMarkdown } from '../sources/plain.js';

const LONGEST_TITLE = 300;
const LONGEST_FACT = 200;
const MAX_FACTS = 40;

export class ChunkBuilder {
  private readonly files: FileRecord[] = [];
  private readonly texts = new GrowableArray<Uint8Array>(new Uint8Array(1 << 16));
  private readonly counter = new TermCounter();

  /** Without grammars, no syntax is read. */
  constructor(private readonly grammars: Grammars | null) {}

  addFile(file: FileRecord): FileRecord {
    this.files.push(file);
    return file;
  }

  /**
   * Appends to `redactions` any credentials that appear only after parsing, such as those written with escapes.
   * `isMarked` is whether `.gitattributes` calls it generated, and outranks its header.
   */
  addObject(
    path: string,
    draft: Draft,
    fileBytes: Buffer,
    redactions: Redaction[],
    isMarked: boolean | null = null,
  ): ObjectRecord {
    const { kind, line = 1 } = draft;
    const found: Redaction[] = [];
    // Redacted first, since a credential that lost its middle would no longer be recognised.
    const bytes = withoutEncodedRuns(
      draft.text === undefined ? fileBytes : Buffer.from(redact(normalised(draft.text), found)),
    );
    for (const redaction of found) redactions.push({ kind: redaction.kind, line });
    const id = draft.id === undefined ? undefined : clean(draft.id);
    const title = draft.title === undefined ? (id ?? baseName(path)) : shortened(clean(draft.title), LONGEST_TITLE);
    const status = draft.status ? shortened(clean(draft.status), LONGEST_FACT) : null;
    const prose =
      draft.prose === undefined ? null : withoutEncodedRuns(Buffer.from(redact(normalised(draft.prose)))).toString();
    const collection = collectionOfKind(kind);
    const isCode = collection === 'code' || collection === 'test';
    const outline = isCode && this.grammars ? outlineOf(this.grammars, path, bytes) : null;
    const isCut = collection !== 'prose' || kind === 'document' || kind === 'issue';
    const cuts = outline
      ? outline.cuts
      : isCut
        ? cutIntoParts(bytes, draft.text !== undefined ? collection === 'prose' : isMarkdown(path))
        : null;
    const definitions = outline?.definitions ?? null;
    // Every issue has the words of its template, and the word "issue" of its folder. Only its name finds a template.
    const isTemplate = draft.areas?.some(([role]) => role === 'template') === true;
    const unranked = isTemplate || (collection === 'prose' && (draft.unranked === true || isMarked === true));
    this.texts.append(bytes);
    const { words, termCount, partIndexLength } = this.counter.count({
      path: isTemplate ? baseName(path) : path,
      title,
      bytes,
      prose,
      cuts: cuts && partRecordsOf(bytes, cuts, definitions ?? []),
      definitions,
      collection,
      unranked,
    });
    const record = {
      uri: id === undefined ? uriOfPath(kind, path) : uriOfId(kind, id),
      kind,
      title,
      line,
      status,
      open: isWorkKind(kind) && (draft.open ?? !isClosed(status)),
      hash: hashBytes(bytes),
      facts: draft.facts ? factsJson(draft.facts) : null,
      declarations: declarationsOf(draft, id, isWorkKind(kind) || isTemplate ? (prose ?? bytes.toString()) : null),
      definitions: definitions && encodeDefinitions(definitions),
      termCount,
      partIndexLength,
    };
    const isGenerated = isMarked ?? (collection !== 'prose' && hasGeneratedHeader(bytes));
    const content = { bytes, words, lines: cuts?.at(-1)?.lines[1], definitions, isGenerated };
    return Object.assign(record, { columns: columnsOf(path, record, content) });
  }

  finish(): RecordChunk {
    const { terms, counts, partIndexes } = this.counter;
    return {
      files: this.files,
      texts: this.texts.copy(),
      terms: terms.copy(),
      counts: counts.copy(),
      partIndexes: partIndexes.copy(),
    };
  }
}

/** Parsed values are cleaned again, since YAML and JSON escapes can hide credentials and control characters. */
function clean(text: string): string {
  const line = oneLine(redact(text));
  return /[\ud800-\udfff]/.test(line) ? Buffer.from(line).toString() : line;
}

function declarationsOf(draft: Draft, id: string | undefined, prose: string | null): Declarations | null {
  const { aliases = [], references = [], areas = [] } = draft;
  if (id === undefined && prose === null && aliases.length + references.length + areas.length === 0) return null;
  const byNumber = !draft.notByNumber;
  // Only the id and an alias like `ADR-7` have a number that is the object's own: a slug like `phase-2` does not.
  const names = aliases.map((alias) => ({ name: clean(alias), byNumber: byNumber && alias.startsWith('ADR-') }));
  const version = /@[^@]+$/.exec(id ?? '')?.[0] ?? '';
  return {
    names:
      id === undefined
        ? names
        : [{ name: id, byNumber }, ...names.map((one) => ({ ...one, name: one.name + version }))],
    references: references.map((reference) => {
      const { name, paths } = reference.lookup;
      const lookup = { ...reference.lookup, name: name && clean(name), paths: paths?.map((path) => redact(path)) };
      return { ...reference, text: clean(reference.text), lookup };
    }),
    areas: areas.map(([role, pattern]) => [role, clean(pattern)]),
    prose,
  };
}

function factsJson(facts: Facts): string | null {
  const short = (text: string) => shortened(clean(text), LONGEST_FACT);
  const entries = Object.entries(facts)
    .slice(0, MAX_FACTS)
    .map(([key, value]) => [
      short(key),
      Array.isArray(value) ? value.slice(0, MAX_FACTS).map(short) : short(redactField(key, String(value))),
    ]);
  return entries.length === 0 ? null : JSON.stringify(Object.fromEntries(entries));
}
