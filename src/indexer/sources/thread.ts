// An issue and its comments, for any tracker that keeps them as records.
import { withoutComments } from '../../text/markdown.js';
import { type Comment, type Role, THREAD_TITLE, withoutCommentHeadings, writeThread } from '../../text/thread.js';
import { redact } from '../formats/redact.js';
import { describe } from './declarations.js';
import { dayOf } from './triage.js';

/** A comment as a tracker gives it. */
export interface Posted {
  text: string | undefined;
  author?: string;
  /** The author's standing in the project, where the tracker tells it. */
  role?: Role;
  /** Any timestamp that begins with an ISO date. */
  time?: string;
  /** Set when the tracker hides it from its readers, as it does spam. */
  isHidden?: boolean;
}

export interface Thread {
  posted: Posted[];
  reporter?: string;
  assignees?: string[];
}

/** Like `describe`, with the comments as the last section. */
export function describeWithThread(
  title: string,
  headings: Record<string, string | undefined>,
  sections: Record<string, string | undefined>,
  thread: Thread,
): string {
  const hidden = thread.posted.filter(({ isHidden }) => isHidden).length;
  const counted = { ...headings, 'Hidden comments': hidden > 0 ? String(hidden) : undefined };
  // Each post is redacted alone, or a key that one opens and another closes would take the headings between with it.
  const opening = withoutCommentHeadings(redact(describe(title, counted, sections)));
  const comments = commentsOf(thread).map((comment) => ({ ...comment, text: redact(comment.text) }));
  return comments.length === 0 ? opening : `${opening}\n## ${THREAD_TITLE}\n\n${writeThread(comments)}\n`;
}

/** What people said. Names, dates and the notes of bots say nothing about the work. */
export function threadProse(thread: Thread): string {
  return commentsOf(thread)
    .flatMap(({ roles, text }) => (roles.includes('bot') ? [] : withoutComments(text)))
    .join('\n\n');
}

function commentsOf({ posted, reporter, assignees = [] }: Thread): Comment[] {
  return posted.flatMap(({ text, author, role, time, isHidden }) => {
    if (text === undefined || isHidden) return [];
    const roles: Role[] = role ? [role] : [];
    if (author !== undefined && assignees.includes(author)) roles.push('assignee');
    if (author !== undefined && author === reporter) roles.push('reporter');
    return { author, roles, date: dayOf(time), text };
  });
}
