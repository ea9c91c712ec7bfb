import type { RunOptions } from '../system/run.js';

/** A file's path, or content that is already in hand. */
export type ExportInput = string | Uint8Array;

export interface RefreshOptions extends RunOptions {
  /** The configuration file. Default: `devcontext.yaml` in the repository, if there is one. */
  config?: string;
  /** A tracker export: a file's path, or its bytes. By default the last one is used again. */
  issues?: ExportInput;
  /** Says that a source which looks incomplete, or suddenly empty, is meant as it is: what it lacks is gone. */
  allowEmpty?: boolean;
}
