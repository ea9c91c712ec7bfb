import { workerData } from 'piscina';
import type { WorkItem } from '../batch/requests.js';
import { IndexReader } from '../store/reader.js';
import { type Survey, type SurveyWorkerData, surveyEach } from './survey.js';

const { indexFile, shared } = workerData as SurveyWorkerData;

/** Opened by the first chunk, so that a failure is reported as that chunk's. */
let reader: IndexReader | undefined;

export default function run(requests: WorkItem[]): Survey[] {
  reader ??= new IndexReader(indexFile, shared);
  return reader.read(({ snapshot }) => surveyEach(snapshot, requests));
}
