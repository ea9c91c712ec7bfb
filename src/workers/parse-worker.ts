import { move, transferableSymbol, valueSymbol, workerData } from 'piscina';
import type { Job } from '../indexer/changes.js';
import { FileReader } from '../indexer/file-reader.js';
import type { Layout } from '../indexer/layout.js';
import { parseFiles } from '../indexer/parse-files.js';
import type { ParseResult } from './parse-pool.js';

const { root, layout } = workerData as { root: string; layout: Layout };

export default function parse(jobs: Job[]): unknown {
  const reader = new FileReader();
  const result: ParseResult = { parsed: parseFiles(root, layout, jobs, reader), work: reader.work };
  const { texts, terms, counts, partWords } = result.parsed.chunk;
  const buffers = [texts, terms, counts, partWords].map(({ buffer }) => buffer);
  return move({ [transferableSymbol]: buffers, [valueSymbol]: result } as never);
}
