import yaml from 'js-yaml';
import { lineCounter } from './lines.js';
import { CONFLICT_MARKER, type Note, ParseProblem, warningAt } from './problem.js';
import { mayBeCutShort, mendYaml } from './yaml-mend.js';

export const MAX_DEPTH = 100;
const MAX_NODES = 100_000;

// Every scalar stays the text that was typed: `0052`, `1.10`, `2026-09-04`.
const { merge } = (yaml as unknown as { types: { merge: yaml.Type } }).types;
const schema = yaml.FAILSAFE_SCHEMA.extend({ implicit: [merge] });

/** Throws as js-yaml does. */
function loadStrictly(text: string, repeatedKeys = false): unknown[] {
  // Its own limit counts the levels a little differently, and only has to keep it from overflowing the stack.
  const options = { schema, json: repeatedKeys, maxDepth: MAX_DEPTH * 2, maxTotalMergeKeys: MAX_NODES };
  return yaml.loadAll(text, null, options);
}

/** The documents of YAML as people write it. `firstLine` is the text's place in its file. */
export function readYaml(text: string, firstLine: number, notes: Note[]): unknown[] {
  const marker = CONFLICT_MARKER.exec(text);
  if (marker) {
    const line = firstLine + lineCounter(text)(marker.index) - 1;
    throw new ParseProblem(line, 'A merge conflict marker is in the way. Resolve the conflict.', 'merge_conflict');
  }
  const documents = (mayBeCutShort(text) ? undefined : attempt(text)) ?? recover(text, firstLine, notes);
  checkSize(documents, firstLine);
  return documents.filter((document) => document !== null && document !== undefined && document !== '');
}

function attempt(text: string): unknown[] | undefined {
  try {
    return loadStrictly(text);
  } catch {
    return undefined;
  }
}

/** A value that passes a limit is left as it is, to be refused by name. */
function needsNoQuotes(value: string): boolean {
  try {
    loadStrictly(value);
    return true;
  } catch (error) {
    return String(error).includes('maxDepth');
  }
}

function recover(text: string, firstLine: number, notes: Note[]): unknown[] {
  const note = (line: number, message: string) => notes.push(warningAt(firstLine + line, 'recovered_yaml', message));
  const mended = mendYaml(text, needsNoQuotes, note);
  for (let repeatedKeys = false; ; repeatedKeys = true) {
    try {
      return loadStrictly(mended, repeatedKeys);
    } catch (error) {
      const { reason = String(error), mark } = error as Partial<yaml.YAMLException>;
      const line = Math.min(mark?.line ?? 0, text.trimEnd().split('\n').length - 1);
      if (reason.includes('maxDepth')) throw tooDeep(firstLine + line);
      if (reason.includes('maxTotalMergeKeys')) throw tooLarge(firstLine + line);
      if (repeatedKeys || reason !== 'duplicated mapping key') {
        throw new ParseProblem(firstLine + line, `This is not valid YAML: ${reason}.`);
      }
      note(line, 'A key is repeated, and its last value was used. Remove the others.');
    }
  }
}

/** Walks the value as its aliases would expand, and stops at the limit. */
function checkSize(documents: unknown[], line: number): void {
  let nodes = 0;
  const visit = (value: unknown, depth: number) => {
    if (++nodes > MAX_NODES) throw tooLarge(line);
    if (typeof value !== 'object' || value === null) return;
    if (depth > MAX_DEPTH) throw tooDeep(line);
    for (const child of Object.values(value)) visit(child, depth + 1);
  };
  for (const document of documents) visit(document, 1);
}

function tooDeep(line: number): ParseProblem {
  return new ParseProblem(line, `The YAML is nested deeper than the limit of ${MAX_DEPTH}.`, 'limit_exceeded');
}

function tooLarge(line: number): ParseProblem {
  return new ParseProblem(line, 'The YAML expands to more than the limit of 100,000 nodes.', 'limit_exceeded');
}
