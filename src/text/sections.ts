// Cuts Markdown into sections that are small enough to choose among.
import type { Lines } from '../model/identifier.js';
import { lineEndsOf } from './lines.js';
import { headingsAndFences } from './markdown.js';

export interface Section {
  lines: Lines;
  text: string;
  /** The heading that it stands under, which only the first section under a heading holds. */
  heading: string;
}

/** In characters. A section is cut again at the first good place after the one, and at any line after the other. */
const LONG = 700;
const TOO_LONG = 1400;

const FRONT_MATTER = /^---[a-z \t]*\n(?:.*\n){0,200}?(?:---|\.\.\.)[ \t]*$/m;
const THEMATIC_BREAK = /^ {0,3}[-*_][-*_ \t]{2,}$/;

/** They cover the text. Front matter and a heading stay with what follows them, and fenced code with what introduces it. */
export function sectionsOf(markdown: string): Section[] {
  const lines = markdown.replace(/\n$/, '').split('\n');
  const kinds = kindsOf(markdown, lines.length);
  const sections: Section[] = [];
  let heading = '';
  let hasBody = false;
  for (const [at, line] of lines.entries()) {
    const kind = kinds[at];
    const isBlank = kind === 'markup' || line.trim() === '' || THEMATIC_BREAK.test(line);
    let open = sections.at(-1);
    const isGoodPlace = /^\S/.test(line) && (lines[at - 1] === '' || /^(?:[-*+]|\d+\.) /.test(line));
    const isFull = (open?.text.length ?? 0) > (isGoodPlace ? LONG : TOO_LONG);
    if (!open || (hasBody && (kind === 'heading' || (isFull && !kind && !isBlank)))) {
      open = { lines: [at + 1, at + 1], text: '', heading };
      sections.push(open);
      hasBody = false;
    }
    if (kind === 'heading') open.heading = heading = line;
    else hasBody ||= !isBlank;
    open.lines = [open.lines[0], at + 1];
    open.text += `${line}\n`;
  }
  return sections;
}

/** For each line. `markup` is front matter or a heading's underline, which says nothing alone. */
function kindsOf(markdown: string, count: number): ('heading' | 'fence' | 'markup' | undefined)[] {
  const found = FRONT_MATTER.exec(markdown);
  const matter = found?.index === 0 ? found[0] : '';
  const kinds: ReturnType<typeof kindsOf> = new Array(count).fill(undefined);
  if (matter) kinds.fill('markup', 0, matter.split('\n').length);
  // As Markdown, front matter would be a rule and then an underlined heading.
  for (const { kind, lines } of headingsAndFences(lineEndsOf(matter) + markdown.slice(matter.length))) {
    kinds.fill(kind === 'fence' ? kind : 'markup', lines[0] - 1, lines[1]);
    if (kind === 'heading') kinds[lines[0] - 1] = kind;
  }
  return kinds;
}
