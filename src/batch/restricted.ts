// What a tracker has come to restrict must also leave the files that a run does not write anew.
import type { Answer } from '../model/answer.js';
import { identityOf, SCHEME, withoutPart } from '../model/identifier.js';
import type { IndexView } from '../store/reader.js';
import { readJson } from '../system/ledger.js';
import { fileNameOf } from './file-name.js';

/** Tells whether an id is that of a restricted issue. With several projects, the project stands before a `#`. */
export function restrictionIn({ meta }: IndexView): (id: string) => boolean {
  const restricted = new Set(meta.exported.restricted);
  return (id) => restricted.has(id.replace(/^.*#/, ''));
}

/** Tells whether the output of an id was made while an issue in it could still be read. */
export function quotesRestricted(view: IndexView, folder: string): (id: string) => boolean {
  if (!view.meta.exported.restricted?.length) return () => false;
  const isRestricted = restrictionIn(view);
  const isHidden = (uri: string) =>
    uri.startsWith(`${SCHEME}issue/`) && isRestricted(identityOf(uri)) && !view.snapshot.piece(uri);
  return (id) => {
    const answer = readJson(`${folder}/answers/${fileNameOf(id)}.json`) as Answer | null;
    if (!Array.isArray(answer?.selected) || !Array.isArray(answer.excluded)) return false;
    const known = [...answer.selected, ...answer.excluded.filter(({ reason }) => reason !== 'unresolved')];
    return known.some(({ uri }) => isHidden(withoutPart(uri)));
  };
}
