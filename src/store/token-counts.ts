import type { Tokenizer } from '../model/request.js';
import type { Connection } from './sqlite.js';

export interface TokenCount {
  hash: string;
  tokenizer: Tokenizer;
  tokens: number;
}

export function tokenCountReader(connection: Connection): (hash: string, tokenizer: Tokenizer) => number | undefined {
  const read = connection
    .prepare<[string, string], number>('SELECT tokens FROM token_counts WHERE hash = ? AND tokenizer = ?')
    .pluck();
  return (hash, tokenizer) => read.get(hash, tokenizer);
}

export function writeTokenCounts(connection: Connection, counts: TokenCount[]): void {
  const write = connection.prepare('INSERT OR REPLACE INTO token_counts VALUES (@hash, @tokenizer, @tokens)');
  for (const count of counts) write.run(count);
}
