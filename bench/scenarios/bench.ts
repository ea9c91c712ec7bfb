import type { Baseline } from '../baseline.js';
import type { Results } from '../results.js';
import type { SyntheticRepository } from '../synthetic/repository.js';

/** A synthetic repository on disk. */
export interface Checkout {
  directory: string;
  repository: SyntheticRepository;
}

/** What every scenario is given. */
export interface Bench {
  results: Results;
  scratch: string;
  rounds: number;
  baseline: Baseline | undefined;
  medium: Checkout;
  large: Checkout;
}
