// Why a document, a decision or another issue has its grade: for its words, and for being named.
import { matching, spellingsOf } from './file-features.js';
import type { Search } from './matched-files.js';
import { matchesOf } from './matches.js';
import { type Contribution, contributionOf } from './model.js';

export function proseReasons(search: Search, ids: number[]): Contribution[][] {
  return matchesOf(search.reach, search, 'prose', ids).map((matches, at) => {
    const mention = search.mentions.get(ids[at]!);
    const terms = spellingsOf(matches.map(({ term }) => term.spelling));
    return [
      ...(mention ? [contributionOf(matching({ kind: 'mention', text: mention.text }, 'mentions'), 1)] : []),
      ...(terms.length > 0 ? [contributionOf(matching({ kind: 'words', terms }), mention ? 0.5 : 1)] : []),
    ];
  });
}
