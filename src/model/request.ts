export const TOKENIZERS = ['estimate', 'o200k_base', 'cl100k_base'] as const;
export type Tokenizer = (typeof TOKENIZERS)[number];

export const PACK_FORMATS = ['markdown', 'xml'] as const;
export type PackFormat = (typeof PACK_FORMATS)[number];

/** What the work is about. Fields that are left out take the index's settings. */
export interface Request {
  /** An id, slug, identifier or the issue file's path. */
  issue?: string;
  milestone?: string;
  /** Further objects to start from. */
  uris?: string[];
  /** Files, directories or globs, relative to the repository. */
  paths?: string[];
  /** Free text. Defaults to the named issue's own words. */
  intent?: string;
  budget_tokens?: number;
  tokenizer?: Tokenizer;
  /** How many edges from a seed are followed. */
  max_depth?: number;
  /** The lowest relevance at which a declared edge is still followed, 0 to 1. */
  floor?: number;
  all_blocking_rules?: boolean;
  /** Defaults to the branch that was indexed. */
  branch?: string;
  /** No inference of any sort, and no parts. */
  declared_only?: boolean;
}

export type RequestDefaults = Required<
  Pick<Request, 'budget_tokens' | 'tokenizer' | 'max_depth' | 'floor' | 'all_blocking_rules' | 'declared_only'>
> &
  Pick<Request, 'branch'>;

/** `32k` is 32000. NaN for anything that is no such amount. */
export function parseBudget(text: string): number {
  const amount = /^(\d+(?:\.\d{1,3})?)(k?)$/i.exec(text.trim());
  if (!amount) return Number.NaN;
  return amount[2] ? Math.round(Number(amount[1]) * 1000) : Number(amount[1]);
}

/** A request with the id that names its output. */
export interface NamedRequest extends Request {
  id: string;
}
