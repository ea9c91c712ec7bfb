// Decision records in the MADR and adr-tools styles. Numbers repeat from folder to folder, so a record is identified by
// its path unless it declares an id, and answers to its number as well.
import { baseName, directoryOf, isWithin, stemOf } from '../../model/paths.js';
import type { Reference } from '../../model/records.js';
import { Fields } from '../formats/fields.js';
import { linkTargets } from '../formats/markdown.js';
import type { SourceFile } from '../formats/source-file.js';
import type { Adapter, Draft } from './adapter.js';
import { type Relation, relationsIn, statementsIn, statementsOf, statusOf } from './decision-status.js';
import { declared, isUrl, pathsOf } from './declarations.js';

const NAME = /^(?:adr[-_]?)?(\d+)[-_ ].*\.md$/i;
const FOLDER = /(?:^|\/)(?:adrs?|decisions)\//i;

export const decisions: Adapter = (path, { adrDirectory }) => {
  const number = NAME.exec(baseName(path))?.[1];
  const isPlaced =
    number !== undefined && (FOLDER.test(path) || (adrDirectory !== null && isWithin(path, adrDirectory)));
  return isPlaced ? { read: (file) => [readDecision(path, file, number)] } : undefined;
};

function readDecision(path: string, file: SourceFile, number: string): Draft {
  const { fields: frontMatter, body, bodyLine } = file.markdown();
  const fields = frontMatter ?? new Fields({});
  const draft = declared('adr', path, fields, body);
  const declaredStatus = statementsOf(draft.status?.replace(/\s+/g, ' ') ?? '', fields.lineOf('status'), true);
  const statements = [...declaredStatus, ...statementsIn(body, bodyLine)];
  const relations = statements.flatMap(relationsIn).flatMap((relation) => referencesOf(path, relation));
  return {
    ...draft,
    title: draft.title?.replace(/^\d+\. /, ''),
    status: statusOf(statements),
    aliases: [...draft.aliases, stemOf(path), `ADR-${number}`],
    references: [
      // MADR's `parent` is site navigation.
      ...draft.references
        .filter(({ field }) => field !== 'parent')
        .map((one) => ({ ...one, lookup: { ...one.lookup, near: directoryOf(path) } })),
      ...relations,
    ],
  };
}

function referencesOf(path: string, { phrase: field, text: rest, line }: Relation): Reference[] {
  const common = {
    edge: field.startsWith('super') ? 'supersedes' : 'related_to',
    reversed: field.endsWith(' by'),
    field,
    line,
  } as const;
  const links = linkTargets(rest).filter((target) => !isUrl(target));
  if (links.length > 0) {
    return links.map((target) => ({
      ...common,
      text: target,
      lookup: { paths: pathsOf(target, [directoryOf(path), '']) },
    }));
  }
  const names = rest.match(/\badr[-_ ]?\d+/gi) ?? rest.match(/(?<=^[\s*_:#[]{1,9})\d+/) ?? [];
  const lookup = { kinds: ['adr'], strict: true, near: directoryOf(path) };
  return names.map((name) => ({ ...common, text: name, lookup: { ...lookup, name } }));
}
