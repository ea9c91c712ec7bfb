// The issues that a branch or a worktree's folder may be named after.

const MOST_NAMES = 40;

/** In `issue-42`, the word before the number is only a way of speaking. */
const SPOKEN = /^(?:issues?|ticket|task|fix|bug|bugfix|hotfix|feat|feature|gh|gl)$/i;

/** Such as `fix/42-rounding`, `issue-42` or `shop-SHOP-2`, but not `release/1.2` or `2026-01-05-notes`. */
export function issuesInBranch(branch: string): string[] {
  const names = branch
    .split('/')
    .filter((_, at, all) => !/^(?:releases?|dependabot|renovate|v)$/i.test(all[at - 1] ?? ''))
    .flatMap((segment) => {
      const words = segment.split(/[-_ @]/);
      return words.flatMap((word, at) => {
        const [before = '', next = ''] = [words[at - 1], words[at + 1]];
        const isNumber = /^#?\d+(?:\.\d+)*$/.test(word);
        const isAlone = isNumber && (at === 0 ? !/^[\d.]+$/.test(next) && !word.includes('.') : SPOKEN.test(before));
        const keys = [2, 3].flatMap((length) =>
          at + 1 >= length ? words.slice(at + 1 - length, at + 1).join('-') : [],
        );
        return [
          ...keys.filter((key) => /^[a-z]/i.test(key)),
          ...(isAlone || /^[a-z]{1,4}\d{2,}$/i.test(word) ? [word] : []),
        ];
      });
    });
  return names.slice(0, MOST_NAMES);
}
