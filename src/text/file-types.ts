// What a file's extension says of it. The lists are GitHub Linguist's, as scripts/languages.js wrote them.
import linguist from './linguist.json' with { type: 'json' };

/** `auxiliary` is source that serves a program: shell and build scripts, schemas, stubs, styles and templates. */
export type FileType = 'program' | 'auxiliary' | 'prose' | 'data';

/** Later rows win. Linguist tells the languages of one extension apart by content, where we take the commonest. */
const EXTENSIONS: [FileType, string][] = [
  ['prose', linguist.prose],
  ['auxiliary', linguist.markup],
  ['program', linguist.programming],
  ['program', 'vue svelte astro'],
  ['auxiliary', 'sh bash zsh ksh csh tcsh fish bats command ps1 psm1 psd1 bat cmd awk sed vim t s asm inc tpl pyi pxd'],
  ['auxiliary', 'sql ddl pgsql proto thrift graphql gql feature tf hcl nix xsl xslt'],
  ['auxiliary', 'cmake mk mak make makefile m4 bzl gyp gypi dockerfile containerfile spec podspec gemspec'],
  ['prose', 'md mdx mdc txt tex'],
  ['data', 'asc mod dsc dsp sch gml ice workflow nb nl no fr es po pot srt msg pkg app bst yy resource rhistory'],
];

let types: Map<string, FileType> | undefined;

export function fileTypeOf(path: string): FileType {
  types ??= new Map(EXTENSIONS.flatMap(([type, all]) => all.split(' ').map((one) => [one, type] as const)));
  if (path.endsWith('.d.ts')) return 'auxiliary';
  return types.get(path.slice(path.lastIndexOf('.') + 1 || path.length).toLowerCase()) ?? 'data';
}

/** Extensions whose files use each other's definitions. */
const FAMILIES = new Map(
  [
    'js jsx mjs cjs ts tsx mts cts vue svelte astro',
    'c h cc hh cpp hpp cxx hxx',
    'java kt scala groovy',
    'py pyi pyx',
  ].flatMap((all) => all.split(' ').map((one) => [one, all.split(' ')[0]!] as const)),
);

/** The same for two files that are in the same language: the family's first extension, or else the file's own. */
export function languageFamilyOf(path: string): string {
  const extension = extensionOf(path);
  return FAMILIES.get(extension) ?? extension;
}

/** The languages whose definitions are read, with their extensions. */
const PARSED = {
  typescript: 'ts mts cts',
  tsx: 'tsx',
  javascript: 'js jsx mjs cjs',
  component: 'vue svelte',
  python: 'py pyi pyw',
  go: 'go',
  rust: 'rs',
  java: 'java',
  cpp: 'c h cc cpp cxx c++ hh hpp hxx h++ inl ipp tpp',
  csharp: 'cs',
  ruby: 'rb rake gemspec',
  php: 'php',
  shell: 'sh bash ksh zsh',
  kotlin: 'kt kts',
  swift: 'swift',
  scala: 'scala sc',
  elixir: 'ex exs',
  dart: 'dart',
};
export type ParsedLanguage = keyof typeof PARSED;

const PARSED_BY_EXTENSION = new Map(
  Object.entries(PARSED).flatMap(([language, all]) => all.split(' ').map((one) => [one, language as ParsedLanguage])),
);

export function parsedLanguageOf(path: string): ParsedLanguage | undefined {
  return PARSED_BY_EXTENSION.get(extensionOf(path).toLowerCase());
}

/** Without its dot. A name that only starts with one has none. */
export function extensionOf(path: string): string {
  return /[^/]\.([^./]+)$/.exec(path)?.[1] ?? '';
}
