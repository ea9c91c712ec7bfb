// These types have their own file so that the public declarations import no Node or SQLite types, which a caller may
// lack.
import type { RefreshOptions } from '../indexer/options.js';
import type { Costs } from '../model/answer.js';
import type { BatchFilter, LineSink } from '../model/manifest.js';
import type { NamedRequest, PackFormat, Request } from '../model/request.js';
import type { Shares } from '../model/settings.js';
import type { PlaceOptions } from '../system/place.js';

export interface IndexOptions extends PlaceOptions, RefreshOptions {
  /** With `false`, the index is used as it stands: nothing is written to it, and no checkout is needed. */
  refresh?: boolean;
}

export interface BatchOptions extends IndexOptions, BatchFilter {
  /** The output folder (default `.devcontext/out` in the repository), or a function that receives JSON Lines. */
  out?: string | LineSink;
  /** Default: `markdown`. */
  pack?: PackFormat | 'none';
  /** Closed issues too. */
  all?: boolean;
  /** To run in place of the issues: the requests, or the text of a JSON Lines file of them. */
  requests?: readonly NamedRequest<string | number>[] | string;
  /** `K/N`, with K from 1. */
  shard?: string;
  /** For every request that does not say otherwise. */
  defaults?: Request;
}

export interface PlanOptions extends IndexOptions, BatchFilter, Pick<BatchOptions, 'requests'> {
  /** How many issues are worked on at once. Default: 4. */
  agents?: number;
  /** Issues that are under way, though their tracker does not show it. */
  busy?: string | number | readonly (string | number)[];
  /** Branches whose changed files are under way. */
  busyRef?: string | readonly string[];
}

/** For each successor, its predecessors. */
export type Supersedes = ReadonlyMap<string, readonly string[]> | Readonly<Record<string, readonly string[]>>;

export interface SpendOptions {
  /** Each tier's fraction of the budget in the first round. Without shares there is a single first-fit pass. */
  shares?: Partial<Shares> | 'off';
  /** A tokenizer's costs, in place of bytes ÷ 4. */
  costs?: Costs;
}
