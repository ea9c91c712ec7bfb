import matter from 'gray-matter';
import { Fields, isMapping } from './fields.js';
import { lineCounter } from './lines.js';
import { type Note, ParseProblem } from './problem.js';
import { readYaml } from './yaml.js';

export interface Markdown {
  /** Null when there is no front matter. */
  fields: Fields | null;
  body: string;
  bodyLine: number;
}

/** gray-matter's search for comments takes quadratic time in a run of blank lines. */
const MOST_BLANK_LINES = 100;

export function readMarkdown(text: string, notes: Note[]): Markdown {
  const start = Math.max(0, text.search(/\S/));
  const opening = /^---[ \t]*([a-z]*)[ \t]*(?:\n|$)/i.exec(text.slice(start, start + 200));
  if (!opening) return { fields: null, body: text, bodyLine: 1 };

  const lineAt = lineCounter(text);
  const fenceLine = lineAt(start);
  if (!/^(?:ya?ml)?$/i.test(opening[1]!)) {
    throw new ParseProblem(
      fenceLine,
      `The front matter names the language "${opening[1]}". Only YAML is read, and nothing is run.`,
    );
  }
  // gray-matter ends the block at the first line that merely starts with its closing delimiter, and accepts a block that
  // never ends. So its delimiter is the whole closing line, as this file spells it.
  const source = text.slice(start);
  const closing = /\n((?:-{3,}|\.\.\.)[ \t]*)(\n|$)/.exec(source);
  if (!closing) throw new ParseProblem(fenceLine, 'The front matter is never closed. End it with a line of "---".');
  const blankRuns = source.slice(0, closing.index).match(/\s{2,}/g);
  if (blankRuns?.some((run) => run.split(/[\n\r\u2028\u2029]/).length > MOST_BLANK_LINES)) {
    throw new ParseProblem(
      fenceLine,
      `The front matter passes the limit of ${MOST_BLANK_LINES} blank lines in a row.`,
      'limit_exceeded',
    );
  }

  // Given options, gray-matter caches nothing. The YAML that it hands over starts on the opening fence's line.
  const split = matter(closing[2] ? source : `${source}\n`, {
    delimiters: ['---', `${closing[1]}\n`],
    engines: { yaml: (yaml: string) => ({ documents: readYaml(yaml, fenceLine, notes) }), javascript: refuse },
  });
  const { documents: [data = {}, second] = [] } = split.data as { documents?: unknown[] };
  if (second !== undefined) {
    const line = fenceLine + lineCounter(split.matter)(split.matter.search(/^(?:---|\.\.\.)/m)) - 1;
    throw new ParseProblem(line, 'This line splits the front matter in two. Remove it, or leave only "---" on it.');
  }
  if (!isMapping(data))
    throw new ParseProblem(fenceLine + 1, 'The front matter is not a mapping of "key: value" lines.');
  return {
    fields: new Fields(data, fenceLine + 1, split.matter.slice(split.matter.indexOf('\n') + 1)),
    body: split.content,
    bodyLine: lineAt(text.length - split.content.length),
  };
}

function refuse(): never {
  throw new Error('Front matter is never run.');
}
