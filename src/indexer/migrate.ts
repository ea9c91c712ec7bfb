// Builds an index of today's format from the texts in an older one. It needs no checkout.
import { identityOf, uriOfPath, withoutDuplicateMark } from '../model/identifier.js';
import { replaceCommits } from '../store/commits.js';
import { buildIndex, openReadOnly, verifyIndex } from '../store/index-file.js';
import { linkRows } from '../store/links.js';
import { readMeta, writeMeta } from '../store/meta.js';
import { type OldFile, oldCommits, oldFiles, wantsSyntax } from '../store/old-index.js';
import { IndexWriter } from '../store/writer.js';
import { ChunkBuilder } from './parse/chunk-builder.js';
import { loadGrammars } from './parse/grammars.js';
import { resolve } from './resolve.js';

const FILES_PER_CHUNK = 400;

/** `from` is only read. */
export async function migrate(from: string, to: string): Promise<void> {
  const old = openReadOnly(from);
  try {
    old.exec('BEGIN');
    verifyIndex(old);
    await buildIndex(to, async (connection) => {
      const writer = new IndexWriter(connection, true);
      const withSyntax = wantsSyntax(old);
      const files: OldFile[] = [];
      for (const file of oldFiles(old))
        if (files.push(file) === FILES_PER_CHUNK) writer.addChunk(await chunkOf(files.splice(0), withSyntax));
      writer.addChunk(await chunkOf(files, withSyntax));
      replaceCommits(connection, oldCommits(old));
      resolve(linkRows(connection), writer);
      writer.finish();
      writeMeta(connection, readMeta(old));
    });
  } finally {
    old.close();
  }
}

async function chunkOf(files: OldFile[], withSyntax: boolean) {
  const builder = new ChunkBuilder(withSyntax ? await loadGrammars(files.map(({ path }) => path)) : null);
  for (const file of files) {
    const objects = file.objects.map(({ uri, declarations, isRanked, isGenerated, status, ...stored }) => {
      const draft = {
        ...stored,
        // Otherwise it would pass for an object that is known by its path.
        id: withoutDuplicateMark(uri) === uriOfPath(stored.kind, file.path) ? undefined : identityOf(uri),
        status: status ?? undefined,
        prose: declarations.prose ?? undefined,
        unranked: !isRanked,
      };
      const record = builder.addObject(file.path, draft, Buffer.alloc(0), [], isGenerated);
      const prose = record.declarations?.prose ?? null;
      return { ...record, uri: withoutDuplicateMark(uri), declarations: { ...declarations, prose } };
    });
    builder.addFile({ ...file, objects });
  }
  return builder.finish();
}
