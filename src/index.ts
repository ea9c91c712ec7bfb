// The library. Whatever is exported here is kept working in every later release, so it is little.
export type { NamedRequest } from './batch/plan.js';
export type { Answer, Candidate, Explanation, Selection } from './model/answer.js';
export { UsageError } from './model/errors.js';
export type { BatchSummary, Manifest } from './model/manifest.js';
export type { Request } from './model/request.js';
export type { SpendOptions } from './query/spend.js';
export { type BatchOptions, batch } from './service/batch.js';
export { compile, explain, type Index, openIndex, pack, select, spend } from './service/handle.js';
export { type IndexSummary, index } from './service/index-summary.js';
export type { IndexOptions } from './service/session.js';
