// The commits that changed code and say that they did an issue's work.
import type { CommitRecord } from '../model/records.js';
import { FLAG, type WholeIndex } from '../model/snapshot.js';
import { ENGLISH_STOP_WORDS } from '../query/intent/language.js';
import { Words } from '../text/words.js';

const ID = String.raw`(?:#\d+|[A-Za-z][A-Za-z\d_]*(?:-[A-Za-z\d]+)+(?:\.\d+)*|[A-Z]+\d+)`;
const IDS = `${ID}(?:(?:, ?| and )${ID})*`;

const CLOSES = String.raw`\b(?:clos(?:es?|ed)|fix(?:es|ed)?|resolv(?:es?|ed)|implement(?:s|ed)?|complete[sd]?):? +(?:issue |task )?`;
const CLOSING = new RegExp(`${CLOSES}(${IDS})`, 'gi');
const CLOSING_ADDRESS = new RegExp(String.raw`${CLOSES}https?://\S{1,200}/issues/(\d+)`, 'gi');

/** Before a closing word, in its sentence. */
const NOT_YET =
  /(?:\b(?:not|never|wip|todo|partly|partial(?:ly)?|will|would|could|might|later)\b|n['’]t\b)[^.\n]*$|\bto $/i;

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
  const openIssues = (list: string) =>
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

    const { message } = commit;
    const closing = (pattern: RegExp) =>
      [...message.matchAll(pattern)].flatMap(({ 1: ids, index }) =>
        NOT_YET.test(message.slice(Math.max(0, index - 60), index)) ? [] : ids!,
      );
    const closed = closing(CLOSING).flatMap(openIssues);
    const inSubject = UNFINISHED.test(subject)
      ? []
      : Array.from(subject.matchAll(IN_SUBJECT), ([, first, last]) => first ?? last!);
    const named = [...inSubject, ...closing(CLOSING_ADDRESS).map((number) => `#${number}`)].flatMap(openIssues);
    // Such an id may be another project's, have been another issue's, or say only where the commit's work was noticed.
    const said = named.length > 0 ? stemsOf(subject.replace(IN_SUBJECT, '')) : [];
    const isAbout = (id: number) => {
      const title = [...new Set(stemsOf(snapshot.object(id).title))];
      return title.filter((stem) => said.includes(stem)).length >= Math.min(2, title.length / 3);
    };
    for (const id of [...closed, ...named.filter(isAbout)]) if (!claims.has(id)) claims.set(id, commit);
  }
  return claims;
}
