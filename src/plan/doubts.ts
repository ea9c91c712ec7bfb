// The findings that one issue's own words give: `vague` and `code_missing`.
import { plainKind } from '../indexer/sources/plain-kind.js';
import type { Finding } from '../model/plan.js';
import { tierOfKind } from '../model/vocabulary.js';
import type { Extent } from '../query/footprint.js';
import type { IntentText } from '../query/intent/of-request.js';
import type { Search } from '../query/search/search.js';
import { some } from '../render/reasons.js';
import { counted } from '../text/printable.js';

/** Distinct words, without stop words and a template's. With more, an issue says something, if not about this code. */
const MOST_WORDS_IF_VAGUE = { unmatched: 10, matched: 3 };

const MAKES =
  'add|create|implement|introduce|support|write|build|generate|extract|split|rename|move|replace|expose|provide|define|put';

/** "Add an export", but not "Build fails". */
const TITLE_ASKS = new RegExp(
  String.raw`^\W*(?:feat|(?:[\w -]{1,20}[:\]] *)?(?:${MAKES}|new)\b(?! (?:fails|crashes|breaks|hangs|is|does)))`,
  'i',
);

/** In the sentence of a name: it is still to be made, or is only an example. */
const ASKS = new RegExp(
  String.raw`\b(?:${MAKES}|a new|needs?|should|will|(?:could|would)(?! not)|propos\w+|suggest\w*|e\.g|for example|such as|something like)\b|\[ \]|\bnew\W{0,3}(?:\w+\W+)?\x60`,
  'i',
);

/** What a form leaves where nothing was filled in. */
const UNFILLED = /^(?:#{1,6} .*|\*\*[^*]+\*\*:?|_No response_)[ \t]*$/gm;

const NAMES_TOLD = 4;

export function doubtsAbout(found: Search, intent: IntentText, { isDeclared, match }: Extent): Omit<Finding, 'id'>[] {
  const { snapshot, mentions, symbols, missing, terms } = found;
  const present =
    symbols.length + [...mentions.keys()].filter((id) => tierOfKind(snapshot.object(id).kind) === 'source').length;
  // A document or a file of data may be kept elsewhere, or be made when the program runs.
  const absent = missing.flatMap((notice) =>
    notice.code === 'named_but_missing' &&
    !notice.leftOut &&
    (notice.what === 'symbol' || ['implementation', 'test'].includes(plainKind(notice.name)))
      ? notice.name
      : [],
  );
  if (absent.length > present && !TITLE_ASKS.test(intent.title)) {
    const sentences = intent.text.split(/\n|(?<=[.!?]) +(?=[A-Z])/);
    const expected = absent.filter((name) => !sentences.some((one) => one.includes(name) && ASKS.test(one)));
    if (expected.length > present)
      return [
        {
          code: 'code_missing',
          detail: `It speaks of ${some(expected, NAMES_TOLD)}, which the repository does not have.`,
        },
      ];
  }

  const own = `${intent.title}\n${intent.text.replace(UNFILLED, '')}`.normalize('NFKC').toLowerCase();
  const words = terms.filter(({ kind, spelling }) => kind === 'word' && own.includes(spelling)).length;
  const isUnmatched = match === 'weak' || match === 'none';
  if (isDeclared || present + absent.length > 0 || words > MOST_WORDS_IF_VAGUE[isUnmatched ? 'unmatched' : 'matched'])
    return [];
  if (match === 'strong') return [];
  const detail = `It has ${counted(words, 'telling word')}, and names no file or symbol${isUnmatched ? '. Little code matches' : ''}.`;
  return [{ code: 'vague', detail }];
}
