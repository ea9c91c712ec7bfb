// Loads tree-sitter and its grammars, each once a thread and only when a path needs it.
import { createRequire } from 'node:module';
import { setFlagsFromString } from 'node:v8';
import type * as TreeSitter from '@vscode/tree-sitter-wasm';
import { possibleLanguages, type SourceLanguage } from '../analysis/languages.js';
import type { Grammars } from '../analysis/outline.js';
import type { Grammar } from '../analysis/syntax-matches.js';

const PACKAGE = '@vscode/tree-sitter-wasm';

/** The grammars that the runtime's own package lacks. */
const FURTHER = new Set(['dart', 'elixir', 'kotlin', 'scala', 'swift']);

const require = createRequire(import.meta.url);

const loaded = new Map<SourceLanguage, Grammar>();
const loading = new Map<SourceLanguage, Promise<void>>();
let runtime: Promise<typeof TreeSitter> | undefined;

export async function loadGrammars(paths: string[]): Promise<Grammars> {
  for (const language of new Set(paths.flatMap(possibleLanguages))) {
    if (!loading.has(language)) loading.set(language, load(language));
    await loading.get(language);
  }
  return loaded;
}

async function start(): Promise<typeof TreeSitter> {
  const treeSitter: typeof TreeSitter = require(PACKAGE);
  await treeSitter.Parser.init();
  return treeSitter;
}

async function load(source: SourceLanguage): Promise<void> {
  runtime ??= start();
  const { Language, Parser, Query } = await runtime;
  const folder = FURTHER.has(source.grammar) ? '@cursorless/tree-sitter-wasms/out' : `${PACKAGE}/wasm`;
  const compile = () => Language.load(require.resolve(`${folder}/tree-sitter-${source.grammar}.wasm`));
  const language = await (source.grammar === 'swift' ? unoptimised(compile) : compile());
  let query: TreeSitter.Query | undefined;
  loaded.set(source, {
    newParser: () => new Parser().setLanguage(language),
    // Compiled on first use: it costs more than loading, and a path without an extension is seldom a script.
    query: () => (query ??= new Query(language, `${source.query} (ERROR) @error`)),
  });
}

/** Swift's lexer is one huge function. V8 would spend ten seconds on optimising it, and the process would wait for that. */
async function unoptimised<Module>(compile: () => Promise<Module>): Promise<Module> {
  // The first flag matters only to a module that was compiled under the second.
  setFlagsFromString('--no-wasm-tier-up');
  setFlagsFromString('--no-wasm-dynamic-tiering');
  try {
    return await compile();
  } finally {
    setFlagsFromString('--wasm-dynamic-tiering');
  }
}
