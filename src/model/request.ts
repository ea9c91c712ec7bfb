export const TOKENIZERS = ['estimate', 'o200k_base', 'cl100k_base'] as const;
export type Tokenizer = (typeof TOKENIZERS)[number];

export const PACK_FORMATS = ['markdown', 'xml', 'brief'] as const;
export type PackFormat = (typeof PACK_FORMATS)[number];

/** The formats that quote all that is selected. */
export type FullFormat = Exclude<PackFormat, 'brief'>;

/** A brief's budget when none is given. As 9,500 bytes, it is what every agent's hook takes. */
export const BRIEF_TOKENS = 2375;

/** What the work is about. Fields that are left out take the index's settings. */
export interface Request<Id = string> {
  /** An id, slug, identifier or the issue file's path. */
  issue?: Id;
  milestone?: Id;
  /** Further objects to start from, or lines of them, such as `src/cart.ts#L10-L40`. */
  uris?: string[];
  /** Files, directories or globs, relative to the repository. */
  paths?: string[];
  /** What the reader has already: identifiers, paths or `path#L1-L9`. It is excluded, and costs nothing. */
  have?: string[];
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

/** A request as a caller may give it. `Request` itself keeps its strings, for the programs that read them. */
export type GivenRequest = Request<string | number>;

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
export interface NamedRequest<Id = string> extends Request<Id> {
  id: Id;
}
