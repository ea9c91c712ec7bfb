import { Fields, isMapping } from './fields.js';
import { lineCounter } from './lines.js';
import { CONFLICT_MARKER, errorAt, type Note, ParseProblem } from './problem.js';
import { MAX_DEPTH } from './yaml.js';

export interface JsonValue {
  value: unknown;
  line: number;
}

/** The records of a JSON Lines text. A broken line is noted, and the others still load. */
export function readJsonLines(text: string, notes: Note[]): Fields[] {
  return text.split('\n').flatMap((source, at) => {
    const line = at + 1;
    const content = source.trim();
    if (content === '') return [];
    const value = parsedOrUndefined(content);
    if (isMapping(value)) return new Fields(value, line);
    if (CONFLICT_MARKER.test(content) || /^(?:={7}|\|{7})/.test(content)) {
      notes.push(errorAt(line, 'merge_conflict', 'A merge conflict marker was skipped. Resolve the conflict.'));
    } else {
      notes.push(errorAt(line, 'parse_error', 'This line is not a whole JSON object, and was skipped.'));
    }
    return [];
  });
}

/**
 * The arrays and objects of a text that holds any number of them, one after another, on any lines. What is nested too
 * deeply is a problem, unless a `standIn` is given to take its place.
 */
export function readJsonValues(text: string, standIn?: string): JsonValue[] {
  const values: JsonValue[] = [];
  const lineAt = lineCounter(text);
  let depth = 0;
  let start = 0;
  let before = '';
  let from = 0;
  const tooDeep = (at: number) => new ParseProblem(lineAt(at), `It is nested deeper than the limit of ${MAX_DEPTH}.`);
  for (let at = 0; at < text.length; at++) {
    const character = text[at]!;
    if (character === '{' || character === '[') {
      if (depth++ === 0) [start, from, before] = [at, at, ''];
      if (depth === MAX_DEPTH + 1) {
        if (standIn === undefined) throw tooDeep(at);
        before += text.slice(from, at) + JSON.stringify(standIn);
      }
    } else if (depth === 0) {
      if (character.trim() !== '') throw new ParseProblem(lineAt(at), 'This is not a JSON array or object.');
    } else if (character === '"') {
      for (at++; at < text.length && text[at] !== '"'; at++) if (text[at] === '\\') at++;
    } else if (character === '}' || character === ']') {
      if (--depth === MAX_DEPTH) from = at + 1;
      if (depth > 0) continue;
      try {
        values.push({ value: JSON.parse(before + text.slice(from, at + 1)), line: lineAt(start) });
      } catch (error) {
        // V8 gives the place for most faults, but not for all.
        const offset = before === '' ? /at position (\d+)/.exec(String(error))?.[1] : undefined;
        const what = offset ? 'This line' : 'The value that starts here';
        throw new ParseProblem(lineAt(start + Number(offset ?? 0)), `${what} is not valid JSON.`);
      }
    }
  }
  if (depth > MAX_DEPTH) throw tooDeep(start);
  if (depth > 0) throw new ParseProblem(lineAt(start), 'The JSON that starts here is cut off.');
  return values;
}

export function parsedOrUndefined(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
