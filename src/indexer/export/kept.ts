// The export in the form in which it is kept: one row a line, without credentials.
import { groupBy } from '../../model/collections.js';
import type { ExportFacts } from '../../model/trackers.js';
import { readJsonLines } from '../formats/json.js';
import { GAP } from '../formats/problem.js';
import { mayHoldCredentials, redact, redactedJson } from '../formats/redact.js';
import { keptShapeOf } from '../sources/issue-export.js';
import { identityOfRow, isSameIssue } from './identity.js';
import { publicValues, type ShapedRow } from './restricted.js';

/** Without the credentials and restricted text that an earlier release, or an earlier setting, let in. */
export function cleanedExport(text: string, keepsRestricted: boolean): string {
  const lines = text.split('\n').map(redactedLine);
  if (keepsRestricted) return lines.join('\n');
  const rows = rowsOf(lines.join('\n'));
  for (const [at, value] of publicValues(rows).entries()) {
    const { row } = rows[at]!;
    if (value !== row.values) lines[row.line - 1] = JSON.stringify(value);
  }
  return lines.join('\n');
}

export function factsOf(text: string): ExportFacts {
  const rows = rowsOf(text);
  const ofShape = (wanted: string) => rows.filter(({ shape }) => shape === wanted).map(({ row }) => row);
  const gap = ofShape('export_note').find((note) => note.text('code') === GAP);
  return {
    gap: gap && { cause: gap.text('message') ?? '', carried: 0 },
    restricted: ofShape('restricted').flatMap((row) => row.text('id') ?? []),
    holdsBeads: ofShape('beads').length > 0,
  };
}

/** The kept export with the rows of an incomplete one put in. `carried` counts the issues that only the kept one has. */
export function amendedExport(kept: string, partial: string): { text: string; carried: number } {
  const lines = kept.split('\n');
  const given = partial.split('\n');
  const newer = issuesOf(partial);
  const byId = groupBy(newer, ({ id }) => id);
  const added = new Set(newer);
  let carried = 0;
  for (const issue of issuesOf(kept)) {
    const copies = byId.get(issue.id)?.filter((one) => isSameIssue(issue, one)) ?? [];
    if (copies.length === 0) carried++;
    else lines[issue.line - 1] = given[copies[0]!.line - 1]!;
    for (const copy of copies) added.delete(copy);
  }
  const rest = [...added].map(({ line }) => `${given[line - 1]}\n`);
  return { text: lines.join('\n').replace(/(?<=[^\n])$/, '\n') + rest.join(''), carried };
}

/** Many a whole file lacks its last line end. Only the kept row can show that a field is the start of a longer one. */
export function isCutShort({ row, shape }: ShapedRow, field: string, kept: string): boolean {
  const id = identityOfRow(row, shape)?.id;
  const earlier = rowsOf(kept).find((one) => one.shape === shape && identityOfRow(one.row, shape)?.id === id);
  const [now = '', before = ''] = [row, earlier?.row].map((one) => [one?.raw(field) ?? []].flat().join('\n'));
  return before.length > now.length && before.startsWith(now);
}

function rowsOf(text: string) {
  return readJsonLines(text, []).map((row) => ({ row, shape: keptShapeOf(row) }));
}

function issuesOf(text: string) {
  return rowsOf(text).flatMap(({ row, shape }) => {
    const identity = identityOfRow(row, shape);
    return identity ? { ...identity, line: row.line } : [];
  });
}

function redactedLine(line: string): string {
  if (!mayHoldCredentials(line)) return line;
  try {
    return redactedJson(JSON.parse(line));
  } catch {
    return redact(line);
  }
}
