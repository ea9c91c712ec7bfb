// A caller that uses every export, and builds by hand all that the library takes. It is compiled, and never run.
import {
  type Answer,
  type BatchOptions,
  type BatchSummary,
  batch,
  type Candidate,
  compile,
  type Excerpt,
  type Explanation,
  explain,
  findSymbol,
  type GivenRequest,
  type Index,
  type IndexOptions,
  type IndexSummary,
  type IssueFilter,
  type IssuePage,
  index,
  listIssues,
  type Manifest,
  type NamedRequest,
  openIndex,
  pack,
  type Request,
  readObject,
  type Selection,
  type SpendOptions,
  type SymbolOptions,
  type SymbolReport,
  select,
  spend,
  UsageError,
} from 'devcontext';

const request: Request = {
  issue: 'BED-2',
  milestone: 'm-1',
  uris: ['majordomus://issue/BED-1'],
  paths: ['src'],
  have: ['AGENTS.md'],
  intent: 'water',
  budget_tokens: 8000,
  tokenizer: 'o200k_base',
  max_depth: 2,
  floor: 0.5,
  all_blocking_rules: true,
  branch: 'main',
  declared_only: false,
};
const named: NamedRequest = { id: 'one', ...request };
const given: GivenRequest = { ...request, issue: 11, milestone: 1 };
const numbered: NamedRequest<string | number> = { id: 2, ...given };
const symbolOptions: SymbolOptions = { path: 'src', limit: 5, offset: 5 };
const filter: IssueFilter = { query: 'valve', label: ['bug'], status: 'all', ready: true, cursor: 'next', limit: 5 };
const indexOptions: IndexOptions = {
  repo: '.',
  index: 'index.sqlite',
  config: 'devcontext.yaml',
  issues: 'issues.json',
  refresh: true,
  workers: 2,
  signal: new AbortController().signal,
  onNote: (note: string) => void note,
  onProgress: (phase: string, done: number, total: number) => void [phase, done, total],
};
const batchOptions: BatchOptions = {
  ...indexOptions,
  out: 'out',
  pack: 'xml',
  all: true,
  requests: [named, numbered],
  label: ['bug'],
  withoutLabel: ['later'],
  only: ['BED-2', 11],
  ready: true,
  shard: '1/2',
  defaults: request,
};
const candidate: Candidate = {
  uri: 'majordomus://implementation/src/valve.ts',
  kind: 'implementation',
  title: 'valve.ts',
  tier: 'source',
  relevance: 1,
  confidence: 1,
  depth: 0,
  path: 'src/valve.ts',
  lines: [1, 2],
  status: null,
  facts: { text: 'a', count: 1, flag: true, list: ['a'] },
  already_had: false,
  discovered_by: [{ selector: 'seed', reason: 'Named.', via: null, edge: null, depth: 0, weight: 1, confidence: 1 }],
};
const selection: Selection = {
  candidates: new Map([[candidate.uri, candidate]]),
  unresolved: [{ reference: 'BED-99', field: 'dependencies', declared_in: 'bed-3.md', declared_by: 'BED-3' }],
  diagnostics: [{ severity: 'info', code: 'note', message: 'A note.' }],
};
const spendOptions: SpendOptions = {
  shares: { task: 0.1, governance: 0.1, source: 0.5, decision: 0.1, knowledge: 0.1, history: 0.1 },
  costs: { tokenizer: 'cl100k_base', framing_tokens: 10, costOf: ({ path }: Candidate) => path.length },
};

export async function useEverything(manifest: Manifest): Promise<unknown[]> {
  const indexed: IndexSummary[] = [await index(), await index(indexOptions), await index({ issues: new Uint8Array() })];
  const batches: BatchSummary[] = [
    await batch(),
    await batch(batchOptions),
    await batch({ label: 'bug', withoutLabel: 'later', only: 11 }),
    await batch({ only: 'BED-2' }),
    await batch({ out: async (line: Uint8Array) => void line, pack: 'none', requests: '{"id":"one"}' }),
  ];
  const handle: Index = openIndex({ repo: '.', index: 'index.sqlite' });
  const answers: Answer[] = [
    compile(handle, request),
    compile(handle, given),
    spend(handle, select(handle, given), [], 100, {}),
    spend(handle, selection, [candidate.uri], 100, new Map([['new', ['old']]])),
    spend(handle, selection, [{ uri: candidate.uri, kind: candidate.kind }], 100, { new: ['old'] }, spendOptions),
    spend(handle, select(handle, request), [], 100, {}, { shares: 'off' }),
  ];
  const packs: string[] = answers.flatMap((it) => [
    pack(handle, it),
    pack(handle, it, 'markdown'),
    pack(handle, it, 'xml'),
  ]);
  const explained: Explanation[] = [
    explain(handle, 'BED-1'),
    explain(handle, 'BED-1', request),
    explain(handle, 'BED-1', given),
  ];
  const symbols: SymbolReport[] = [findSymbol(handle, 'openValve'), findSymbol(handle, 'Pump.start', symbolOptions)];
  const excerpts: Excerpt[] = [readObject(handle, 'src/valve.ts:1-2'), readObject(handle, 11)];
  const pages: IssuePage[] = [listIssues(handle), listIssues(handle, filter), listIssues(handle, { label: 'bug' })];
  const ids: (string | undefined)[] = [named.id, request.issue, request.milestone];
  const error: Error = new UsageError('A mistake.');
  openIndex().close();
  return [manifest, indexed, batches, packs, explained, symbols, excerpts, pages, ids, error];
}

export function readAnswer(it: Answer) {
  it.blocked_by![0]! satisfies string;
  it.budget!.framing_tokens! satisfies number;
  it.budget!.limit_tokens! satisfies number;
  it.budget!.over_budget! satisfies boolean;
  it.budget!.remaining_tokens! satisfies number;
  it.budget!.required_tokens! satisfies number;
  it.budget!.tiers![0]!.excluded! satisfies number;
  it.budget!.tiers![0]!.selected! satisfies number;
  it.budget!.tiers![0]!.tier! satisfies string;
  it.budget!.tiers![0]!.tokens! satisfies number;
  it.budget!.tokenizer! satisfies string;
  it.budget!.used_tokens! satisfies number;
  it.conflicts![0]!.against! satisfies string;
  it.conflicts![0]!.current! satisfies string;
  it.conflicts![0]!.detail! satisfies string;
  it.conflicts![0]!.kind! satisfies string;
  it.deduplicated![0]!.detail! satisfies string;
  it.deduplicated![0]!.dropped![0]! satisfies string;
  it.deduplicated![0]!.kept! satisfies string;
  it.deduplicated![0]!.key! satisfies string;
  it.diagnostics![0]!.code! satisfies string;
  it.diagnostics![0]!.message! satisfies string;
  it.diagnostics![0]!.path! satisfies string;
  it.diagnostics![0]!.severity! satisfies string;
  it.excluded![0]!.cost_tokens! satisfies number;
  it.excluded![0]!.declared_by! satisfies string;
  it.excluded![0]!.detail! satisfies string;
  it.excluded![0]!.kind! satisfies string;
  it.excluded![0]!.lines![0]! satisfies number;
  it.excluded![0]!.path! satisfies string;
  it.excluded![0]!.reason! satisfies string;
  it.excluded![0]!.relevance! satisfies number;
  it.excluded![0]!.tier! satisfies string;
  it.excluded![0]!.uri! satisfies string;
  it.likely_files![0]!.lines! satisfies number;
  it.likely_files![0]!.path! satisfies string;
  it.likely_files![0]!.reason! satisfies string;
  it.likely_tests![0]!.lines! satisfies number;
  it.likely_tests![0]!.path! satisfies string;
  it.likely_tests![0]!.reason! satisfies string;
  it.match! satisfies string;
  it.precedents![0]!.commit! satisfies string;
  it.precedents![0]!.issue! satisfies string;
  it.precedents![0]!.paths![0]! satisfies string;
  it.precedents![0]!.subject! satisfies string;
  it.schema! satisfies number;
  it.seeds![0]!.kind! satisfies string;
  it.seeds![0]!.uri! satisfies string;
  it.selected![0]!.confidence! satisfies number;
  it.selected![0]!.cost_tokens! satisfies number;
  it.selected![0]!.depth! satisfies number;
  it.selected![0]!.discovered_by![0]!.confidence! satisfies number;
  it.selected![0]!.discovered_by![0]!.depth! satisfies number;
  it.selected![0]!.discovered_by![0]!.edge! satisfies string;
  it.selected![0]!.discovered_by![0]!.reason! satisfies string;
  it.selected![0]!.discovered_by![0]!.selector! satisfies string;
  it.selected![0]!.discovered_by![0]!.via! satisfies string;
  it.selected![0]!.discovered_by![0]!.weight! satisfies number;
  it.selected![0]!.discovered_count! satisfies number;
  it.selected![0]!.hash! satisfies string;
  it.selected![0]!.kind! satisfies string;
  it.selected![0]!.lines![0]! satisfies number;
  it.selected![0]!.path! satisfies string;
  it.selected![0]!.relevance! satisfies number;
  it.selected![0]!.required! satisfies boolean;
  it.selected![0]!.status! satisfies string;
  it.selected![0]!.symbols![0]! satisfies string;
  it.selected![0]!.tier! satisfies string;
  it.selected![0]!.title! satisfies string;
  it.selected![0]!.uri! satisfies string;
  it.test_command! satisfies string;
}

export function readBatchSummary(it: BatchSummary) {
  it.counters!.files_hashed! satisfies number;
  it.counters!.files_parsed! satisfies number;
  it.counters!.files_read! satisfies number;
  it.counters!.files_seen! satisfies number;
  it.counters!.git_calls! satisfies number;
  it.counters!.max_reads_per_file! satisfies number;
  it.counters!.requests_compiled! satisfies number;
  it.failed![0]!.error! satisfies string;
  it.failed![0]!.id! satisfies string;
  it.fingerprint! satisfies string;
  it.kept![0]!.id! satisfies string;
  it.kept![0]!.reason! satisfies string;
  it.removed![0]!.id! satisfies string;
  it.removed![0]!.reason! satisfies string;
  it.requests! satisfies number;
  it.skipped! satisfies number;
  it.unchanged! satisfies number;
  it.warnings![0]! satisfies string;
  it.written![0]!.id! satisfies string;
  it.written![0]!.reason! satisfies string;
}

export function readExcerpt(it: Excerpt) {
  it.lines![0]! satisfies number;
  it.path! satisfies string;
  it.text! satisfies string;
  it.total_lines! satisfies number;
  it.uri! satisfies string;
}

export function readExplanation(it: Explanation) {
  it.cost_tokens! satisfies number;
  it.detail! satisfies string;
  it.discovered_by![0]!.confidence! satisfies number;
  it.discovered_by![0]!.depth! satisfies number;
  it.discovered_by![0]!.edge! satisfies string;
  it.discovered_by![0]!.reason! satisfies string;
  it.discovered_by![0]!.selector! satisfies string;
  it.discovered_by![0]!.via! satisfies string;
  it.discovered_by![0]!.weight! satisfies number;
  it.id! satisfies string;
  it.parts![0]!.standing! satisfies string;
  it.parts![0]!.uri! satisfies string;
  it.relevance! satisfies number;
  it.route![0]!.edge! satisfies string;
  it.route![0]!.reason! satisfies string;
  it.route![0]!.selector! satisfies string;
  it.route![0]!.uri! satisfies string;
  it.selected_at_budget! satisfies number;
  it.standing! satisfies string;
  it.tier! satisfies string;
  it.uri! satisfies string;
}

export function readIndexSummary(it: IndexSummary) {
  it.counters!.files_hashed! satisfies number;
  it.counters!.files_parsed! satisfies number;
  it.counters!.files_read! satisfies number;
  it.counters!.files_seen! satisfies number;
  it.counters!.git_calls! satisfies number;
  it.counters!.max_reads_per_file! satisfies number;
  it.counters!.requests_compiled! satisfies number;
  it.diagnostics![0]!.code! satisfies string;
  it.diagnostics![0]!.line! satisfies number;
  it.diagnostics![0]!.message! satisfies string;
  it.diagnostics![0]!.path! satisfies string;
  it.diagnostics![0]!.severity! satisfies string;
  it.edges! satisfies number;
  it.fingerprint! satisfies string;
  it.objects!.adr! satisfies number;
  it.objects!.context! satisfies number;
  it.objects!.file! satisfies number;
  it.objects!.implementation! satisfies number;
  it.objects!.issue! satisfies number;
  it.objects!.milestone! satisfies number;
  it.objects!.rule! satisfies number;
  it.objects!.test! satisfies number;
}

export function readIssuePage(it: IssuePage) {
  it.issues![0]!.blocked_by![0]! satisfies string;
  it.issues![0]!.id! satisfies string;
  it.issues![0]!.status! satisfies string;
  it.issues![0]!.title! satisfies string;
  it.issues![0]!.uri! satisfies string;
  it.known_labels![0]! satisfies string;
  it.known_statuses![0]! satisfies string;
  it.next_cursor! satisfies string;
  it.total! satisfies number;
}

export function readManifest(it: Manifest) {
  it.entries![0]!.answer! satisfies string;
  it.entries![0]!.blocked_by![0]! satisfies string;
  it.entries![0]!.digest! satisfies string;
  it.entries![0]!.id! satisfies string;
  it.entries![0]!.labels![0]! satisfies string;
  it.entries![0]!.match! satisfies string;
  it.entries![0]!.over_budget! satisfies boolean;
  it.entries![0]!.pack! satisfies string;
  it.entries![0]!.stale! satisfies string;
  it.entries![0]!.title! satisfies string;
  it.entries![0]!.uri! satisfies string;
  it.entries![0]!.used_tokens! satisfies number;
  it.failed![0]!.error! satisfies string;
  it.failed![0]!.id! satisfies string;
  it.fingerprint! satisfies string;
  it.git!.branch! satisfies string;
  it.git!.head! satisfies string;
  it.git!.history! satisfies boolean;
  it.schema! satisfies number;
}

export function readSymbolReport(it: SymbolReport) {
  it.definitions![0]!.kind! satisfies string;
  it.definitions![0]!.lines![0]! satisfies number;
  it.definitions![0]!.name! satisfies string;
  it.definitions![0]!.path! satisfies string;
  it.definitions![0]!.signature! satisfies string;
  it.name! satisfies string;
  it.next_offset! satisfies number;
  it.suggestions![0]! satisfies string;
  it.total_definitions! satisfies number;
  it.total_uses! satisfies number;
  it.unsearched_files! satisfies number;
  it.uses![0]!.line! satisfies number;
  it.uses![0]!.path! satisfies string;
  it.uses![0]!.text! satisfies string;
  it.uses![0]!.within! satisfies string;
}
