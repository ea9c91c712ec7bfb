// What the page opens with: the plan, the findings, and the files that issues share.
import { groupBy } from '../../model/collections.js';
import type { PlannedIssue } from '../../model/plan.js';
import type { ReportData, ShownPlan } from '../shape.js';
import { go } from './address.js';
import { type Child, counted, element, fill, number, one, pathOf } from './dom.js';
import { listByFile } from './list.js';
import { compare } from './listing.js';

/** Longer lists grow on request, which keeps 10,000 issues quick. */
const SHOWN = { next: 20, rounds: 10, findings: 6, others: 20, files: 8, issuesOfAFile: 14, filesOfAnIssue: 3 };

type Keyed = (id: string) => HTMLElement;

export function drawMorning(data: ReportData): void {
  const { plan, issues } = data;
  const titles = new Map(issues.map(({ id, title }) => [id, title]));
  const keyed: Keyed = (id) => {
    if (!titles.has(id)) return element('span', 'key', id);
    const key = Object.assign(element('a', 'key', id), {
      href: `#${new URLSearchParams({ issue: id })}`,
      title: titles.get(id),
    });
    // The list below keeps its filters.
    key.onclick = (event) => {
      if (event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      go({ issue: id }, 'pushState');
    };
    return key;
  };
  if (typeof plan === 'string') {
    fill(one('#plan'), element('h2', 'part', 'No plan'), element('p', 'quiet', plan));
    one('#findings').hidden = true;
  } else {
    drawPlan(plan, keyed);
    drawFindings(plan, keyed, titles);
  }
  drawShared(data, new Set(typeof plan === 'string' ? [] : plan.next.map(({ id }) => id)), keyed);
}

/** A list of the first `step` items, with a button for more. */
function growing<Item>(items: Item[], step: number, rowOf: (item: Item, at: number) => Child[]): HTMLElement {
  const list = element('ul', 'rows');
  const more = element('button', 'link');
  const grow = (count: number) => {
    const start = list.children.length;
    list.append(...items.slice(start, start + count).map((item, at) => element('li', '', ...rowOf(item, start + at))));
    fill(more, `Show more (${number(items.length - list.children.length)} left)`).hidden =
      list.children.length === items.length;
    return list.children[start];
  };
  grow(step);
  more.onclick = () =>
    grow(10 * step)
      ?.querySelector<HTMLElement>('a, button')
      ?.focus();
  return element('div', '', list, more);
}

function drawPlan({ agents, next, waves, under_way, held, cycles, isLater }: ShownPlan, keyed: Keyed): void {
  const rowOf = ({ id, title, files, reason }: PlannedIssue) => [
    element('div', '', keyed(id), ' ', title),
    files.length > 0 &&
      element('div', 'files', ...files.slice(0, SHOWN.filesOfAnIssue).map((path) => element('code', '', pathOf(path)))),
    element('div', 'quiet', reason),
  ];
  const folded = (name: string, count: number, body: HTMLElement) =>
    count > 0 && element('details', '', element('summary', '', `${name} (${number(count)})`), body);
  fill(
    one('#plan'),
    element('h2', 'part', `Start now, with ${counted(agents, 'agent')}`),
    isLater && element('p', 'quiet', 'The index has changed since the batch, and the plan is of the index.'),
    next.length > 0 ? growing(next, SHOWN.next, rowOf) : element('p', 'quiet', 'No issue can be started now.'),
    cycles.length > 0 &&
      element(
        'div',
        'notice',
        'These wait for each other, in a cycle:',
        growing(cycles, SHOWN.rounds, (cycle) => [...cycle.flatMap((id) => [keyed(id), ' → ']), keyed(cycle[0]!)]),
      ),
    folded(
      'Later rounds',
      waves.length,
      growing(waves, SHOWN.rounds, (ids, at) => [
        element('span', 'quiet', `Round ${at + 2}: `),
        ...ids.flatMap((id) => [keyed(id), ' ']),
      ]),
    ),
    folded('Under way', under_way.length, growing(under_way, SHOWN.others, rowOf)),
    folded('In no round', held.length, growing(held, SHOWN.others, rowOf)),
  );
}

function drawFindings({ findings }: ShownPlan, keyed: Keyed, titles: Map<string, string>): void {
  fill(
    one('#findings'),
    element('h2', 'part', `Look at these first (${number(findings.length)})`),
    findings.length === 0 &&
      element('p', 'quiet', 'No issue looks duplicated, done already, out of date or too vague.'),
    growing(findings, SHOWN.findings, ({ id, code, detail }) => [
      element('div', '', element('span', 'badge bad', code.replace('_', ' ')), ' ', keyed(id), ' ', titles.get(id)),
      element('div', 'quiet', detail),
    ]),
  );
}

function drawShared({ issues, paths }: ReportData, next: Set<string>, keyed: Keyed): void {
  const claims = issues.flatMap(({ id, likely }) => likely.map((position) => ({ id, path: paths[position]! })));
  const shared = [...groupBy(claims, ({ path }) => path)]
    .filter(([, own]) => own.length > 1)
    .sort(([leftPath, left], [rightPath, right]) => right.length - left.length || compare(leftPath, rightPath));
  fill(
    one('#shared'),
    element('h2', 'part', 'Files that issues may share'),
    element(
      'p',
      'quiet',
      shared.length > 0
        ? 'By their likeliest files. Those to start now are marked.'
        : 'No two issues are likely to change one file.',
    ),
    growing(shared, SHOWN.files, ([path, own]) => {
      const file = element('button', 'link', pathOf(path));
      file.onclick = () => listByFile('likely', path);
      const bar = element('span', 'source');
      bar.style.width = `${(100 * own.length) / shared[0]![1].length}%`;
      const ids = own.map(({ id }) => id).sort((left, right) => Number(next.has(right)) - Number(next.has(left)));
      const chips = ids
        .slice(0, SHOWN.issuesOfAFile)
        .map((id) => element('span', next.has(id) ? 'badge next' : 'badge', keyed(id)));
      return [
        element(
          'div',
          'file',
          file,
          element('span', 'number quiet', counted(own.length, 'issue')),
          element('div', 'bar', bar),
        ),
        element(
          'div',
          '',
          ...chips,
          ids.length > chips.length && element('span', 'quiet', `and ${number(ids.length - chips.length)} more`),
        ),
      ];
    }),
  );
}
