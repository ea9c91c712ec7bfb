// Signatures that distinguish devcontext's outputs from users' files, wherever they were written or copied.
import { BRIEF_PREAMBLE, FORMATS } from '../render/formats.js';

/** The first bytes of answers, manifests and packs, which identify them even without a ledger. */
export const SIGNATURES = [
  '{"schema":1,"seeds":',
  '{"schema":1,"fingerprint":',
  ...Object.values(FORMATS).map(({ preamble }) => preamble),
  BRIEF_PREAMBLE,
];

export const REPORT_SIGNATURE = '<!doctype html>\n<!-- devcontext report -->';

const STREAMED_LINE = /^\{"id":"(?:[^"\\]|\\.)*","answer":\{"schema":1,"seeds":/;

/** Whether this is an output of any kind, as when standard output was redirected to a file. */
export function isOutput(bytes: Buffer): boolean {
  const head = bytes.toString('latin1', 0, 1024).replaceAll('\r', '');
  return STREAMED_LINE.test(head) || [...SIGNATURES, REPORT_SIGNATURE].some((signature) => head.startsWith(signature));
}

/**
 * A report's size is padded to a multiple of this prime, so a refresh can rule out most other HTML files by size alone.
 */
export const SIZE_STEP = 4093;

export function padded(page: string): string {
  return page + ' '.repeat(SIZE_STEP - (Buffer.byteLength(page) % SIZE_STEP));
}
