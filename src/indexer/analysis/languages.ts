// Which grammar reads which file.

import { baseName } from '../../model/paths.js';
import { type ParsedLanguage, parsedLanguageOf } from '../../text/file-types.js';
import {
  CPP,
  CSHARP,
  DART,
  ELIXIR,
  GO,
  JAVA,
  JAVASCRIPT,
  KOTLIN,
  PHP,
  PYTHON,
  RUBY,
  RUST,
  SCALA,
  SHELL,
  SWIFT,
  TYPESCRIPT,
} from './queries.js';
import {
  onlyScripts,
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
const typescript = { ...javascript, grammar: 'typescript', query: TYPESCRIPT };
const python = { grammar: 'python', query: PYTHON, comment: HASH, prepare: withJoinedPythonComments };
const shell = { grammar: 'bash', query: SHELL, comment: HASH };

const LANGUAGES: Record<ParsedLanguage, SourceLanguage> = {
  typescript,
  tsx: { ...typescript, grammar: 'tsx' },
  javascript,
  component: { ...typescript, grammar: 'tsx', prepare: (text) => withJoinedScriptComments(onlyScripts(text)) },
  python,
  go: { grammar: 'go', query: GO, comment: SLASHES },
  rust: { grammar: 'rust', query: RUST, comment: SLASHES, prepare: withoutRustMacros },
  java: { grammar: 'java', query: JAVA, comment: SLASHES },
  // The package has no grammar of C, and that of C++ extends it.
  cpp: { grammar: 'cpp', query: CPP, comment: SLASHES, prepare: withoutCMacros },
  csharp: { grammar: 'c-sharp', query: CSHARP, comment: SLASHES },
  ruby: { grammar: 'ruby', query: RUBY, comment: HASH, prepare: withoutLongHeredocNames },
  php: { grammar: 'php', query: PHP, comment: /^(?:\/\/|#)/, prepare: withJoinedPhpComments },
  shell,
  kotlin: { grammar: 'kotlin', query: KOTLIN, comment: SLASHES },
  swift: { grammar: 'swift', query: SWIFT, comment: SLASHES },
  scala: { grammar: 'scala', query: SCALA, comment: SLASHES },
  elixir: { grammar: 'elixir', query: ELIXIR, comment: /^(?:#|@(?:doc|spec|impl)\b)/ },
  dart: { grammar: 'dart', query: DART, comment: SLASHES },
};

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
  const language = parsedLanguageOf(name);
  return language ? [LANGUAGES[language]] : [];
}

export function languageOf(path: string, bytes: Buffer): SourceLanguage | undefined {
  if (!COMMAND.test(baseName(path))) return possibleLanguages(path)[0];
  const head = bytes.toString('latin1', 0, 200);
  return INTERPRETERS.find(([line]) => line.test(head))?.[1];
}
