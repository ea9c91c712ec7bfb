// Takes a tool's arguments as models and their clients really send them.
import { z } from 'zod';
import { UsageError } from '../model/errors.js';
import { parseBudget } from '../model/request.js';

/** A number may come as a string, and an optional argument as "", null, [] or an impossible 0 in place of being left out. */
export function argumentsFor(schema: z.ZodObject, given: Record<string, unknown>): unknown {
  const meant = Object.entries(given).flatMap(([name, value]) => {
    const field = Object.hasOwn(schema.shape, name) ? (schema.shape[name] as z.ZodType) : undefined;
    if (field?.safeParse(undefined).success && (isEmpty(value) || (value === 0 && !field.safeParse(0).success)))
      return [];
    if (!field || typeof value !== 'string' || field.safeParse(value).success) return [[name, value]];
    const readings = [
      value.trim() === '' ? value : Number(value),
      parseBudget(value),
      { true: true, false: false }[value],
    ];
    return [[name, readings.find((one) => one !== undefined && field.safeParse(one).success) ?? value]];
  });
  const { success, data, error } = schema.safeParse(Object.fromEntries(meant));
  if (success) return data;
  throw new UsageError(`The arguments cannot be used.\n${z.prettifyError(error)}`);
}

function isEmpty(value: unknown): boolean {
  return value === null || value === '' || (Array.isArray(value) && value.every(isEmpty));
}
