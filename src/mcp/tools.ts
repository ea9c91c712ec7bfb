// What each tool replies. All text comes from the index, so nothing that it left out can be served.

import { noIssueSource } from '../batch/no-issue-source.js';
import type { Compiler } from '../compiler/compiler.js';
import type { Answer } from '../model/answer.js';
import type { Change } from '../model/change.js';
import type { Request } from '../model/request.js';
import { type ValidRequest, validateRequest } from '../query/validate.js';
import { symbolText } from '../render/lookups.js';
import { excerptIn, issuesIn, symbolIn } from '../service/lookups.js';
import type { IndexOptions } from '../service/options.js';
import { plan } from '../service/plan.js';
import { fullnessOf, jsonReply, limitOf, page, REPLY_TOKENS, type Reply, shrinkToFit } from './reply.js';
import type { Input } from './schemas.js';

/** Most packs of this many tokens fit a reply. */
const DEFAULT_BUDGET = 10_000;

const PACK_CUT = 'The pack is cut here to fit the reply. Use read_object for the rest, or a larger budget_tokens.';

export function listIssues({ view }: Compiler, filter: Input<'list_issues'>): Reply {
  const note = noIssueSource(view);
  return shrinkToFit(filter.limit, limitOf(), (size) =>
    jsonReply({ ...issuesIn(view, { ...filter, limit: Math.max(1, size) }), note }),
  );
}

export function getContext(compiler: Compiler, { format, ...request }: Input<'get_context'>, change?: Change): Reply {
  const given = request.budget_tokens;
  const limit = limitOf(given && Math.max(REPLY_TOKENS, given));
  const replyOf = (text: string) => ({ text, data: { pack: text } });
  if (format === 'brief')
    return replyOf(
      compiler
        .compileWithPack({ ...validateRequest(request), change }, format)
        .pack()
        .toString(),
    );
  const valid = { ...withReplyDefaults(compiler, request), change };
  if (format === 'json') {
    const answer = compiler.compile(valid);
    return shrinkToFit(rowsOf(answer), limit, (rows) => jsonReply(abridged(answer, rows)));
  }
  // A smaller budget gives a whole pack, where a cut would lose its end.
  for (let budget = valid.budget_tokens!; ; ) {
    const { answer, pack } = compiler.compileWithPack({ ...valid, budget_tokens: budget }, format);
    const reply = replyOf(pack().toString());
    const { over_budget, used_tokens } = answer.budget;
    if (given !== undefined && given > REPLY_TOKENS && !over_budget) return reply;
    const fullness = fullnessOf(reply, limit);
    if (fullness <= 1) return reply;
    if (given !== undefined || over_budget)
      return page(reply.text, 0, limit, (shown, next) =>
        replyOf(next === undefined ? shown : `${shown}\n[${PACK_CUT}]`),
      );
    budget = Math.floor((0.97 * used_tokens) / fullness);
  }
}

export function explainObject(compiler: Compiler, { id, ...request }: Input<'explain'>, change?: Change): Reply {
  const explanation = compiler.explain(id, { ...withReplyDefaults(compiler, request), change });
  const { discovered_by, parts, route } = explanation;
  return shrinkToFit(Math.max(discovered_by.length, parts.length, route.length), limitOf(), (rows) =>
    jsonReply({
      ...explanation,
      discovered_by: discovered_by.slice(0, rows),
      parts: parts.slice(0, rows),
      route: route.slice(0, rows),
    }),
  );
}

export function readObject({ view }: Compiler, { id, offset, max_tokens }: Input<'read_object'>): Reply {
  const excerpt = excerptIn(view, id);
  return page(excerpt.text, offset, limitOf(max_tokens), (text, next) => ({
    text: next === undefined ? text : `${text}\n[The text goes on. Call read_object again with offset ${next}.]`,
    data: { ...excerpt, text, next_offset: next },
  }));
}

export function findSymbol({ view }: Compiler, { name, ...options }: Input<'find_symbol'>): Reply {
  return shrinkToFit(options.limit, limitOf(), (size) => {
    const data = symbolIn(view, name, { ...options, limit: Math.max(1, size) });
    return { text: symbolText(data), data };
  });
}

export async function planIssues(
  options: IndexOptions,
  { without_label, busy_ref, ...same }: Input<'plan'>,
): Promise<Reply> {
  const whole = await plan({ ...options, ...same, withoutLabel: without_label, busyRef: busy_ref });
  const { next, waves, overlaps, findings, under_way, held, cycles, failed } = whole;
  const lists = { next, waves, overlaps, findings, under_way, held, cycles, failed };
  const longest = Math.max(...Object.values(lists).map(({ length }) => length));
  const note = 'Lists were cut to fit the reply. Use a filter, or "devcontext plan --format json".';
  return shrinkToFit(longest, limitOf(), (rows) => {
    if (rows >= longest) return jsonReply(whole);
    const cut = Object.entries(lists).map(([name, list]) => [
      name,
      list.slice(0, name === 'waves' ? rows / whole.agents : rows),
    ]);
    return jsonReply({ ...whole, ...Object.fromEntries(cut), warnings: [note, ...whole.warnings] });
  });
}

/**
 * Fills in defaults that keep a reply within the limit. It uses a real tokenizer, since the estimate can be far too
 * low.
 */
function withReplyDefaults({ view }: Compiler, request: Request): ValidRequest {
  const { budget_tokens, tokenizer } = view.meta.settings.defaults;
  return validateRequest({
    budget_tokens: Math.min(budget_tokens, DEFAULT_BUDGET),
    tokenizer: tokenizer === 'estimate' ? 'o200k_base' : tokenizer,
    ...request,
  });
}

function rowsOf({ selected, excluded, deduplicated, conflicts, diagnostics }: Answer): number {
  return selected.length + Math.max(excluded.length, deduplicated.length, conflicts.length, diagnostics.length);
}

/** Truncates the answer's lists to `rows`. The selected entries are cut last. */
function abridged(answer: Answer, rows: number): Answer {
  if (rows >= rowsOf(answer)) return answer;
  const others = Math.max(0, rows - answer.selected.length);
  const message =
    'Lists were cut to fit the reply. "budget" counts all entries; a larger budget_tokens allows a longer reply.';
  return {
    ...answer,
    selected: answer.selected.slice(0, rows),
    excluded: answer.excluded.slice(0, others),
    deduplicated: answer.deduplicated.slice(0, others),
    conflicts: answer.conflicts.slice(0, others),
    diagnostics: [{ severity: 'info', code: 'reply_abridged', message }, ...answer.diagnostics.slice(0, others)],
  };
}
