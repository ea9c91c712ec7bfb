// The `sources` of devcontext.yaml.
import { bareStatus } from '../../model/status.js';
import type { ConfiguredSource } from '../../model/trackers.js';
import { firstMatching } from '../../text/glob-set.js';
import { perLayout } from '../config/layout.js';
import type { Fields } from '../formats/fields.js';
import { errorAt } from '../formats/problem.js';
import type { SourceFile } from '../formats/source-file.js';
import type { Adapter, Draft } from './adapter.js';
import { declared, describeAll, namedReferences } from './declarations.js';
import { isJson, isMarkdown, isYaml, mayBeIssueFile, readDocument } from './plain.js';

const sourceFinder = perLayout(({ sources }) => firstMatching(sources, ({ files }) => files));

export const configured: Adapter = (path, layout) => {
  const source = sourceFinder(layout)(path);
  return (
    source && {
      isTracker: isJson(path),
      issues: source.kind === 'issue' && mayBeIssueFile(path) ? 'any' : undefined,
      read: (file) => read(path, file, source),
    }
  );
};

function read(path: string, file: SourceFile, source: ConfiguredSource): Draft[] {
  if (isMarkdown(path)) {
    const { fields, body } = file.markdown();
    if (fields) return [objectOf(path, fields, body, source)];
    // A README among issues is no issue, but a rule or a note needs no front matter to be one.
    return [{ ...readDocument(path, file), kind: source.kind === 'issue' ? 'document' : source.kind }];
  }
  if (!isJson(path) && !isYaml(path)) return [{ kind: source.kind }];
  const records = isJson(path) ? file.jsonRecords() : file.yamlRecords();
  if (records.length === 1 && !isJson(path)) return [objectOf(path, records[0]!, '', source)];
  return records.flatMap((fields) => {
    const draft = objectOf(path, fields, '', source);
    if (draft.id !== undefined)
      return { ...draft, line: fields.line, text: describeAll(draft.title ?? draft.id, fields) };
    file.note(errorAt(fields.line, 'missing_id', `This record has no "${source.id}", and was skipped.`));
    return [];
  });
}

function objectOf(path: string, fields: Fields, body: string, source: ConfiguredSource): Draft {
  const draft = declared(source.kind, path, fields, body);
  const links = Object.entries(source.links);
  const status = fields.text(source.status);
  return {
    ...draft,
    id: fields.text(source.id),
    title: fields.text(source.title) ?? draft.title,
    status,
    open: source.open?.some((open) => bareStatus(open) === bareStatus(status ?? '')),
    areas:
      source.kind === 'rule' || source.kind === 'context'
        ? draft.areas.map(([, pattern]) => ['governs', pattern])
        : draft.areas,
    references: [
      ...draft.references.filter(({ field }) => !Object.hasOwn(source.links, field)),
      ...links.flatMap(([field, edge]) => namedReferences(fields, field, edge, { kinds: [source.kind] })),
    ],
  };
}
