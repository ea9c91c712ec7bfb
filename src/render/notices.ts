import type { Diagnostic, UnresolvedReference } from '../model/answer.js';
import type { Notice } from '../model/evidence.js';
import { nameOf, some } from './reasons.js';

const PATHS_TOLD = 10;

export function diagnosticOf(notice: Notice): Diagnostic {
  const warning = (message: string, path?: string): Diagnostic => ({
    severity: 'warning',
    code: notice.code,
    message,
    ...(path !== undefined && { path }),
  });
  switch (notice.code) {
    case 'intent_unmatched':
      return warning('The words of the intent match nothing in the repository.');
    case 'named_but_missing': {
      const { name, what, leftOut } = notice;
      if (leftOut !== undefined) return warning(`The file ${name} is named, but is not indexed: ${leftOut}.`);
      return warning(
        what === 'file'
          ? `The file ${name} is named, but does not exist.`
          : `The symbol ${name} is named, but does not exist in the code.`,
      );
    }
    case 'thread_cut': {
      const { seed, kept, comments } = notice;
      return warning(`The thread of ${nameOf(seed)} is cut to ${kept} of its ${comments} comments.`, seed.path);
    }
    case 'selection_capped': {
      const message = `The selector ${notice.selector} reached its bound in the ${notice.tier} tier, and left at least ${roughly(notice.left)} more.`;
      return { severity: 'info', code: notice.code, message };
    }
    case 'empty_scope': {
      const { pattern, declaredBy, leftOut } = notice;
      const what = declaredBy ? `The scope "${pattern}" of ${nameOf(declaredBy)}` : `The path "${pattern}"`;
      return warning(
        leftOut ? `${what} is not indexed: ${leftOut}.` : `${what} holds no indexed file.`,
        declaredBy?.path,
      );
    }
    case 'change_not_shown': {
      const what = notice.isDeleted ? 'The change deletes' : 'Also changed, but not indexed as one text:';
      return warning(`${what} ${some(notice.paths, PATHS_TOLD)}.`);
    }
    case 'unknown_have':
      return warning(`"${notice.name}" in "have" names nothing in the index, so it excludes nothing.`);
    case 'unreadable_file': {
      const { path, line, message } = notice.problem;
      return warning(`${path}:${line}: ${message}`, path);
    }
    case 'supersedes_cycle':
      return warning(
        `${notice.members.join(', ')} supersede each other in a cycle. ${notice.kept.uri} was kept.`,
        notice.kept.path,
      );
    case 'stale_seed':
      return warning(`The seed ${notice.seed.uri} has the status ${notice.status}.`, notice.seed.path);
    case 'given':
      return notice.diagnostic;
  }
}

export function unresolvedDiagnostic({ reference, field, declared_in }: UnresolvedReference): Diagnostic {
  const message = `${declared_in} declares "${reference}" in ${field}, which is missing or ambiguous.`;
  return { severity: 'warning', code: 'unresolved_reference', message, path: declared_in };
}

/** Rounds down to one digit, so that one more file somewhere does not change every answer. */
function roughly(count: number): number {
  const unit = 10 ** (String(count).length - 1);
  return Math.floor(count / unit) * unit;
}
