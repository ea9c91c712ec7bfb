// The files that an agent's instructions pull in.
import { directoryOf, joinPath } from '../model/paths.js';
import { lineEndsOf } from './lines.js';
import { isCode, leafBlocksOf, linksOn, withoutComments, withoutSpansAsTyped } from './markdown.js';

export interface Import {
  /** The path without its mark, its fragment and the punctuation after it. */
  target: string;
  line: number;
}

/** It spares most files the Markdown parser. `@{name}` and `@<name>` are placeholders. */
const MAY_IMPORT = /(?:^|[\s*_>])@[^\s{<]|#\[\[file:|\(<?mdc:/;

/** Kiro's `#[[file:path]]`, or `@path`, perhaps emphasised, in which a space is escaped. */
const IMPORT = /#\[\[file:([^\]\n]{1,400})\]\]|(?<=^|\s)([*_]{0,3})@(?![{<])((?:\\ |\S){1,400})/g;

const FRONT_MATTER = /^---[ \t]*\n.*?\n---[ \t]*(?=\n|$)/s;

/** In the text's order. Code, comments and front matter import nothing. A target may as well be a person or a package. */
export function importsIn(text: string): Import[] {
  if (!MAY_IMPORT.test(text)) return [];
  const body = withoutComments(text.replace(FRONT_MATTER, lineEndsOf));
  return leafBlocksOf(body)
    .filter((block) => !isCode(block) && MAY_IMPORT.test(block.content))
    .flatMap(({ content, lines: [first] }) =>
      withoutSpansAsTyped(content)
        .split('\n')
        .flatMap((line, at) => targetsOn(line).map((target) => ({ target, line: first + at }))),
    );
}

function targetsOn(line: string): string[] {
  const marked = Array.from(line.matchAll(IMPORT), ([, kiro, emphasis, word = '']) =>
    kiro
      ? kiro.trim()
      : word
          .replaceAll('\\ ', ' ')
          .replace(/#.*/, '')
          .replace(emphasis ? /[*_.,;:!?)]{1,9}$/ : /[*.,;:!?)]{1,9}$/, ''),
  );
  // Cursor's editor saves `@path` as a link with this scheme.
  const linked = linksOn(line).flatMap((target) => (target.startsWith('mdc:') ? target.slice(4) : []));
  // The others are on one person's machine.
  return [...marked, ...linked].filter((target) => /^[^~/]/.test(target));
}

/** What a target may mean, likeliest first: beside the file, beside the tool's folder that holds the file, or at the root. */
export function importedPaths(target: string, from: string): string[] {
  const project = /^(.+)\/\.(?:claude|cursor|kiro|windsurf)\//.exec(from)?.[1] ?? '';
  const path = target.replaceAll('\\', '/');
  return [...new Set([directoryOf(from), project, ''].flatMap((directory) => joinPath(directory, path) || []))];
}
