// The library. Whatever is exported here is kept working in every later release, so it is little.
export type { Answer, Candidate, Explanation, Selection } from './model/answer.js';
export { UsageError } from './model/errors.js';
export type { Excerpt, IssueFilter, IssuePage, SymbolOptions, SymbolReport } from './model/lookups.js';
export type { BatchSummary, Manifest } from './model/manifest.js';
export type { Finding, Overlap, Plan, PlannedIssue } from './model/plan.js';
export type { GivenRequest, NamedRequest, Request } from './model/request.js';
export { batch } from './service/batch.js';
export {
  compile,
  explain,
  findSymbol,
  type Index,
  listIssues,
  openIndex,
  pack,
  readObject,
  select,
  spend,
} from './service/handle.js';
export { type IndexSummary, index } from './service/index-summary.js';
export type { BatchOptions, IndexOptions, PlanOptions, SpendOptions } from './service/options.js';
export { plan } from './service/plan.js';
