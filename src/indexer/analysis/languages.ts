// Which grammar reads which file.

import { baseName } from '../../model/paths.js';
import { CPP, CSHARP, GO, JAVA, JAVASCRIPT, PHP, PYTHON, RUBY, RUST, SHELL, TYPESCRIPT } from './queries.js';
import {
  withJoinedPhpComments,
  withJoinedPythonComments,
  withJoinedScriptComments,
  withoutCMacros,
  withoutLongHeredocNames,
  withoutRustMacros,
} from './rewrites.js';

export interface SourceLanguage {
  /** As in tree-sitter-NAME.wasm. */
  grammar: string;
  query: string;
  /** Matches a trimmed line that is a comment. */
  comment: RegExp;
  /** Rewrites what the grammar would stumble on, and keeps every offset. */
  prepare?: (text: string) => string;
}

const SLASHES = /^\/\//;
const HASH = /^#(?!!)/;

const javascript = { grammar: 'javascript', query: JAVASCRIPT, comment: SLASHES, prepare: withJoinedScriptComments };
const python = { grammar: 'python', query: PYTHON, comment: HASH, prepare: withJoinedPythonComments };
const shell = { grammar: 'bash', query: SHELL, comment: HASH };

const EXTENSIONS: [string, SourceLanguage][] = [
  ['ts mts cts', { ...javascript, grammar: 'typescript', query: TYPESCRIPT }],
  ['tsx', { ...javascript, grammar: 'tsx', query: TYPESCRIPT }],
  ['js jsx mjs cjs', javascript],
  ['py pyi pyw', python],
  ['go', { grammar: 'go', query: GO, comment: SLASHES }],
  ['rs', { grammar: 'rust', query: RUST, comment: SLASHES, prepare: withoutRustMacros }],
  ['java', { grammar: 'java', query: JAVA, comment: SLASHES }],
  // The package has no grammar of C, and that of C++ extends it.
  [
    'c h cc cpp cxx c++ hh hpp hxx h++ inl ipp tpp',
    { grammar: 'cpp', query: CPP, comment: SLASHES, prepare: withoutCMacros },
  ],
  ['cs', { grammar: 'c-sharp', query: CSHARP, comment: SLASHES }],
  ['rb rake gemspec', { grammar: 'ruby', query: RUBY, comment: HASH, prepare: withoutLongHeredocNames }],
  ['php', { grammar: 'php', query: PHP, comment: /^(?:\/\/|#)/, prepare: withJoinedPhpComments }],
  ['sh bash ksh zsh', shell],
];
const BY_EXTENSION = new Map(EXTENSIONS.flatMap(([all, language]) => all.split(' ').map((one) => [one, language])));

const INTERPRETERS: [RegExp, SourceLanguage][] = [
  [/^#!.*[/ ](?:ba|da|k|z)?sh\b/, shell],
  [/^#!.*[/ ]python/, python],
  [/^#!.*[/ ]node(?:js)?\b/, javascript],
];

/** Commands are named in lower case, so LICENSE and Makefile load no grammar. */
const COMMAND = /^[^.A-Z][^.]*$/;

/** The languages that a file may be in, as far as its path tells. */
export function possibleLanguages(path: string): SourceLanguage[] {
  const name = baseName(path);
  if (COMMAND.test(name)) return INTERPRETERS.map(([, language]) => language);
  const dot = name.lastIndexOf('.');
  const language = dot > 0 && BY_EXTENSION.get(name.slice(dot + 1).toLowerCase());
  return language ? [language] : [];
}

export function languageOf(path: string, bytes: Buffer): SourceLanguage | undefined {
  if (!COMMAND.test(baseName(path))) return possibleLanguages(path)[0];
  const head = bytes.toString('latin1', 0, 200);
  return INTERPRETERS.find(([line]) => line.test(head))?.[1];
}
