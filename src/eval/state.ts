// The results so far, one JSON line a case, so that a stopped run goes on where it was.
import { appendFileSync, existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { readJsonLines } from '../indexer/formats/json.js';
import { UsageError } from '../model/errors.js';
import { causeOf } from '../system/files.js';
import { hashJson } from '../text/hash.js';
import type { Case, Outcome } from './case.js';
import { bytesOf } from './records.js';

const LINE_START = '{"key":"';

export class State {
  private readonly outcomes = new Map<unknown, Outcome>();
  private endsMidLine: boolean;

  /** `runKey` covers all that decides a result, apart from the case. */
  constructor(
    private readonly file: string,
    private readonly runKey: string,
  ) {
    const text = existsSync(file) ? bytesOf(file).toString() : '';
    if (!LINE_START.startsWith(text.trimStart().slice(0, LINE_START.length).split('\n')[0]!))
      throw new UsageError(`${file} is not a state file of eval, and was left as it is. Pass another --state.`);
    for (const row of readJsonLines(text, [])) this.outcomes.set(row.raw('key'), row.raw('outcome') as Outcome);
    this.endsMidLine = text !== '' && !text.endsWith('\n');
  }

  find(one: Case): Outcome | undefined {
    return this.outcomes.get(this.keyOf(one));
  }

  add(one: Case, outcome: Outcome): void {
    const line = `${this.endsMidLine ? '\n' : ''}${JSON.stringify({ key: this.keyOf(one), outcome })}\n`;
    try {
      mkdirSync(dirname(this.file), { recursive: true });
      appendFileSync(this.file, line, { mode: 0o600 });
    } catch (error) {
      throw new UsageError(`${this.file} cannot be written: ${causeOf(error)}. Pass another --state.`);
    }
    this.endsMidLine = false;
  }

  /** Where the clone is does not count: a commit is the same in every clone. */
  private keyOf({ id, repo, commit, origin, task, stranger }: Case): string {
    const asked =
      'intent' in task ? [task.intent, [...task.edits], [...task.testEdits]] : [task.work, [...(task.exported ?? [])]];
    return hashJson([this.runKey, id, repo, commit, origin.inside, asked, stranger]);
  }
}
