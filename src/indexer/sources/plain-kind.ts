// The kind of a file that no layout claims, by its path.
import { baseName } from '../../model/paths.js';
import { fileTypeOf } from '../../text/file-types.js';

const PROSE_NAME = /^(?:readme|licen[sc]e|copying|notice|authors|changelog|changes|contributing|todo)$/i;
const BUILD_TEXT = /^(?:CMakeLists|requirements.*|constraints)\.txt$/;

const TEST_DIRECTORY = /(?:^|\/)(?:tests?|__tests__|specs?|e2e|testdata|[\w.]{1,80}\.tests?)\//i;
const TEST_NAME = /^test_|^conftest\.|^tests?\.|[._-](?:test|spec|e2e)s?\.|[a-z\d](?:Tests?|Spec)\./;

export const hasShebang = (bytes: Uint8Array) => bytes[0] === 0x23 && bytes[1] === 0x21;

/** A script may have any name, so its first line counts too. */
export function plainKind(path: string, isScript = false): string {
  const name = baseName(path);
  const type = fileTypeOf(name);
  if (isScript || type === 'program' || type === 'auxiliary')
    return TEST_NAME.test(name) || TEST_DIRECTORY.test(path) ? 'test' : 'implementation';
  return (type === 'prose' && !BUILD_TEXT.test(name)) || PROSE_NAME.test(name) ? 'document' : 'file';
}
