import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { type Size, type SyntheticFile, SyntheticRepository } from './repository.js';

const MOST_COMMITS = 1200;

/** Writes a git checkout with history. The same size and seed give the same commit hashes. */
export async function writeSynthetic(directory: string, size: Size): Promise<SyntheticRepository> {
  const repository = new SyntheticRepository(size);
  mkdirSync(directory, { recursive: true });
  execFileSync('git', ['init', '--quiet', '--initial-branch=main'], { cwd: directory });
  const importer = spawn('git', ['-c', 'core.compression=1', 'fast-import', '--quiet', '--depth=0'], {
    cwd: directory,
    stdio: ['pipe', 'inherit', 'inherit'],
  });
  const [[status]] = await Promise.all([once(importer, 'close'), pipeline(importStream(repository), importer.stdin)]);
  if (status !== 0) throw new Error('git fast-import failed.');
  execFileSync('git', ['reset', '--quiet', '--hard'], { cwd: directory });
  return repository;
}

function* importStream(repository: SyntheticRepository): Generator<string> {
  const data = (text: string) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const commit = (number: number, subject: string) =>
    `commit refs/heads/main\ncommitter synthetic <> ${1_700_000_000 + number * 3600} +0000\n${data(subject)}`;
  const change = ({ path, text }: SyntheticFile) => `M 644 inline ${path}\n${data(text)}`;
  yield commit(0, 'Start');
  for (const file of repository.files()) yield change(file);
  const revisions = new Map<number, number>();
  for (let number = 1; number <= Math.min(MOST_COMMITS, repository.size.files / 5); number++) {
    const { subject, sources } = repository.commit(number);
    yield commit(number, subject);
    for (const source of sources) {
      revisions.set(source, (revisions.get(source) ?? 0) + 1);
      yield change(repository.source(source, revisions.get(source)));
    }
  }
}
