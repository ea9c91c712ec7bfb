import type { FileDiagnostic } from '../../model/answer.js';

/** A diagnostic without a path. A file is parsed once, and its notes are reported for each link to it as well. */
export type Note = Omit<FileDiagnostic, 'path'>;

export function errorAt(line: number, code: string, message: string): Note {
  return { severity: 'error', code, line, message };
}

export function warningAt(line: number, code: string, message: string): Note {
  return { severity: 'warning', code, line, message };
}

/** The code of a note which says that issues may be missing from the export. */
export const GAP = 'export_may_be_truncated';

export function truncation(message: string, line = 1): Note {
  return warningAt(line, GAP, message);
}

/** The file cannot be read as what it should be. */
export class ParseProblem extends Error {
  constructor(
    readonly line: number,
    message: string,
    readonly code = 'parse_error',
  ) {
    super(message);
  }
}

export const CONFLICT_MARKER = /^(?:<{7}|>{7})(?: |$)/m;
