// Prints a repository's GitHub issues as one JSON array: those of GH_REPO, or else of the working directory.
import { execFileSync } from 'node:child_process';
import { causeOf, retry } from './retry.js';

const FIELDS = 'number,title,body,state,stateReason,url,author,assignees,labels,milestone,comments,createdAt'.split(
  ',',
);
const LINKS = ['parent', 'subIssues', 'blockedBy', 'blocking', 'issueType'];
/** An older `gh` or server refuses the whole query for one of these. */
const OPTIONAL = ['stateReason', ...LINKS];
const NEWEST = 10_000;
/** `gh` has no way to ask for all. */
const ALL = 1_000_000;
/** More than a minute in all, which is how long GitHub asks a client to wait at a rate limit. */
const PAUSES = [1, 4, 15, 45];

// Passing faults come in too many wordings to list, so it is the lasting ones that are known.
const UNKNOWN_FIELD = /unknown (?:JSON )?field|doesn't exist on type/i;
const REFUSED =
  /HTTP 4(?!08|29)|not accessible|scopes|could not resolve to|disabled issues|gh auth|GH_TOKEN|git remote/i;

function isLasting(error) {
  const cause = causeOf(error);
  return error.code === 'ENOENT' || UNKNOWN_FIELD.test(cause) || (REFUSED.test(cause) && !/rate limit/i.test(cause));
}

/** The optional fields that a refusal is about. After it, `gh` lists those that it does know. */
function refusedFields(error) {
  const [complaint] = causeOf(error).split(/available fields/i);
  const words = isLasting(error) ? complaint.split(/\W+/) : [];
  return OPTIONAL.filter((field) => words.includes(field));
}

const fields = new Set([...FIELDS, ...LINKS]);

function ask(state, limit) {
  const args = ['issue', 'list', '--state', state, '--limit', `${limit}`, '--json', [...fields].join()];
  const env = { ...process.env, GH_HOST: process.env.GITHUB_SERVER_URL?.replace(/^\w+:\/\//, '') };
  const issues = JSON.parse(execFileSync('gh', args, { env, encoding: 'utf8', stdio: 'pipe', maxBuffer: Infinity }));
  if (!Array.isArray(issues)) throw new Error('Its answer is not a list.');
  return issues;
}

async function list(state, limit) {
  try {
    return await retry(() => ask(state, limit), PAUSES, isLasting);
  } catch (error) {
    const refused = refusedFields(error).filter((field) => fields.has(field));
    if (refused.length === 0) throw error;
    for (const field of refused) fields.delete(field);
    return list(state, limit);
  }
}

try {
  const newest = await list('all', NEWEST);
  // Old closed issues can be spared. An open one that the export lacks would lose its pack.
  const open = newest.length >= NEWEST ? await list('open', ALL) : [];
  const issues = new Map([...newest, ...open].map((issue) => [issue.number, issue]));
  // Without this row, a count that happens to be a page's would be doubted.
  console.log(JSON.stringify([...issues.values(), { _type: 'export_note', complete: true }]));
  const missing = LINKS.filter((field) => !fields.has(field));
  if (missing.length > 0) console.error(`note: This gh or server does not give ${missing.join(', ')}.`);
} catch (error) {
  console.error(`error: gh could not export the issues. ${causeOf(error)}`);
  if (isLasting(error)) console.error('The job needs "issues: read". For a tracker in the tree, pass "issues: none".');
  process.exitCode = 1;
}
