// Tells a mistyped `--label`, which would empty the folder, from a label that has no issue left.
import { existsSync } from 'node:fs';
import { UsageError } from '../model/errors.js';
import { folded, labelsOf } from '../query/lookup/issues.js';
import type { IndexView } from '../store/reader.js';
import { isSlip } from '../text/nearest.js';
import { runsIn } from './runs.js';

/** A label is known if an issue has it, or if the last run in `folder` had an issue with it or asked for it. */
export function refuseMistypedLabels(
  { snapshot, inventory }: IndexView,
  labels: string[],
  folder: string | null,
): void {
  if (labels.length === 0) return;
  const manifests = folder !== null && existsSync(`${folder}/.`) ? runsIn(folder).map(({ manifest }) => manifest) : [];
  const known = new Map(
    [
      ...manifests.flatMap(({ filter, entries }) => [
        ...(filter?.label ?? []),
        ...entries.flatMap((one) => one.labels ?? []),
      ]),
      ...inventory.issues(true).flatMap(({ uri }) => labelsOf(snapshot.piece(uri)!.object)),
    ].map((label) => [folded(String(label)), label]),
  );
  for (const label of labels) {
    const typed = folded(label);
    if (known.has(typed)) continue;
    const isList = typed.includes(',') && typed.split(',').some((part) => known.has(part.trim()));
    const meant = [...known.keys()].sort().find((one) => isSlip(typed, one));
    if (!isList && meant === undefined) continue;
    const hint = isList ? 'To give several, repeat the flag.' : `Did you mean "${known.get(meant!)}"?`;
    throw new UsageError(
      `No issue has the label "${label}". ${hint} Nothing was changed. If it is meant as typed, pass --allow-empty.`,
    );
  }
}
