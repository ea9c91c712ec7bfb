// What a request's later stages depended on, as a build tool records it: enough to tell, by running only the first stage
// and asking the same questions again, that they would give the same result.
import type { Snapshot } from '../../model/snapshot.js';
import type { FirstStage, Retrieval } from '../retrieve/retrieval.js';
import { type Question, RecordingReach, type Subject } from './reach.js';

/** The digest of the retrieval, the digest of the replies, and the questions. As text, it is cheap to keep and pass on. */
type Trace = [retrieval: number, replies: number, questions: [Question, Subject[]][]];

/** `key` stands for all else that the output depends on, such as the build. */
export function traceOf(reach: RecordingReach, retrieval: Retrieval, key: string): string {
  const trace: Trace = [digestOf(reach, retrieval, key), reach.digestOfReplies(), reach.questions()];
  return JSON.stringify(trace);
}

export function stillHolds(
  trace: string,
  snapshot: Snapshot,
  { retrieval, followUps }: FirstStage,
  key: string,
): boolean {
  const reach = new RecordingReach(snapshot, followUps);
  try {
    const [retrieved, replied, questions] = JSON.parse(trace) as Trace;
    if (retrieved !== digestOf(reach, retrieval, key)) return false;
    for (const [question, subjects] of questions) for (const subject of subjects) reach.ask(question, subject);
    return replied === reach.digestOfReplies();
  } catch {
    // A question may be about an object that is gone. Any real fault comes up again when the request is compiled.
    return false;
  }
}

function digestOf({ digest, settings }: RecordingReach, retrieval: Retrieval, key: string): number {
  return digest.of('request', { key, settings, retrieval });
}
