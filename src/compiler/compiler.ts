import type { Answer, Explanation } from '../model/answer.js';
import type { Prices } from '../model/evidence.js';
import type { PackFormat, Tokenizer } from '../model/request.js';
import { begin, compile } from '../query/compile.js';
import { explain } from '../query/explain.js';
import type { Reach } from '../query/reach/reach.js';
import type { Retrieval } from '../query/retrieve/retrieval.js';
import { taskOf, type Work } from '../query/task.js';
import type { ValidRequest } from '../query/validate.js';
import { explanationOf, framed } from '../render/answer.js';
import { type Counter, estimateCounter, exactCounter, pricesOf } from '../render/costs.js';
import { framingOf, renderPack } from '../render/pack.js';
import type { IndexView } from '../store/reader.js';
import type { TokenCount } from '../store/token-counts.js';
import { sharedCount } from './shared-counts.js';
import { tokenCounter } from './tokenizer.js';

/** Runs `query/` and `render/` against an open index, with a tokenizer. The main thread and the workers both use it. */
export class Compiler {
  compiled = 0;
  private readonly counters = new Map<Tokenizer, Counter & { prices: Prices }>();
  private newCounts: TokenCount[] = [];

  constructor(
    readonly view: IndexView,
    private readonly sharedCounts?: BigUint64Array,
  ) {}

  compile(request: ValidRequest): Answer {
    const { snapshot } = this.view;
    return this.finish(...begin(snapshot, taskOf(snapshot, request))).answer;
  }

  /** Runs the later stages. */
  finish(reach: Reach, retrieval: Retrieval): { answer: Answer; pack(format: PackFormat): Buffer } {
    const { task } = retrieval;
    this.compiled++;
    const spending = compile(reach, retrieval, this.pricesFor(task));
    const { answer, framing } = framed(reach, spending, this.counterFor(task.tokenizer).countLine);
    return { answer, pack: (format) => renderPack(reach, framing, format) };
  }

  explain(id: string, request: ValidRequest): Explanation {
    const task = taskOf(this.view.snapshot, request);
    this.compiled++;
    return explanationOf(explain(this.view.snapshot, task, id, this.pricesFor(task)));
  }

  pack(answer: Answer, format: PackFormat): Buffer {
    const { snapshot } = this.view;
    return renderPack(
      snapshot,
      framingOf(snapshot, answer, this.counterFor(answer.budget.tokenizer).countLine),
      format,
    );
  }

  /** The counts that the index does not have yet, for the main thread to store. */
  takeTokenCounts(): TokenCount[] {
    return this.newCounts.splice(0);
  }

  /** Under `declared_only`, an estimate is of the texts alone. */
  private pricesFor({ tokenizer, declared_only }: Work): Prices | undefined {
    return declared_only && tokenizer === 'estimate' ? undefined : this.counterFor(tokenizer).prices;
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
