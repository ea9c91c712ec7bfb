// The files that tell agents how to work in a directory: AGENTS.md and its like.
import { directoryOf } from '../../model/paths.js';
import type { Reference } from '../../model/records.js';
import { escapeGlob } from '../../text/glob.js';
import { importedPaths, importsIn } from '../../text/imports.js';
import { proseLines } from '../../text/markdown.js';
import { linkTargets } from '../formats/markdown.js';
import type { SourceFile } from '../formats/source-file.js';
import type { Adapter, Draft } from './adapter.js';
import { isUrl, pathsOf } from './declarations.js';
import { readDocument } from './plain.js';

const ALWAYS = new Set(['.claude/CLAUDE.md', '.github/copilot-instructions.md', '.cursorrules']);
const PER_DIRECTORY = /(?:^|\/)(?:AGENTS|AGENTS\.override|CLAUDE|GEMINI)\.md$/;
/** Spec Kit's, which governs the project that holds its folder. */
const CONSTITUTION = /^(?:(.+)\/)?\.specify\/memory\/constitution\.md$/;

export const contracts: Adapter = (path) => {
  if (ALWAYS.has(path)) return { read: (file) => [read(path, file, '')] };
  const constitution = CONSTITUTION.exec(path);
  if (constitution) return { read: (file) => [read(path, file, constitution[1] ?? '')] };
  return PER_DIRECTORY.test(path)
    ? { read: (file) => [read(path, file, directoryOf(path).replace(/\/\.claude$/, ''))] }
    : undefined;
};

/** The area of an object that governs a directory and all below it. */
export function subtree(directory: string): NonNullable<Draft['areas']>[number] {
  return directory === '' ? ['always', ''] : ['governs', `${escapeGlob(directory)}/**`];
}

function read(path: string, file: SourceFile, directory: string): Draft {
  const document = readDocument(path, file);
  const references = [
    ...(document.references ?? []),
    ...importedFiles(path, file.text),
    ...linkedFiles(path, file.text),
  ];
  return { ...document, kind: 'context', unranked: true, areas: [subtree(directory)], references };
}

/** The imports that are plainly meant as files. An `@name` without an extension may as well be a person or a package. */
export function importedFiles(path: string, text: string): Reference[] {
  return importsIn(text)
    .filter(({ target }) => /^[^@*<{]*\.[a-z]\w{0,9}$/i.test(target))
    .flatMap(({ target, line }) => referenceTo(importedPaths(target, path), 'import', line, target));
}

function linkedFiles(path: string, text: string): Reference[] {
  return proseLines(text).flatMap((line, at) =>
    linkTargets(line)
      .filter((target) => !isUrl(target) && !/^(?:#|mdc:)/.test(target))
      .flatMap((target) =>
        referenceTo(pathsOf(target.replace(/#(?!L\d).*/s, ''), [directoryOf(path), '']), 'link', at + 1, target),
      ),
  );
}

function referenceTo(paths: string[], field: string, line: number, text: string): Reference[] {
  return paths.length === 0 ? [] : [{ edge: 'references', field, line, text, lookup: { paths } }];
}
