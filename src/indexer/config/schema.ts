// The shape of devcontext.yaml. schemas/config.schema.json is generated from it.
import { z } from 'zod';
import { parseBudget, TOKENIZERS } from '../../model/request.js';
import { EDGES, TIERS } from '../../model/vocabulary.js';
import { splitList } from '../../text/glob.js';
import { KIND_NAME } from './layout.js';

// YAML is loaded with every scalar as text, so each type accepts its spelling as well as itself.
const spelled = <Type extends z.ZodType>(read: (text: string) => unknown, type: Type) =>
  z.preprocess((value) => (typeof value === 'string' ? read(value) : value), type);

const numberIn = (text: string) => (/^[\d.]+$/.test(text) ? Number(text) : text);
const lowered = (text: string) => text.toLowerCase();
const whole = (least: number) =>
  z.int(least === 0 ? 'must be a whole number, 0 or more' : 'must be a whole number above 0').min(least);
const fraction = () => spelled(numberIn, z.number('must be a number from 0 to 1').min(0).max(1));
const choice = <const Choice extends string>(choices: readonly Choice[]) =>
  spelled(lowered, z.enum(choices, `must be one of ${choices.join(', ')}`));
const text = () => z.string('must be text').min(1);

const SWITCHES = new Map(Object.entries({ true: true, on: true, yes: true, false: false, off: false, no: false }));
const toggle = () =>
  spelled(
    (word) => SWITCHES.get(lowered(word)),
    z.union([z.boolean(), z.enum(['on', 'off'])], 'must be true or false, on or off'),
  ).transform((value) => value === true);

const list = () =>
  z
    .union([text(), z.array(text())], 'must be a list or a comma-separated string')
    .transform((value) => (typeof value === 'string' ? splitList(value) : value));

export const sourceSchema = z.strictObject(
  {
    kind: spelled(lowered, z.string('must be a lower-case word, such as issue or adr').regex(KIND_NAME)).describe(
      'The kind of the objects in these files.',
    ),
    files: list().describe('Globs of Markdown files with front matter, YAML or JSON Lines.'),
    id: text().default('id').describe('The field that holds the identity. Without it, the path is the identity.'),
    title: text().default('title').describe('The field that holds the title.'),
    status: text().default('status').describe('The field that holds the status.'),
    open: list().optional().describe('The statuses that count as open.'),
    links: z
      .record(z.string(), choice(EDGES), 'must map fields to edges')
      .default({})
      .describe('The edge that each field declares.'),
  },
  'must be a mapping with "kind" and "files"',
);

export const configSchema = z
  .strictObject({
    budget_tokens: spelled(
      parseBudget,
      z.union([whole(1), z.string().regex(/^[\d.]+k$/)], 'must be a whole number above 0, such as 24000 or 32k'),
    )
      .transform(Number)
      .describe('The token budget of one request.'),
    tokenizer: choice(TOKENIZERS).describe('How tokens are counted.'),
    max_depth: spelled(numberIn, whole(0)).describe('How many edges from a seed are followed.'),
    floor: fraction().describe('The lowest relevance at which a declared edge is still followed.'),
    all_blocking_rules: toggle().describe('Offer every rule of class blocking.'),
    branch: text().describe('The branch whose session records count.'),
    declared_only: toggle().describe('No inference of any sort, and no parts.'),
    shares: spelled(
      (word) => (SWITCHES.get(lowered(word)) === false ? 'off' : word),
      z.union(
        [z.literal('off'), z.partialRecord(z.enum(TIERS), fraction())],
        `must be "off", or map tiers (${TIERS.join(', ')}) to numbers from 0 to 1`,
      ),
    ).describe("Each tier's share of the budget in the first round of spending."),
    max_candidates: spelled(numberIn, whole(1)).describe('How many objects one selector offers in one tier.'),
    max_file_bytes: spelled(numberIn, whole(1)).describe('Larger files are left out. Trackers are exempt.'),
    history: toggle().describe('Whether git history is used.'),
    stop_early: toggle().describe(
      'Whether inference leaves out what is too unlikely for its tokens. Off fills the budget.',
    ),
    syntax: toggle().describe('Whether source files are parsed into definitions. Off gives the fastest cold index.'),
    exclude: list().describe('Globs of files to leave out.'),
    include: list().describe('Globs of files to index although they are excluded, vendored, minified or lock files.'),
    confidential_issues: toggle().describe('Whether the issues and comments that GitLab or Jira restricts are read.'),
    sources: z.array(sourceSchema, 'must be a list').describe('Layouts that devcontext does not know.'),
  })
  .partial()
  .meta({ title: 'devcontext.yaml' });

export type Config = z.infer<typeof configSchema>;

export function configJsonSchema(): unknown {
  return z.toJSONSchema(configSchema, { io: 'input', target: 'draft-7' });
}
