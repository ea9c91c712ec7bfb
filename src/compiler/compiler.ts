import type { Answer, Briefing, Explanation } from '../model/answer.js';
import type { Prices } from '../model/evidence.js';
import { BRIEF_TOKENS, type PackFormat, type Tokenizer } from '../model/request.js';
import type { Snapshot } from '../model/snapshot.js';
import { compile, rank, search } from '../query/compile.js';
import { explain } from '../query/explain.js';
import { type Policy, policyOf } from '../query/policy.js';
import type { Ranking } from '../query/rank/rank.js';
import { BARE_PRICES } from '../query/spend/spend.js';
import type { ValidRequest } from '../query/validate.js';
import { briefed, explanationOf, framed } from '../render/answer.js';
import { briefOf } from '../render/brief.js';
import { type Counter, estimateCounter, exactCounter, pricesOf } from '../render/costs.js';
import { changedError, framingOf, piecesSelected, renderPack } from '../render/pack.js';
import type { IndexView } from '../store/reader.js';
import type { TokenCount } from '../store/token-counts.js';
import { sharedCount } from './shared-counts.js';
import { tokenCounter } from './tokenizer.js';
import { Tracer } from './trace.js';
import { type Footprints, underWayBeside } from './under-way.js';

export interface Compiled {
  policy: Policy;
  answer: Answer;
  /** In the format that it was compiled for. */
  pack(): Buffer;
}

/** Runs `query/` and `render/` against an open index, with a tokenizer. The main thread and the workers both use it. */
export class Compiler {
  compiled = 0;
  /** Of the issues under way. A process that makes only one brief may bring them from the last. */
  footprints: Footprints = new Map();
  private readonly counters = new Map<Tokenizer, Counter & { prices: Prices }>();
  private tracer: Tracer | undefined;
  private newCounts: TokenCount[] = [];

  constructor(
    readonly view: IndexView,
    private readonly sharedCounts?: BigUint64Array,
  ) {}

  compile(request: ValidRequest): Answer {
    return this.compileWithPack(request, 'markdown').answer;
  }

  compileWithPack(request: ValidRequest, format: PackFormat, { isInBatch = false } = {}): Compiled {
    const { snapshot } = this.view;
    const policy = policyOf(snapshot, request, format === 'brief');
    let ranking = rank(snapshot, policy);
    if (!policy.isBrief || isInBatch) return this.finish(snapshot, policy, ranking, format);
    const known = this.footprints.size;
    const underWay = underWayBeside(this.view, policy, ranking, this.footprints);
    // A search is valid only until the next, and each new footprint took one.
    if (this.footprints.size > known) ranking = rank(snapshot, policy);
    return this.finish(snapshot, policy, ranking, format, underWay);
  }

  /** Null if the trace that the last run left still holds. `key` covers the request and the program. */
  compileUnless(
    last: string | undefined,
    request: ValidRequest,
    format: PackFormat,
    key: string,
  ): (Compiled & { trace: string }) | null {
    this.tracer ??= new Tracer(this.view.snapshot);
    const { snapshot } = this.tracer;
    const policy = policyOf(snapshot, request, format === 'brief');
    const found = search(snapshot, policy);
    this.tracer.begin(key, policy, found);
    if (this.tracer.holds(last)) return null;
    const compiled = this.finish(snapshot, policy, rank(snapshot, policy, found), format);
    return { ...compiled, trace: this.tracer.end() };
  }

  explain(id: string, request: ValidRequest): Explanation {
    const { snapshot } = this.view;
    const policy = policyOf(snapshot, request);
    this.compiled++;
    const decideAt = (budget: number) => {
      const atBudget = { ...policy, budget };
      const spending = compile(snapshot, atBudget, rank(snapshot, atBudget), this.pricesFor(policy));
      // Measuring the pack may still trim it.
      framed(snapshot, spending, this.counterFor(policy.tokenizer));
      return spending.entries;
    };
    return explanationOf(explain(snapshot, id, policy.budget, decideAt));
  }

  /** Throws a `UsageError` if what the answer names has changed. */
  pack(answer: Answer, format: PackFormat): Buffer {
    const { snapshot } = this.view;
    const { tokenizer, limit_tokens } = answer.budget;
    const { countLine } = this.counterFor(tokenizer);
    if (format !== 'brief') return renderPack(snapshot, framingOf(snapshot, answer, countLine), format);
    piecesSelected(snapshot, answer);
    const gone = answer.pointers?.find(({ path }) => snapshot.paths.at(path).length === 0);
    if (gone) throw changedError(gone.path);
    // An answer does not say whether its budget was given, or is the one that the settings have for packs.
    const budget = limit_tokens === snapshot.settings.defaults.budget_tokens ? BRIEF_TOKENS : limit_tokens;
    return Buffer.from(briefOf(snapshot, answer, Math.min(budget, limit_tokens), countLine).text);
  }

  /** The counts that the index does not have yet, for the main thread to store. */
  takeTokenCounts(): TokenCount[] {
    return this.newCounts.splice(0);
  }

  private finish(
    snapshot: Snapshot,
    policy: Policy,
    ranking: Ranking | null,
    format: PackFormat,
    underWay?: Briefing['under_way'],
  ): Compiled {
    this.compiled++;
    const counter = this.counterFor(policy.tokenizer);
    if (format === 'brief') {
      // It quotes so little that no candidate is worth counting exactly.
      const spending = compile(snapshot, policy, ranking, { ...BARE_PRICES, tokenizer: policy.tokenizer });
      if (underWay) spending.leads = { ...spending.leads, under_way: underWay };
      const { answer, text } = briefed(snapshot, spending, counter);
      return { policy, answer, pack: () => Buffer.from(text) };
    }
    const { answer, framing } = framed(snapshot, compile(snapshot, policy, ranking, this.pricesFor(policy)), counter);
    return { policy, answer, pack: () => renderPack(snapshot, framing, format) };
  }

  /** Under `declared_only`, an estimate is of the texts alone. */
  private pricesFor({ declaredOnly, tokenizer }: Policy): Prices {
    return declaredOnly && tokenizer === 'estimate' ? BARE_PRICES : this.counterFor(tokenizer).prices;
  }

  private counterFor(tokenizer: Tokenizer) {
    if (!this.counters.has(tokenizer)) {
      const { snapshot } = this.view;
      const counter =
        tokenizer === 'estimate'
          ? estimateCounter(snapshot)
          : exactCounter(snapshot, tokenizer, tokenCounter(tokenizer), this.memoryOf(tokenizer));
      this.counters.set(tokenizer, { ...counter, prices: pricesOf(snapshot, counter) });
    }
    return this.counters.get(tokenizer)!;
  }

  /** A text is counted once: by this thread, by another, or by an earlier run. */
  private memoryOf(tokenizer: Tokenizer): (hash: string, countNow: () => number) => number {
    const known = new Map<string, number>();
    return (hash, countNow) => {
      let tokens = known.get(hash) ?? this.view.storedTokens(hash, tokenizer);
      if (tokens === undefined) {
        tokens = this.sharedCounts ? sharedCount(this.sharedCounts, tokenizer, hash, countNow) : countNow();
        this.newCounts.push({ hash, tokenizer, tokens });
      }
      known.set(hash, tokens);
      return tokens;
    };
  }
}

const compilers = new WeakMap<IndexView, Compiler>();

/** Caches one compiler per view. A changed index gets a new view, so cached token counts and costs are never stale. */
export function compilerOf(view: IndexView, sharedCounts?: BigUint64Array): Compiler {
  return compilers.get(view) ?? compilers.set(view, new Compiler(view, sharedCounts)).get(view)!;
}
