// The paths and globs that an object declares. Every refresh loads this, so it must not import the Markdown parser.
import { joinPath } from '../../model/paths.js';
import type { AreaRole } from '../../model/records.js';
import type { Fields } from '../formats/fields.js';

export function areasOf(fields: Fields, field: string, role: AreaRole): [AreaRole, string][] {
  return fields.list(field).map((pattern) => [role, patternOf(pattern)]);
}

/** A path or glob as the index spells it. One that leaves the repository stays as typed, and matches nothing. */
export function patternOf(text: string): string {
  return joinPath('', slashed(text)) ?? text;
}

export function slashed(text: string): string {
  return text.replace(/\\(?![*?[\]{}])/g, '/');
}
