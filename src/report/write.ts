import { mkdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { readAnswer, readOutput } from '../batch/read-output.js';
import { codeOf, UsageError } from '../model/errors.js';
import type { ManifestEntry, ManifestFilter } from '../model/manifest.js';
import type { Plan } from '../model/plan.js';
import { causeOf, statIfPresent, writeByRename } from '../system/files.js';
import { outputFolderOf, placeOf } from '../system/place.js';
import { padded, REPORT_SIGNATURE } from '../system/signatures.js';
import { shellWord } from '../text/printable.js';
import { rowsOf } from './data.js';
import { linksOf } from './links.js';
import { packsOf } from './packs.js';
import { pageOf } from './page.js';
import { type PlanChoice, planFor } from './plan.js';
import { titlesInIndex } from './titles.js';

/** On standard error. The page lists all. */
const FAILURES_TOLD = 10;

export async function writeReport(
  { file: given, plan: isPlanned = true, ...options }: PlanChoice & { file?: string; plan?: boolean },
  repository?: string,
): Promise<{ file: string; issues: number; warnings: string[] } & Partial<Pick<Plan, 'next' | 'findings'>>> {
  const place = placeOf(options);
  const folder = outputFolderOf(place, options.out);
  const file = resolve(given ?? join(folder, 'report.html'));
  const output = readOutput(folder);
  const { failed } = output;
  const warnings = [...output.warnings, ...staleWarningsOf(output.entries)];
  const plan = isPlanned ? await planFor(output, options) : 'This report was made without a plan.';
  const data = {
    repository,
    git: output.git,
    fingerprint: output.fingerprint,
    warnings: warnings.map((warning) => warning.replace(folder, 'The output folder')),
    failed,
    missing: output.missing,
    filters: flagsOf(output.filter),
    plan,
    ...rowsOf(
      output.entries,
      (entry) => readAnswer(folder, entry),
      linksOf(place, folder, file),
      (names) => titlesInIndex(place.indexFile, output.fingerprint, names),
    ),
  };
  const page = pageOf(data, packsOf(folder, output.entries, plan));
  try {
    if (given === undefined && statIfPresent(file) && !readFileSync(file, 'utf8').startsWith(REPORT_SIGNATURE)) {
      throw new UsageError(`${file} is in the way, and devcontext did not write it. Name the page with --file.`);
    }
    mkdirSync(dirname(file), { recursive: true });
    writeByRename(file, `${file}.${process.pid}.tmp`, padded(page));
  } catch (error) {
    throw codeOf(error) === '' ? error : new UsageError(`${file} cannot be written: ${causeOf(error)}.`);
  }
  const told = failed.slice(0, FAILURES_TOLD).map(({ id, error }) => `The batch failed on ${id}: ${error}`);
  if (failed.length > told.length) told.push(`The batch had ${failed.length} failures in all. The page lists them.`);
  const planned = typeof plan === 'string' ? {} : { next: plan.next, findings: plan.findings };
  return { file, issues: output.entries.length, warnings: [...warnings, ...told], ...planned };
}

function flagsOf(filter: ManifestFilter | undefined): string[] {
  const { label = [], without_label = [], only = [], ready, all, requests } = filter ?? {};
  const each = (flag: string, values: string[]) => values.map((value) => `${flag} ${shellWord(value)}`);
  const switches = Object.entries({ ready, all, requests }).flatMap(([name, isOn]) => (isOn ? `--${name}` : []));
  return [...switches, ...each('--label', label), ...each('--without-label', without_label), ...each('--only', only)];
}

/** An old manifest has no `failed`, so this is all that it tells of a failure. */
function staleWarningsOf(entries: ManifestEntry[]): string[] {
  const [first, ...others] = entries.filter(({ stale }) => stale);
  if (!first) return [];
  const which = others.length > 0 ? `${first.id} and ${others.length} more` : first.id;
  return [`The last batch could not renew ${which}, so an earlier run's output is shown. ${first.stale}`];
}
