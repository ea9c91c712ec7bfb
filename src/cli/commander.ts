import { createRequire } from 'node:module';
import type * as commander from 'commander';

// `require` starts faster than an import of a CommonJS module does.
export const { Command, CommanderError, InvalidArgumentError, Option } = createRequire(import.meta.url)(
  'commander',
) as typeof commander;
export type Command = commander.Command;
