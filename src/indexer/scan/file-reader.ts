import { closeSync, fstatSync, openSync, readSync, type Stats } from 'node:fs';
import type { Counters } from '../../model/counters.js';
import { READ_FLAGS } from '../../system/files.js';
import { hashBytes } from '../../text/hash.js';

export interface Content {
  bytes: Buffer;
  hash: string;
  /** Taken after the read, so that the caller can detect a change during it. */
  stats: Stats;
}

/** What one thread did, to be added up in the main one. */
export interface Work {
  opened: string[];
  hashed: number;
  parsed: number;
}

/** The one place that opens and hashes a repository's files, and so the place that counts them. */
export class FileReader {
  readonly work: Work = { opened: [], hashed: 0, parsed: 0 };
  /** Files that were read to learn the layout, held until they are indexed. */
  private readonly held = new Map<string, Content>();

  /** `listedSize` saves asking for it again. The file is read to its end even if it has grown since. */
  read(file: string, listedSize?: number): Content {
    return this.held.get(file) ?? this.open(file, listedSize);
  }

  readAndHold(file: string): Content {
    const content = this.read(file);
    this.held.set(file, content);
    return content;
  }

  holds(file: string): boolean {
    return this.held.has(file);
  }

  hash(bytes: Uint8Array): string {
    this.work.hashed++;
    return hashBytes(bytes);
  }

  add({ opened, hashed, parsed }: Work): void {
    for (const file of opened) this.work.opened.push(file);
    this.work.hashed += hashed;
    this.work.parsed += parsed;
  }

  report(counters: Counters): void {
    const reads = new Map<string, number>();
    for (const file of this.work.opened) {
      const count = (reads.get(file) ?? 0) + 1;
      reads.set(file, count);
      counters.max_reads_per_file = Math.max(counters.max_reads_per_file, count);
    }
    counters.files_read += this.work.opened.length;
    counters.files_hashed += this.work.hashed;
    counters.files_parsed += this.work.parsed;
  }

  private open(file: string, listedSize: number | undefined): Content {
    const descriptor = openSync(file, READ_FLAGS);
    this.work.opened.push(file);
    try {
      let bytes = readRange(descriptor, 0, listedSize ?? fstatSync(descriptor).size);
      const stats = fstatSync(descriptor);
      if (stats.size > bytes.length) bytes = Buffer.concat([bytes, readRange(descriptor, bytes.length, stats.size)]);
      return { bytes, hash: this.hash(bytes), stats };
    } finally {
      closeSync(descriptor);
    }
  }
}

function readRange(descriptor: number, start: number, end: number): Buffer {
  const buffer = Buffer.allocUnsafe(end - start);
  let length = 0;
  for (let got = 1; got > 0 && length < buffer.length; length += got) {
    got = readSync(descriptor, buffer, length, buffer.length - length, start + length);
  }
  return length < buffer.length ? buffer.subarray(0, length) : buffer;
}
