// The index as the later stages see it. They can read the objects whose ids they were given, and they can ask questions,
// which are recorded. So their result depends only on the retrieval and the replies.
import type { Lines } from '../../model/identifier.js';
import type { Objects, Piece, Snapshot } from '../../model/snapshot.js';
import type { FollowUps } from '../retrieve/retrieval.js';
import { Digest, type Plain } from './digest.js';
import { QUESTIONS } from './questions.js';

type Signatures = FollowUps & {
  [Name in keyof typeof QUESTIONS]: (
    subject: Parameters<(typeof QUESTIONS)[Name]>[1],
  ) => ReturnType<(typeof QUESTIONS)[Name]>;
};
export type Question = keyof Signatures;
export type Subject = Parameters<Signatures[Question]>[0];

export interface Reach extends Objects {
  /**
   * The reply is shared, and must not be changed. What is worked out from it may be cached only under the reply itself:
   * a request that took it from a cache without asking would not record that it depends on the reply.
   */
  ask<Name extends Question>(
    question: Name,
    subject: Parameters<Signatures[Name]>[0],
  ): Plain<ReturnType<Signatures[Name]>>;
}

interface Reply {
  value: unknown;
  digest: number | undefined;
}

type Replies = Map<Question, Map<Subject, Reply>>;

/** For each question, this many replies are kept for other requests. */
const REPLIES_KEPT = 8192;

const shared = new WeakMap<Snapshot, { replies: Replies; digest: Digest }>();

/** One request's reach. */
export class RecordingReach implements Reach {
  readonly settings;
  readonly catalog;
  readonly paths;
  readonly digest: Digest;
  private readonly kept: Replies;
  private readonly asked: Replies = new Map();

  constructor(
    private readonly snapshot: Snapshot,
    private readonly followUps: FollowUps | null = null,
  ) {
    this.settings = snapshot.settings;
    this.catalog = snapshot.catalog;
    this.paths = snapshot.paths;
    if (!shared.has(snapshot)) shared.set(snapshot, { replies: new Map(), digest: new Digest(snapshot) });
    ({ replies: this.kept, digest: this.digest } = shared.get(snapshot)!);
  }

  ask<Name extends Question>(question: Name, subject: Subject) {
    const asked = repliesTo(this.asked, question);
    let reply = asked.get(subject);
    if (!reply) {
      reply = this.replyTo(question, subject);
      asked.set(subject, reply);
    }
    return reply.value as Plain<ReturnType<Signatures[Name]>>;
  }

  /** What has been asked so far. */
  questions(): [Question, Subject[]][] {
    return Array.from(this.asked, ([question, replies]) => [question, [...replies.keys()]]);
  }

  digestOfReplies(): number {
    const digests: number[] = [];
    for (const [question, replies] of this.asked) {
      for (const reply of replies.values()) {
        reply.digest ??= this.digest.of(question, reply.value);
        digests.push(reply.digest);
      }
    }
    return this.digest.of('replies', digests);
  }

  object(id: number) {
    return this.snapshot.object(id);
  }

  whole(id: number) {
    return this.snapshot.whole(id);
  }

  range(id: number, lines: Lines) {
    return this.snapshot.range(id, lines);
  }

  text(piece: Piece) {
    return this.snapshot.text(piece);
  }

  parts(id: number) {
    return this.snapshot.parts(id);
  }

  partIndex(id: number) {
    return this.snapshot.partIndex(id);
  }

  definitions(id: number) {
    return this.snapshot.definitions(id);
  }

  frequencies(ids: readonly number[], terms: readonly number[]) {
    return this.snapshot.frequencies(ids, terms);
  }

  private replyTo(question: Question, subject: Subject): Reply {
    if (question === 'files' || question === 'changedWith' || question === 'commit')
      return { value: this.followUps![question](subject as never), digest: undefined };
    const kept = repliesTo(this.kept, question);
    let reply = kept.get(subject);
    if (!reply) {
      if (kept.size === REPLIES_KEPT) kept.clear();
      reply = { value: QUESTIONS[question](this.snapshot, subject as never), digest: undefined };
      kept.set(subject, reply);
    }
    return reply;
  }
}

function repliesTo(replies: Replies, question: Question): Map<Subject, Reply> {
  return replies.get(question) ?? replies.set(question, new Map()).get(question)!;
}
