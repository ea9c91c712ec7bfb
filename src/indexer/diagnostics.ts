// Everything that is wrong in a repository, as the index holds it.
import type { FileDiagnostic } from '../model/answer.js';
import { groupBy } from '../model/collections.js';
import { identityOf, withoutDuplicateMark } from '../model/identifier.js';
import { compareText } from '../model/order.js';
import { baseName, EXPORT_PATH } from '../model/paths.js';
import type { Snapshot } from '../model/snapshot.js';
import type { Trackers } from '../model/trackers.js';
import type { DanglingReference, DeclaredEdge } from '../store/inventory.js';
import type { IndexView } from '../store/reader.js';
import { nearest, suggestion } from '../text/nearest.js';
import { BACKLOG_CONFIG } from './config/tracker-settings.js';
import { truncation } from './formats/problem.js';
import { NOT_FOUND } from './resolve.js';

/** What `index` lists: cheap enough for every run. */
export function indexDiagnostics(view: IndexView, correction = (_: DanglingReference) => ''): FileDiagnostic[] {
  const { meta, inventory } = view;
  // Sorted first, since the order decides which references get a correction.
  const dangling = inventory
    .dangling()
    .sort(byDeclaration)
    .map((reference): FileDiagnostic => {
      const { severity, path, line, field, text, problem } = reference;
      const aside =
        path === EXPORT_PATH && problem === NOT_FOUND ? ' in the export, which may hold open issues only' : '';
      const message = `"${text}" in ${field} ${problem}${aside}.${correction(reference)}`;
      return { severity, code: 'unresolved_reference', message, path, line };
    });
  const duplicates = inventory.duplicates().map(({ uri, path, line, first }): FileDiagnostic => {
    const message = `The id "${identityOf(withoutDuplicateMark(uri))}" is also used at ${first}, so this one is "${identityOf(uri)}". Give it another id.`;
    return { severity: 'error', code: 'duplicate_id', message, path, line };
  });
  return inOrder([
    ...meta.diagnostics,
    ...missingBacklog(meta.trackers),
    ...(meta.exported.gap ? [{ ...truncation(meta.exported.gap.cause), path: EXPORT_PATH }] : []),
    ...inventory.fileDiagnostics(),
    ...dangling,
    ...duplicates,
  ]);
}

/** Only a warning, since git keeps no empty folder. */
function missingBacklog(trackers: Trackers | undefined): FileDiagnostic[] {
  const tasks = `${trackers?.backlogDirectory}/tasks`;
  if (!trackers?.backlogDirectory || trackers.places.includes(tasks)) return [];
  const message = `There is no folder ${tasks}, so no task is open. Check "backlog_directory".`;
  return [{ severity: 'warning', code: 'unresolved_reference', message, path: BACKLOG_CONFIG, line: 1 }];
}

/** What `check` lists: the same without the `info` level, plus suggested corrections and cycles. */
export function checkDiagnostics(view: IndexView): FileDiagnostic[] {
  const all = [...indexDiagnostics(view, corrector(view.snapshot)), ...cycles(view.inventory.orderingEdges())];
  return inOrder(all.filter(({ severity }) => severity !== 'info'));
}

function inOrder(diagnostics: FileDiagnostic[]): FileDiagnostic[] {
  return diagnostics.sort(
    (left, right) =>
      compareText(left.path, right.path) || left.line - right.line || compareText(left.message, right.message),
  );
}

function byDeclaration(left: DanglingReference, right: DanglingReference): number {
  return (
    compareText(left.path, right.path) ||
    left.line - right.line ||
    compareText(left.uri, right.uri) ||
    compareText(left.field, right.field) ||
    compareText(left.text, right.text)
  );
}

/** Each "did you mean" search scans all names or paths. Once both limits are passed, no more suggestions are made. */
const SEARCHES_ALWAYS_MADE = 100;
const MAX_COMPARISONS = 1_000_000;

function corrector(snapshot: Snapshot): (reference: DanglingReference) => string {
  const names = snapshot.allNames();
  const paths = snapshot.paths.all();
  const byName = groupBy(paths, (path) => baseName(path).toLowerCase());
  let searches = 0;
  let comparisons = 0;
  const maySearch = (among: unknown[]) => {
    comparisons += among.length;
    return ++searches <= SEARCHES_ALWAYS_MADE || comparisons <= MAX_COMPARISONS;
  };
  return ({ lookup: { name, kinds, paths: [path] = [] }, problem, uri, path: declaredIn }) => {
    if (problem !== NOT_FOUND || declaredIn === EXPORT_PATH) return '';
    const others = () =>
      names.filter((one) => one.uri !== uri && (!kinds || kinds.includes(one.kind))).map((one) => one.name);
    const moved = path === undefined ? undefined : byName.get(baseName(path).toLowerCase());
    const match =
      (name && maySearch(names) && nearest(name, others())) ||
      (moved?.length === 1 ? moved[0] : path && maySearch(paths) && nearest(path, paths));
    return suggestion(match || undefined);
  };
}

const STEPS_SHOWN = 12;

/** One warning for each edge that closes a cycle of its own type. The search keeps its own stack: chains can be long. */
function cycles(edges: DeclaredEdge[]): FileDiagnostic[] {
  const found: FileDiagnostic[] = [];
  for (const [edge, ofType] of groupBy(edges, (one) => one.edge)) {
    const unwalked = groupBy(ofType.reverse(), (one) => one.uri);
    for (const start of [...unwalked.keys()].reverse()) {
      const route = [start];
      const positions = new Map([[start, 0]]);
      while (route.length > 0) {
        const next = unwalked.get(route.at(-1)!)?.pop();
        const position = next && positions.get(next.target);
        if (!next) positions.delete(route.pop()!);
        else if (position === undefined) positions.set(next.target, route.push(next.target) - 1);
        else {
          const steps = [next.uri, ...route.slice(position, position + STEPS_SHOWN)].map(identityOf);
          const message = `A cycle of ${edge}: ${steps.join(' → ')}${route.length - position > STEPS_SHOWN ? ' → …' : ''}. Remove one of these references.`;
          found.push({ severity: 'warning', code: 'cycle', message, path: next.path, line: next.line });
        }
      }
    }
  }
  return found;
}
