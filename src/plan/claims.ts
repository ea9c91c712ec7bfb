// The commits that changed code and say that they did an issue's work.
import type { CommitRecord } from '../model/records.js';
import { FLAG, type WholeIndex } from '../model/snapshot.js';
import { ENGLISH_STOP_WORDS } from '../query/intent/language.js';
import { Words } from '../text/words.js';

const ID = String.raw`(?:#\d+|[A-Za-z][A-Za-z\d_]*(?:-[A-Za-z\d]+)+(?:\.\d+)*|[A-Z]+\d+)`;
const IDS = `${ID}(?:(?:, ?| and )${ID})*`;

const CLOSING = new RegExp(
  String.raw`(?<!\b(?:not|n't|partly|partially|will|to) )\b(?:clos(?:es?|ed)|fix(?:es|ed)?|resolv(?:es?|ed)|implement(?:s|ed)?|complete[sd]?):? +(?:issue |task )?(${IDS})`,
  'gi',
);

/** `SHOP-2: Round`, `[SHOP-2] Round` or `Round (SHOP-2)`. In that last place, `(#42)` is a pull request. */
const IN_SUBJECT = new RegExp(String.raw`^(?:\w+[(:] ?)?\[?(${IDS})|\((?!#)(${IDS})\)`, 'g');
const UNFINISHED =
  /\b(?:wip|partial(?:ly)?|part \d|part of|phase \d|step \d|first step|towards?|prepare|start(?:s|ed)?|groundwork)\b/i;

const words = new Words();

function stemsOf(text: string): number[] {
  const { hashes, count } = words.scan(Buffer.from(text));
  return Array.from(hashes.subarray(0, count)).filter((_, at) => !ENGLISH_STOP_WORDS.has(words.spelling(at)));
}

/** By the id of an open issue's object, the newest such commit. */
export function claimsIn(snapshot: WholeIndex): Map<number, CommitRecord> {
  const { catalog, history } = snapshot;
  const claims = new Map<number, CommitRecord>();
  const reverted = new Set<string>();
  const openIssues = (list = '') =>
    (list.match(new RegExp(ID, 'g')) ?? [])
      .flatMap((name) => snapshot.namesMatching({ name, kinds: ['issue'], strict: true, literal: true }))
      .flatMap(({ id }) => (catalog.flags[id]! & FLAG.open ? id : []));
  for (let number = 0; number < history.messageWords.length; number++) {
    const commit = snapshot.commit(number);
    const subject = commit.message.split('\n', 1)[0]!;
    const undone = /^Revert "(.*)"/.exec(subject)?.[1];
    if (undone !== undefined) reverted.add(undone);
    const changed = history.changed.subarray(history.changeStarts[number], history.changeStarts[number + 1]);
    if (
      undone !== undefined ||
      reverted.has(subject) ||
      !changed.some((id) => catalog.flags[id]! & FLAG.implementation)
    )
      continue;

    const closed = [...commit.message.matchAll(CLOSING)].flatMap(([, list]) => openIssues(list));
    const named = UNFINISHED.test(subject)
      ? []
      : [...subject.matchAll(IN_SUBJECT)].flatMap(([, first, last]) => openIssues(first ?? last));
    // An id may have been another issue's, or be named only as where the commit's work was noticed.
    const said = named.length > 0 ? stemsOf(subject.replace(IN_SUBJECT, '')) : [];
    const isAbout = (id: number) => {
      const title = [...new Set(stemsOf(snapshot.object(id).title))];
      return title.filter((stem) => said.includes(stem)).length >= Math.min(2, title.length / 3);
    };
    for (const id of [...closed, ...named.filter(isAbout)]) if (!claims.has(id)) claims.set(id, commit);
  }
  return claims;
}
