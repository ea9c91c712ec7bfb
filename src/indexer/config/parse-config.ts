import type { z } from 'zod';
import { UsageError } from '../../model/errors.js';
import { TIERS } from '../../model/vocabulary.js';
import { didYouMean } from '../../text/nearest.js';
import { type Fields, isMapping } from '../formats/fields.js';
import type { SourceFile } from '../formats/source-file.js';
import { type Config, configSchema, sourceSchema } from './schema.js';

/** Throws a `ParseProblem` for broken YAML, and otherwise a `UsageError` that names every mistake with its line. */
export function parseConfig(name: string, file: SourceFile): Config {
  const fields = file.yaml();
  const values = tidied(fields.values);
  if (Array.isArray(values.sources)) values.sources = values.sources.map((one) => (isMapping(one) ? tidied(one) : one));
  if (isMapping(values.shares)) values.shares = tidied(values.shares);
  const result = configSchema.safeParse(values);
  if (result.success) return result.data;
  const mistakes = result.error.issues.flatMap((issue) => mistakesOf(issue, fields));
  throw new UsageError(mistakes.map(({ line, message }) => `${name}:${line}: ${message}`).join('\n'));
}

/** Keys count in any letter case, and a key without a value counts as absent. */
function tidied(values: Record<string, unknown>): Record<string, unknown> {
  const known = (key: string) => key in configSchema.shape || key in sourceSchema.shape;
  const entries = Object.entries(values).map(([key, value]) => [key.toLowerCase(), value] as const);
  return Object.fromEntries(entries.filter(([key, value]) => value !== null || !known(key)));
}

function mistakesOf(issue: z.core.$ZodIssue, top: Fields): { line: number; message: string }[] {
  const [first, position] = issue.path;
  const source = first === 'sources' && typeof position === 'number' ? top.children('sources')[position] : undefined;
  const fields = source ?? top;
  if (issue.code === 'unrecognized_keys') {
    const known = first === 'shares' ? TIERS : Object.keys((source ? sourceSchema : configSchema).shape);
    return issue.keys.map((key) => ({
      line: fields.lineOf(key),
      message: `Unknown key "${key}".${didYouMean(key, known)}`,
    }));
  }
  const key = String(issue.path.findLast((step) => typeof step === 'string'));
  const isMissing = source && issue.path.length === 3 && source.raw(key) === undefined;
  return [
    { line: fields.lineOf(key), message: isMissing ? `This source needs "${key}".` : `"${key}" ${issue.message}.` },
  ];
}
