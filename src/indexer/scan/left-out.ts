// Why a listed file is not indexed. Each reason completes "It is not indexed: …".
import { baseName } from '../../model/paths.js';
import { compileGlob } from '../../text/glob.js';
import { anyPattern } from '../../text/glob-set.js';
import { LINE_FEED } from '../../text/lines.js';
import { type Layout, perLayout } from '../config/layout.js';
import { barReader } from './ai-ignore.js';
import { attributeReader } from './attributes.js';
import { foldersAbove } from './folders.js';

const SECRET_NAME =
  /^(?:\.env.*|\.npmrc|[._]netrc|\.pypirc|\.pgpass|\.htpasswd|\.git-credentials|\.dockercfg|credentials(?:\.json)?|secrets?\.(?:ya?ml|json|toml)|id_(?:rsa|dsa|ecdsa|ed25519)(?:_sk)?)$|\.(?:env|pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfvars|tfstate(?:\.backup)?)$/i;
const ENV_TEMPLATE =
  /^\.env(?:rc)?(?:[._-][\w.-]+)?[._-](?:example|sample|template|tmpl|tpl|dist)$|(?:^|[._-])(?:example|sample|template)\.env$/i;
const LOCK_NAME =
  /^(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|packages\.lock\.json|go(?:\.work)?\.sum|Package\.resolved)$|\.lock(?:b|file|\.hcl)?$/;
const MINIFIED_NAME = /[.-]min\.(?:[cm]?js|css)$|\.(?:[cm]?js|css)\.map$/;
const BINARY_NAME =
  /\.(?:png|jpe?g|gif|webp|avif|ico|icns|bmp|tiff?|psd|pdf|zip|t?gz|bz2|xz|zst|7z|rar|tar|jar|war|woff2?|[ot]tf|eot|mp[34]|mov|avi|webm|wav|ogg|flac|exe|dll|so|dylib|class|pyc|wasm|sqlite3?|parquet|docx|xlsx|pptx)$/i;
const VENDORED = /(?:^|\/)(?:node_modules|bower_components|vendored|third[_-]party|Pods|\.venv|site-packages|\.yarn)\//;

const ALWAYS_IN_SCOPE = new Set(['.ai/repo/policy.yaml', '.ai/repo/scope.yaml']);

export const MAX_TRACKER_BYTES = 256 << 20;

/** Plots make a notebook large, so `max_file_bytes` is held against its cells. */
const MAX_NOTEBOOK_BYTES = 64 << 20;

export const BINARY = 'it is binary';

/** What the reason for a file that an AI ignore file lists starts with. */
export const BARRED = 'it is barred from AI tools by';

export const isEnvTemplate = (path: string) => ENV_TEMPLATE.test(baseName(path));
export const isNotebook = (path: string) => /\.ipynb$/i.test(path);

/** No setting overrides these. */
export function neverOpened(path: string): string | null {
  if (path.startsWith('.ai/local/')) return '.ai/local/ is private to one checkout';
  if (path.startsWith('.git/')) return 'it belongs to git';
  const name = baseName(path);
  if (name === 'CLAUDE.local.md') return "it holds one person's instructions, and packs are shared";
  return SECRET_NAME.test(name) && !isEnvTemplate(name) ? 'its name marks it as a secret, so it is never opened' : null;
}

/**
 * The reason to leave a file out that its path and size give, if any. A claimed file under a dot folder is never
 * treated as vendored.
 */
export function leftOutUnopened(
  path: string,
  size: number,
  layout: Layout,
  claim?: { isTracker?: boolean; issues?: unknown },
): string | null {
  const rules = rulesOf(layout);
  const name = baseName(path);
  const reason = neverOpened(path) ?? (BINARY_NAME.test(name) ? BINARY : null);
  if (reason !== null || ALWAYS_IN_SCOPE.has(path)) return reason;
  const bar = rules.barOf(path);
  if (bar !== undefined) return `${BARRED} ${bar}`;
  const out = rules.out.find((group) => group.matches(path, size));
  if (out) return `.ai/repo/scope.yaml puts it out of scope (${out.group})`;
  if (layout.scope.in.length > 0 && !rules.isInScope(path)) return 'it is not under "in" in .ai/repo/scope.yaml';
  if (!rules.isIncluded(path)) {
    if (rules.isExcluded(path)) return 'it matches "exclude" in the configuration';
    if (LOCK_NAME.test(name)) return 'it is a lock file';
    if (MINIFIED_NAME.test(name)) return 'it is minified';
    if (!(claim && path.startsWith('.'))) {
      const said = rules.attribute(path, 'vendored');
      if (said && !claim?.issues) return '.gitattributes marks it as vendored code';
      const isForeign = (folder: string) => !rules.ownVendor.has(folder);
      if (said !== false && (VENDORED.test(path) || foldersAbove(path, 'vendor').some(isForeign)))
        return 'it is vendored code';
    }
  }
  const limit = Math.max(layout.maxFileBytes, !claim && isNotebook(path) ? MAX_NOTEBOOK_BYTES : 0);
  return size > limit && !claim?.isTracker ? tooLarge(layout) : null;
}

/** What `.gitattributes` says, or null if it says nothing. */
export function isMarkedGenerated(path: string, layout: Layout): boolean | null {
  return rulesOf(layout).attribute(path, 'generated');
}

export function tooLarge(layout: Layout): string {
  return `it is larger than max_file_bytes (${layout.maxFileBytes})`;
}

/** Code whose lines average this long was not written by hand. */
const MINIFIED_LINE_BYTES = 1000;

export function looksMinified(path: string, bytes: Buffer, layout: Layout): boolean {
  if (bytes.length < 4 * MINIFIED_LINE_BYTES || !/\.(?:[cm]?js|css|svg)$/.test(path)) return false;
  let lines = 1;
  for (let at = bytes.indexOf(LINE_FEED); at >= 0; at = bytes.indexOf(LINE_FEED, at + 1)) {
    if (++lines * MINIFIED_LINE_BYTES > bytes.length) return false;
  }
  return !rulesOf(layout).isIncluded(path);
}

const rulesOf = perLayout((layout) => ({
  isExcluded: anyPattern(layout.exclude.map(fromIgnoreStyle)),
  isIncluded: anyPattern(layout.include.map(fromIgnoreStyle)),
  barOf: barReader(layout.tree?.aiIgnore ?? []),
  attribute: attributeReader(layout.tree?.attributes ?? []),
  ownVendor: new Set(layout.tree?.ownVendor),
  isInScope: anyPattern(layout.scope.in),
  out: layout.scope.out.map(({ group, paths, names, maxBytes }) => {
    const hasPath = anyPattern(paths);
    const hasName = anyPattern(names, compileGlob);
    const isNamed = (path: string) => hasPath(path) || hasName(baseName(path));
    const isForAll = maxBytes !== null && paths.length + names.length === 0;
    return { group, matches: (path: string, size: number) => size > (maxBytes ?? -1) && (isForAll || isNamed(path)) };
  }),
}));

/** As in a `.gitignore`, a pattern without an inner slash matches at any depth. */
export function fromIgnoreStyle(pattern: string): string {
  const bare = pattern.replace(/\/$/, '');
  return bare.includes('/') ? bare.replace(/^\.?\//, '') : `**/${bare}`;
}
