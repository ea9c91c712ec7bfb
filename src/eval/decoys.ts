// What `match` is fitted against: intents that describe no work on the repository that they are put to.
import { hashOfName } from '../text/word-hash.js';

const ASKS =
  'make it better|fix the bug|clean up the code|improve things|it does not work|something is wrong|please fix this|add more tests|refactor everything|make it faster|update stuff|this is broken again|can you take a look|general improvements|misc changes|finish the work|handle the errors|needs some polish|same problem here|help needed|do the next step|review and improve the code|it should just work|not sure what is going on|fix all the issues|what is the status|this used to work|simplify where possible'.split(
    '|',
  );

const REMARKS =
  '||||Thanks in advance.|It happens all the time and nobody knows why.|We talked about this last week.|See the discussion for details.|I tried a few things but nothing helped.|This is important, so please do it soon.|More information to follow.'.split(
    '|',
  );

/** The same `seed` gives the same text. */
export function vagueText(seed: string): string {
  const number = Math.floor(hashOfName(seed) / 2 ** 32);
  return `${ASKS[number % ASKS.length]}\n${REMARKS[Math.floor(number / ASKS.length) % REMARKS.length]}`;
}

/** An identifier of several words, a file's name, or a word that is quoted, called or a member. */
const NAME = /\b(?:\w*[a-z\d][A-Z_]\w+|\w+(?=\.[a-z]{1,4}\b|[`(])|(?<=[`.:]|[a-z,] (?=[A-Z]))[A-Za-z_]\w+)/g;

/** The text as if all that it names had since gone. */
export function withNamesGone(text: string): string {
  return text.replace(NAME, (name) => `get${name.charAt(0).toUpperCase()}${name.slice(1)}Old`);
}
