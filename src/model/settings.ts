import type { RequestDefaults } from './request.js';
import type { Tier } from './vocabulary.js';

export type Shares = Record<Tier, number>;

/** The configuration that applies to requests. It is stored in the index, so compiling needs no checkout. */
export interface Settings {
  defaults: RequestDefaults;
  shares: Shares | 'off';
  max_candidates: number | null;
  history: boolean;
  /** Absent in an index of the first release, where it counts as on. */
  stop_early?: boolean;
}

export function stopsEarly({ stop_early = true }: Settings): boolean {
  return stop_early;
}

export const DEFAULT_SHARES: Shares = {
  task: 0.12,
  governance: 0.1,
  source: 0.67,
  decision: 0.07,
  knowledge: 0.02,
  history: 0.02,
};

export const DEFAULT_SETTINGS: Settings = {
  defaults: {
    budget_tokens: 24000,
    tokenizer: 'estimate',
    max_depth: 3,
    floor: 0.25,
    all_blocking_rules: false,
    declared_only: false,
  },
  shares: DEFAULT_SHARES,
  max_candidates: null,
  history: true,
  stop_early: true,
};

export interface GitState {
  head: string | null;
  branch: string | null;
  /** Whether history was used. */
  history: boolean;
}
