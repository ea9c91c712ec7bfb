// What the layouts read out of a Markdown body.
import { blocksOf, linksOn } from '../../text/markdown.js';

/** A title is looked for in this many characters. */
const TITLE_WITHIN = 4000;

export function firstHeading(body: string): string | undefined {
  const top = body.slice(0, TITLE_WITHIN).replace(/^\n+/, '');
  // Nearly every title stands before the first blank line, and then the rest need not be parsed.
  return headingIn(top.split('\n\n', 1)[0]!) ?? headingIn(top);
}

function headingIn(text: string): string | undefined {
  return blocksOf(text).find(({ kind, content }) => kind === 'heading' && /^.+$/.test(content))?.content;
}

/** The targets of the inline links on a line, as paths are spelt on disk. */
export function linkTargets(line: string): string[] {
  return linksOn(line).map(percentDecoded);
}

export function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
