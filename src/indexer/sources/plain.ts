// What no layout claims.
import { baseName } from '../../model/paths.js';
import { firstHeading } from '../formats/markdown.js';
import { ParseProblem, warningAt } from '../formats/problem.js';
import type { SourceFile } from '../formats/source-file.js';
import type { Draft } from './adapter.js';
import { declared } from './declarations.js';
import { hasShebang, plainKind } from './plain-kind.js';

export function isMarkdown(path: string): boolean {
  return /\.(?:md|mdx|mdc|markdown)$/i.test(path);
}

export const isYaml = (path: string) => /\.ya?ml$/i.test(path);
export const isJson = (path: string) => /\.(?:jsonl?|ndjson)$/i.test(path);

/** A README among issues is no issue, and nor is an attachment. */
export function mayBeIssueFile(path: string): boolean {
  return (isMarkdown(path) || isYaml(path) || isJson(path)) && !/^readme\./i.test(baseName(path));
}

export function readPlain(path: string, file: SourceFile): Draft {
  if (isMarkdown(path)) return readDocument(path, file);
  return { kind: plainKind(path, hasShebang(file.bytes)) };
}

/**
 * A document may declare references like any object. But front matter here mostly serves a site generator, so its
 * faults are warnings, and `parent` and `scope` mean nothing.
 */
export function readDocument(path: string, file: SourceFile): Draft {
  try {
    const { fields, body } = file.markdown();
    if (!fields) return { kind: 'document', title: firstHeading(body) };
    const { id, title, status, references } = declared('document', path, fields, body);
    return {
      kind: 'document',
      title,
      status,
      aliases: id ? [id] : [],
      notByNumber: true,
      references: references.filter(({ field }) => field !== 'parent').map((one) => ({ ...one, severity: 'warning' })),
    };
  } catch (problem) {
    if (!(problem instanceof ParseProblem)) throw problem;
    file.note(warningAt(problem.line, problem.code, `${problem.message} It was indexed as plain text.`));
    return { kind: 'document' };
  }
}
