// What a prompt says of the work: the issues that it may name, and whether it describes any.

export interface IssueName {
  name: string;
  /** As in `owner/name#42`, or in an address. */
  project?: string;
}

/** A prompt names its issue early. The rest may be a pasted log. */
const LONGEST_SEARCHED = 20_000;
const MOST_NAMES = 40;

const NUMBER = String.raw`\d{1,9}(?:\.\d{1,4}){0,4}`;
const KEY = String.raw`[a-z][a-z\d_]{0,30}(?:-[a-z\d]{1,20}){1,4}(?:\.\d{1,4}){0,4}`;

/** The surest forms first. */
const IN_PROMPT = [
  String.raw`<issue_(?:number|id|key)>\s{0,9}#?([\w.-]{1,60})\s{0,9}<`,
  String.raw`([\w.-]{1,100}/[\w.-]{1,100})(?:(?:/-)?/(?:issues|work_items)/|#)(\d{1,9})\b`,
  String.raw`(?:/(?:browse|issues?)/|selectedIssue=)([a-z][a-z\d_]{0,30}-\d{1,9})\b`,
  String.raw`\b(?:issue|task|ticket)(?: number| id)?:? {0,3}#?(${NUMBER})(?![\w-])`,
  String.raw`\b(?:work on|fix|implement|take|start|gh)(?: |#| #)(${NUMBER})(?=[.,!]?(?:$|\n| please))`,
  // A number after one of these words counts something else.
  String.raw`(?<![\w/&#]|\b(?:pr|mr|request|step|option|point|item|line|criterion|ac|number|colou?r:?) |\] )#(${NUMBER})(?![\w-])`,
  String.raw`(?<![\w/.-])(${KEY}|[a-z]{1,4}\d{2,9})(?![\w/-]|\.\w)`,
  // The file of a Backlog.md task.
  String.raw`/([a-z]{1,20}-${NUMBER})\\? ?-\\? ?\w`,
].map((source) => new RegExp(source, 'gi'));

export function issuesInPrompt(prompt: string): IssueName[] {
  const text = prompt.slice(0, LONGEST_SEARCHED).replace(/^(`{3,}|~{3,}).*?^\1/gms, '');
  const names = IN_PROMPT.flatMap((pattern) =>
    Array.from(
      text.matchAll(pattern),
      ([, first, number]): IssueName => (number ? { name: number, project: first } : { name: first! }),
    ),
  );
  // Any hyphenated word may be an id, so those with a digit go first.
  const isPlain = ({ name }: IssueName) => Number(!/\d/.test(name));
  return names.sort((left, right) => isPlain(left) - isPlain(right)).slice(0, MOST_NAMES);
}

const OPENING =
  /^(?:(?:yes|yeah|yep|no|nope|ok(?:ay)?|sure|great|good|perfect|nice|thanks|thank you|now|next|also|then|and|please|let'?s|(?:can|could|would|will) you)\b[\s,.!]*)+/i;

/** About what was said or done before, which no index knows. */
const OF_THE_CONVERSATION =
  /\b(?:(?:did|didn't|do|have|are|were) you|you (?:just|said|did|chose|mean|meant|wrote|made|changed|added|removed|used|mentioned|suggested)|your (?:last|previous|answer|changes?|fix|plan|list|approach|suggestions?)|(?:last|previous) (?:answer|reply|response|message)|and (?:commit|push))\b|\b(?:above|too|as well)[.!?]?$/i;

/** A question about the code is as good as a report. One that points at something is about the answer before. */
const QUESTION = /^(?:(?:why|what|which|how)\b|(?:who|where|when|is|are|was|were|does|do|did|should|shall)\b.*\?$)/i;
const POINTING = /\b(?:that|this|it|these|those|we|i)\b/i;

const CHORE =
  /^(?:commit|push|(?:re-?)?run|revert|undo|rebase|merge|stop|wait|continue|proceed|go (?:on|ahead)|keep going|carry on|try again|do (?:it|that|so)|explain|summari[sz]e|show me|tell me|looks good|sounds good|that|lgtm|(?:open|create|make) (?:a|the) (?:pr|pull request|commit|branch))\b/i;

/** In words. A longer prompt says enough of its own, however it begins. */
const LONGEST = { fragment: 3, chore: 6, remark: 30 };

/** A `reply` is only a yes or a no. Whether `work` is on this code is for the match to decide. */
export function kindOfPrompt(prompt: string): 'reply' | 'remark' | 'short' | 'work' {
  const whole = prompt.slice(0, LONGEST_SEARCHED).trim();
  const text = whole.replace(OPENING, '');
  if (text === '' && whole !== '') return 'reply';
  // Chinese and Japanese have no spaces.
  const words = text.match(/[\u3040-\u9fff]{1,2}|\S+/g)?.length ?? 0;
  const isQuestion = QUESTION.test(text) && (POINTING.test(text) || words <= LONGEST.chore);
  if (words <= LONGEST.remark && (isQuestion || OF_THE_CONVERSATION.test(text))) return 'remark';
  const isCommand = /^\/[\w:-]+(?:\s|$)/.test(text);
  return isCommand || words <= (CHORE.test(text) ? LONGEST.chore : LONGEST.fragment) ? 'short' : 'work';
}
