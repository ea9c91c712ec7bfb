// The text that stands for a file, or the reason why none does. It depends on the file's name and bytes alone.
import { namedSecrets, type Place } from '../../text/credentials/named-secrets.js';
import { decode, hasOnlyStrayNuls } from '../formats/decode.js';
import { withoutSecretValues } from '../formats/env-template.js';
import { cellsOf } from '../formats/notebook.js';
import { warningAt } from '../formats/problem.js';
import { redact } from '../formats/redact.js';
import { placeOfSecrets } from '../formats/settings-files.js';
import { SourceFile } from '../formats/source-file.js';
import { isEnvTemplate, isNotebook } from '../scan/left-out.js';
import { hasShebang, plainKind } from '../sources/plain-kind.js';

/** Paths of one form share one reading of the same bytes. */
export type Form = 'notebook' | 'env' | 'source' | 'other' | Exclude<Place, 'anywhere'>;

export function formOf(path: string, bytes: Buffer, isClaimed: boolean): Form {
  if (isEnvTemplate(path)) return 'env';
  if (isClaimed) return 'other';
  if (isNotebook(path)) return 'notebook';
  const place = placeOfSecrets(path);
  if (place !== 'anywhere') return place;
  return hasOnlyStrayNuls(bytes) && plainKind(path, hasShebang(bytes)) !== 'file' ? 'source' : 'other';
}

/** Null for a binary file. */
export function readText(bytes: Buffer, form: Form): SourceFile | null {
  if (form === 'env') return SourceFile.of(bytes)?.redactedBy(withoutSecretValues) ?? null;
  if (form === 'settings' || form === 'settings in code') {
    const file = SourceFile.of(bytes, form === 'settings in code' && hasOnlyStrayNuls(bytes));
    return file?.redactedBy((text, found) => redact(text, found, [...namedSecrets(text, form)])) ?? null;
  }
  if (form !== 'notebook') return SourceFile.of(bytes, form === 'source');
  const cells = cellsOf(decode(bytes)?.text ?? '');
  if (cells !== null) return SourceFile.of(Buffer.from(cells), true);
  const file = SourceFile.of(bytes);
  const message = 'It is not a valid notebook. It was indexed as plain text.';
  if (bytes.length > 0) file?.note(warningAt(1, 'parse_error', message));
  return file;
}

/** By the specification, a pointer is shorter than this. */
const LARGEST_POINTER = 1024;

export function isLfsPointer(bytes: Buffer): boolean {
  if (bytes.length >= LARGEST_POINTER || bytes[0] !== 0x76) return false;
  return /^version https:\/\/(?:git-lfs|hawser)\.github\.com\/spec\/v1\r?\n(?:ext-.*\r?\n)*oid sha256:/.test(
    bytes.toString('latin1'),
  );
}
