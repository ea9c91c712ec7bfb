import type { Change } from '../model/change.js';
import { UsageError } from '../model/errors.js';
import { joinPath } from '../model/paths.js';
import { type Request, TOKENIZERS } from '../model/request.js';
import { masked } from '../text/credentials/mask.js';
import { didYouMean } from '../text/nearest.js';
import { shortened } from '../text/printable.js';

declare const VALID: unique symbol;

/** A request that has passed `validateRequest`, which is called once, where the request comes in. */
export type ValidRequest = Request & {
  readonly [VALID]: true;
  /** Not a field that a caller may give: the command adds it, having asked git. */
  change?: Change;
};

interface Rule {
  holds(value: unknown): boolean;
  expected: string;
}

const isName = (value: unknown) => typeof value === 'string' && value.trim() !== '';
const NAME: Rule = { holds: isName, expected: 'a string that is not empty' };
const ID: Rule = {
  holds: (value) => isName(value) || (Number.isSafeInteger(value) && (value as number) >= 0),
  expected: 'a string that is not empty, or a whole number',
};
const NAMES: Rule = { holds: (value) => Array.isArray(value) && value.every(isName), expected: 'a list of strings' };
const SWITCH: Rule = { holds: (value) => typeof value === 'boolean', expected: 'true or false' };
const wholeFrom = (least: number, expected: string): Rule => ({
  holds: (value) => Number.isSafeInteger(value) && (value as number) >= least,
  expected,
});

// Not zod, whose import alone takes longer than a whole `compile --no-refresh`.
const RULES: Record<keyof Request, Rule> = {
  issue: ID,
  milestone: ID,
  uris: NAMES,
  paths: NAMES,
  have: NAMES,
  intent: { holds: (value) => typeof value === 'string', expected: 'a string' },
  budget_tokens: wholeFrom(1, 'a whole number above 0'),
  tokenizer: { holds: (value) => TOKENIZERS.includes(value as never), expected: `one of ${TOKENIZERS.join(', ')}` },
  max_depth: wholeFrom(0, 'a whole number, 0 or more'),
  floor: { holds: (value) => typeof value === 'number' && value >= 0 && value <= 1, expected: 'a number from 0 to 1' },
  all_blocking_rules: SWITCH,
  branch: NAME,
  declared_only: SWITCH,
};

/**
 * The request without its undefined fields, with plain paths, ids as strings, and no credential in its intent, which
 * any output may quote. Throws a `UsageError` that names the field.
 */
export function validateRequest(request: unknown): ValidRequest {
  if (typeof request !== 'object' || request === null || Array.isArray(request))
    throw new UsageError('A request must be an object.');
  const fields = Object.entries(request).filter(([, value]) => value !== undefined);
  for (const [field, value] of fields) {
    if (!Object.hasOwn(RULES, field))
      throw new UsageError(`Unknown request field "${field}".${didYouMean(field, Object.keys(RULES))}`);
    const { holds, expected } = RULES[field as keyof Request];
    if (holds(value)) continue;
    const shown = typeof value === 'string' || typeof value === 'object' ? JSON.stringify(value) : String(value);
    const hint = field === 'tokenizer' ? didYouMean(String(value), TOKENIZERS) : '';
    throw new UsageError(`"${field}" must be ${expected}, not ${shortened(masked(shown), 80)}.${hint}`);
  }
  const valid = Object.fromEntries(fields) as ValidRequest;
  for (const field of ['issue', 'milestone'] as const) if (field in valid) valid[field] = String(valid[field]);
  if (valid.intent !== undefined) valid.intent = masked(valid.intent);
  return valid.paths ? { ...valid, paths: valid.paths.map(insideRepository) } : valid;
}

function insideRepository(path: string): string {
  const inside = /^(?:[/\\]|[a-z]:[/\\])/i.test(path) ? null : joinPath('', path.replace(/\\(?![*?[\]{}])/g, '/'));
  if (inside === null)
    throw new UsageError(`The path "${path}" leaves the repository. Paths are relative to its root.`);
  return inside === '' ? '.' : inside;
}
