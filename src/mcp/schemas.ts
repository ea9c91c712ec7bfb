// What the tools take, and what their structured content holds.
import { z } from 'zod';
import { DEFAULT_PAGE_SIZE } from '../model/lookups.js';
import { DEFAULT_AGENTS } from '../model/plan.js';
import { PACK_FORMATS, type Request, TOKENIZERS } from '../model/request.js';
import { REPLY_BYTES } from './reply.js';

/** An id such as GitHub's 42 often comes as a number. */
const id = z.union([z.string(), z.int().min(0)]).transform(String);

const REQUEST = {
  issue: id.optional().describe("An issue's id, slug, identifier or file path."),
  milestone: id.optional().describe('Likewise, for a milestone.'),
  uris: z
    .array(id)
    .optional()
    .describe('Further objects to start from, or some lines (path#L10-L40) for more like them.'),
  paths: z.array(z.string()).optional().describe('Files, directories or globs, relative to the repository.'),
  have: z
    .array(id)
    .optional()
    .describe('What you have read already: identifiers, paths or path#L10-L40. It is left out, and costs nothing.'),
  diff: z
    .string()
    .optional()
    .describe('A commit, branch or tag: the work is the change from it to the working tree, for review.'),
  intent: z.string().optional().describe("What the work is about. Default: the issue's own words."),
  budget_tokens: z
    .int()
    .min(1)
    .optional()
    .describe(`By default the reply stays under ${REPLY_BYTES} bytes. Ask for more only if your client allows it.`),
  tokenizer: z.enum(TOKENIZERS).optional(),
  max_depth: z.int().min(0).optional().describe('How many edges from a seed are followed.'),
  floor: z.number().min(0).max(1).optional().describe('The lowest relevance at which an edge is followed.'),
  all_blocking_rules: z.boolean().optional(),
  branch: z.string().optional().describe('The branch whose session records count.'),
  declared_only: z.boolean().optional().describe('Only what the repository declares: no inference.'),
} satisfies Record<keyof Request | 'diff', z.ZodType>;

const oneOrMore = z.union([id, z.array(id)]);
const pageSize = z.int().min(1).max(1000).default(DEFAULT_PAGE_SIZE);

export const INPUTS = {
  list_issues: z.strictObject({
    query: z.string().optional().describe('Words or "quoted phrases" that the id, title or text must all hold.'),
    label: z
      .union([z.string(), z.array(z.string())])
      .optional()
      .describe('A label, or several that it must all have, in any letter case.'),
    status: z.string().optional().describe("The tracker's own word, closed or all. Default: whatever is not closed."),
    ready: z.boolean().optional().describe('True for those that can be started, as their tracker sees it.'),
    cursor: z.string().optional().describe("The last page's next_cursor. Send the same filters with it."),
    limit: pageSize,
  }),
  get_context: z.strictObject({ ...REQUEST, format: z.enum([...PACK_FORMATS, 'json']).default('markdown') }),
  explain: z.strictObject({ id: id.describe('An identifier (majordomus://…), an id or a path.'), ...REQUEST }),
  read_object: z.strictObject({
    id: id.describe(
      'A symbol, an identifier (majordomus://…), an id or a path. Add :10-40 or #L10-L40 for some lines.',
    ),
    offset: z.int().min(0).default(0).describe('Where to go on, as the last page says.'),
    max_tokens: z.int().min(200).optional().describe(`By default a page stays under ${REPLY_BYTES} bytes.`),
  }),
  find_symbol: z.strictObject({
    name: z.string().describe('Plain or qualified, such as total or Cart.total.'),
    path: z.string().optional().describe('Look only in this file, directory or glob.'),
    limit: pageSize.describe('How many uses to give.'),
    offset: z.int().min(0).default(0).describe("The last page's next_offset."),
  }),
  plan: z.strictObject({
    agents: z.int().min(1).default(DEFAULT_AGENTS).describe('How many issues are worked on at once.'),
    label: oneOrMore.optional().describe('Only issues that have all of these labels.'),
    without_label: oneOrMore.optional().describe('No issues that have any of these labels.'),
    only: oneOrMore.optional().describe('Only these issues.'),
    ready: z.boolean().optional().describe('Only those that can be started.'),
    busy: oneOrMore.optional().describe('Issues that are under way, though the tracker does not show it.'),
    busy_ref: oneOrMore.optional().describe('Branches whose changed files are under way.'),
  }),
};

export type ToolName = keyof typeof INPUTS;
/** The server turns `diff` into a change before a tool replies. */
export type Input<Name extends ToolName> = Omit<z.output<(typeof INPUTS)[Name]>, 'diff'>;

// Every object is loose, so that a client which keeps a schema still accepts the fields of a later release.
const object = z.looseObject;
const text = z.string();
const texts = z.array(text);
const count = z.number();
const lines = z.array(count).length(2).describe('The first and the last, from 1.');
const likely = z.array(object({ path: text, lines: count, reason: text }));
const discoveries = z.array(object({ selector: text, via: text.nullable(), edge: text.nullable(), reason: text }));

const planned = z.array(object({ id: text, title: text, files: texts, reason: text }));

/** Its main fields. The package's schemas/answer.schema.json has them all. */
const ANSWER = object({
  schema: count,
  match: text.describe('How sure the inference is: strong, fair, weak or none.'),
  likely_files: likely,
  likely_tests: likely,
  pointers: z.array(object({ path: text, lines, symbol: text.nullable(), reason: text })),
  precedents: z.array(object({ commit: text, subject: text, paths: texts })),
  intent: text,
  test_command: text,
  blocked_by: texts.describe("The seeds' open dependencies."),
  seeds: z.array(object({ uri: text, kind: text })),
  selected: z.array(
    object({
      uri: text,
      path: text,
      lines: lines.optional(),
      symbols: texts.optional(),
      relevance: count,
      cost_tokens: count,
      discovered_by: discoveries,
    }),
  ),
  excluded: z.array(object({ uri: text, reason: text, detail: text })),
  deduplicated: z.array(object({ kept: text, dropped: texts, detail: text })),
  conflicts: z.array(object({ current: text, against: text, detail: text })),
  budget: object({ limit_tokens: count, used_tokens: count, over_budget: z.boolean() }),
  diagnostics: z.array(object({ severity: text, code: text, message: text })),
});

export const OUTPUTS: Record<ToolName, z.ZodType> = {
  list_issues: object({
    total: count.describe('How many pass the filters, on all pages.'),
    issues: z.array(
      object({
        id: text,
        uri: text,
        title: text,
        status: text.nullable(),
        blocked_by: texts,
        priority: text.optional(),
        assignee: text.optional(),
        type: text.optional(),
        date: text.optional(),
      }),
    ),
    next_cursor: text.optional(),
    note: text.optional().describe('Given when the repository has no tracker: what to do instead.'),
    known_labels: texts.optional().describe('Given when no issue has the label.'),
    known_statuses: texts.optional().describe('Given when no issue has the status.'),
  }),
  get_context: ANSWER.extend({
    pack: text.describe('For markdown, xml and brief, the only field. For json, the others are the answer.'),
  }).partial(),
  explain: object({
    id: text,
    uri: text.nullable(),
    standing: text.describe('selected, excluded, deduplicated, not_reached, not_indexed or unknown.'),
    detail: text,
    tier: text.nullable(),
    relevance: count.nullable(),
    cost_tokens: count.nullable(),
    route: z.array(object({ uri: text, selector: text, edge: text.nullable(), reason: text })),
    discovered_by: discoveries,
    selected_at_budget: count.nullable(),
    parts: z.array(object({ uri: text, standing: text })),
  }),
  read_object: object({
    uri: text,
    path: text,
    lines: lines.optional(),
    total_lines: count,
    text,
    next_offset: count.optional().describe('Given when the text goes on: pass it as offset.'),
  }),
  find_symbol: object({
    name: text,
    definitions: z.array(object({ name: text, kind: text, path: text, lines, signature: text })),
    total_definitions: count,
    uses: z.array(object({ path: text, line: count, within: text.nullable(), text })),
    total_uses: count,
    next_offset: count.optional(),
    unsearched_files: count.describe('Files that may hold more uses, but that were too many to search.'),
    suggestions: texts.describe('Defined names that may have been meant.'),
    unparsed_extensions: texts.optional().describe('Files of these types use the name, and have no definitions.'),
  }),
  plan: object({
    next: planned.describe('To start now.'),
    waves: z.array(planned).describe('The later rounds.'),
    overlaps: z.array(object({ issues: texts, chance: count, files: texts })),
    findings: z.array(object({ id: text, code: text, detail: text })),
    under_way: planned,
    held: planned.describe('On hold, or waiting for something that is in no round.'),
    cycles: z.array(texts),
    warnings: texts,
  }),
};
