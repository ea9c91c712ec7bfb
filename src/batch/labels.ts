// Tells a mistyped label, which would empty the folder or leave nothing out, from one that has no issue left.
import { existsSync } from 'node:fs';
import { folded } from '../lookup/issues.js';
import { labelsOf } from '../lookup/triage.js';
import { UsageError } from '../model/errors.js';
import type { IndexView } from '../store/reader.js';
import { isSlip } from '../text/nearest.js';
import type { ValidFilter } from './filter.js';
import { runsIn } from './runs.js';

/** A label is known if an issue has it, or if the last run in `folder` had an issue with it or asked for it. */
export function refuseMistypedLabels(
  { snapshot, inventory }: IndexView,
  { labels, withoutLabels }: ValidFilter,
  folder: string | null,
): void {
  if (labels.length + withoutLabels.length === 0) return;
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
  const names = [...known.keys()].sort();
  const hasOutputs = manifests.some(({ entries }) => entries.length > 0);
  for (const label of [...labels, ...withoutLabels]) {
    const typed = folded(label);
    if (known.has(typed)) continue;
    const isKnown = (part: string) => known.has(part.trim());
    const isList = typed.split(/[,;]/).some(isKnown) || typed.split(/\s+/).every(isKnown);
    // The start of a label is a weaker sign than a slip, so it stops only a run that has something to lose.
    const isStartOf = (name: string) =>
      hasOutputs && typed.length > 3 && name.startsWith(typed) && !/\d/.test(name.slice(typed.length));
    // A label to leave out is often named before any issue has it, and a slip in it removes nothing.
    const meant = labels.includes(label)
      ? (names.find((one) => isSlip(typed, one)) ?? names.find(isStartOf))
      : undefined;
    if (!isList && meant === undefined) continue;
    const hint = isList ? 'To give several, repeat the flag.' : `Did you mean "${known.get(meant!)}"?`;
    throw new UsageError(
      `No issue has the label "${label}". ${hint} Nothing was changed. If it is meant as typed, pass --allow-empty.`,
    );
  }
}
