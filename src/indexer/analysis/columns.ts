// What every request would otherwise work out again about an object and its parts.
import { uriOfPath } from '../../model/identifier.js';
import type { PartRecord } from '../../model/part-index.js';
import { baseName, directoryOf } from '../../model/paths.js';
import type { Definition, ObjectColumns, ObjectRecord } from '../../model/records.js';
import { FLAG } from '../../model/snapshot.js';
import { TIER_RANK, tierOfKind } from '../../model/vocabulary.js';
import { fieldnormOf } from '../../text/fieldnorm.js';
import { fileTypeOf } from '../../text/file-types.js';
import { halvesOf, hashBytes, shortHash } from '../../text/hash.js';
import { LINE_FEED } from '../../text/lines.js';
import { isHardToQuote } from '../../text/quoting.js';
import { subjectOf } from '../../text/terms.js';
import { hashOfName } from '../../text/word-hash.js';
import { Words } from '../../text/words.js';
import type { Cut } from './cut.js';

const PERIPHERAL =
  /(?:^|\/)(?:_?examples?|samples?|demos?|docs?|documentation|bench(?:es|marks?)?|scripts?|tools?|contrib|tutorials?|galler(?:y|ies)|website|fuzz\w*|dist|build|deprecated|legacy|extern(?:als?)?)\//i;
const SUPPORTING = /(?:^|\/)(?:tests?|testing|dependencies|deps|third.?party)\//i;

const BYTE = 255;

/** A heading names about this many symbols, each with a comma and a space. The pack is measured later, so about will do. */
const SYMBOLS_SHOWN = 3;

const nameWords = new Words();

interface Content {
  bytes: Buffer;
  words: number;
  /** If they have been counted already. */
  lines: number | undefined;
  definitions: Definition[] | null;
  isGenerated: boolean;
}

export function columnsOf(
  path: string,
  object: Omit<ObjectRecord, 'columns'>,
  content: Content,
): ObjectColumns<number> {
  const { uri, kind, title, status, open, hash, facts, definitions, partIndexLength } = object;
  const { bytes, words } = content;
  const tier = TIER_RANK[tierOfKind(kind)];
  const isPlain =
    tier === TIER_RANK.source &&
    status === null &&
    facts === null &&
    title === baseName(path) &&
    uri === uriOfPath(kind, path);
  const [hashHigh, hashLow] = halvesOf(hash);
  return {
    tier,
    flags:
      (kind === 'test' || kind === 'implementation' ? FLAG[kind] : 0) |
      (open ? FLAG.open : 0) |
      (content.isGenerated ? FLAG.generated : 0) |
      (isHardToQuote(bytes) ? FLAG.hardToQuote : 0) |
      (partIndexLength > 0 ? FLAG.cut : 0) |
      (isPlain ? FLAG.plain : 0) |
      (PERIPHERAL.test(path) ? FLAG.peripheral : 0) |
      (SUPPORTING.test(path) ? FLAG.supporting : 0) |
      (fileTypeOf(path) === 'program' ? FLAG.program : 0),
    bytes: bytes.length,
    words,
    fieldnorm: fieldnormOf(words),
    lines: content.lines ?? linesIn(bytes),
    hashHigh,
    hashLow,
    // Its line is left out, since no answer holds it and an edit above would move it.
    digest: shortHash([path, uri, kind, title, status, hash, facts, definitions?.length].join('\0')),
    symbolBytes: symbolBytesOf(content.definitions ?? []),
    pathLength: Buffer.byteLength(path),
    depth: Math.min(BYTE, path.split('/').length),
    directory: hashOfName(directoryOf(path)) >>> 0,
    nameWords: Math.min(BYTE, nameWords.scan(Buffer.from(subjectOf(path))).count),
  };
}

/** `definitions` come by first line, the outer before the inner. */
export function partRecordsOf(bytes: Buffer, cuts: Cut[], definitions: Definition[]): PartRecord[] {
  let open: Definition[] = [];
  let next = 0;
  return cuts.map(({ lines, start, end }) => {
    open = open.filter((one) => one.lines[1] >= lines[0]);
    const within = open.at(-1);
    const first = next;
    while (next < definitions.length && definitions[next]!.lines[0] <= lines[1]) open.push(definitions[next++]!);
    return {
      lines,
      end,
      hash: halvesOf(hashBytes(bytes.subarray(start, end))),
      symbolBytes: symbolBytesOf(first === next && within ? [within] : definitions.slice(first, next)),
      withinBytes: Math.min(BYTE, within?.signature.length ?? 0),
    };
  });
}

function symbolBytesOf(definitions: Definition[]): number {
  const shown = definitions.slice(0, SYMBOLS_SHOWN);
  return Math.min(
    BYTE,
    shown.reduce((sum, { name, parent }) => sum + (parent?.length ?? -1) + name.length + 3, 0),
  );
}

function linesIn(text: Buffer): number {
  let count = 0;
  for (let at = 0; at < text.length; at = text.indexOf(LINE_FEED, at) + 1 || text.length) count++;
  return count;
}
