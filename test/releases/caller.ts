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
