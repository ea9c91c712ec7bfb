// Prints the job summary, in Markdown.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const { WORK, OUT, SUFFIX, SHARD, ARTIFACT_URL, BRANCH } = process.env;

// GitHub drops a summary of more than 1 MiB.
const MOST_LINES = 50;
const LONGEST_LINE = 400;

const read = (...path) => readFileSync(join(...path), 'utf8');

/** Within a fence that is longer than any in the lines, users' text is neither markup nor a mention. */
function section(heading, lines) {
  if (lines.length === 0) return [];
  const text = lines
    .slice(0, MOST_LINES)
    .map((line) => line.replace(/\s+/g, ' ').slice(0, LONGEST_LINE))
    .join('\n');
  const fence = '`'.repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  const rest = lines.length > MOST_LINES ? [`And ${lines.length - MOST_LINES} more.`] : [];
  return [`### ${heading}`, `${fence}text\n${text}\n${fence}`, ...rest];
}

const { written, unchanged, removed, kept, failed } = JSON.parse(read(WORK, 'summary.json'));
const { entries } = JSON.parse(read(OUT, `manifest${SUFFIX}.json`));
// It is empty if the report failed.
const { next = [], findings = [] } = JSON.parse(read(WORK, 'report.json') || '{}');
const overBudget = entries.filter((entry) => entry.over_budget);
const weak = entries.filter(({ match }) => match === 'weak' || match === 'none');
const counts = {
  packs: entries.length,
  written: written.length,
  unchanged,
  removed: removed.length,
  stale: kept.length,
  failed: failed.length,
  'over budget': overBudget.length,
  'weak or no match': weak.length,
};
const row = (cells) => `| ${cells.join(' | ')} |`;
const quoted = (word) => (/^[\w./~:+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
// A shallow or single-branch clone fetches no other branch unless it is named.
const commandFor = (pack) =>
  `git fetch origin ${quoted(`+${BRANCH}:refs/remotes/origin/${BRANCH}`)} && git show ${quoted(`origin/${BRANCH}:${pack}`)}`;
const titled = ({ id, title }) => `${id}: ${title}`;

const blocks = [
  `## devcontext${SHARD && `, shard ${SHARD}`}`,
  [Object.keys(counts), Object.keys(counts).fill('--:'), Object.values(counts)].map(row).join('\n'),
  ...(ARTIFACT_URL ? [`[Download the packs and the report](${ARTIFACT_URL})`] : []),
  ...section(
    'Start now',
    next.map((one) => `${titled(one)} [${one.files.join(', ')}] ${one.reason}`),
  ),
  ...section(
    'Look at these before you hand them out',
    findings.map(({ id, code, detail }) => `${id}: ${code}. ${detail}`),
  ),
  ...section('Read a pack', BRANCH && entries[0]?.pack ? [commandFor(entries[0].pack)] : []),
  ...section('Errors and notes', read(WORK, 'messages.txt').split('\n').filter(Boolean)),
  ...section('Over budget', overBudget.map(titled)),
  ...section('Weak or no match', weak.map(titled)),
];
console.log(blocks.join('\n\n'));
