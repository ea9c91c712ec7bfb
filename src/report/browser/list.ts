// The table of issues, with its search box, labels and pages.
import { TIERS } from '../../model/vocabulary.js';
import type { IssueRow, ReportData } from '../shape.js';
import { addressWith, currentState, go, NO_FILTERS, type State } from './address.js';
import { element, fill, link, number, one, pathOf } from './dom.js';
import { compare, FATES, type Listing } from './listing.js';
import { badgeOf, problemsOf } from './problems.js';
import { barOf, tierLabel } from './spend.js';

/** Only a page of rows is ever in the document, which is what keeps 10,000 issues quick. */
const PAGE = 100;

const SCOPES = {
  selected: 'Issues whose pack holds ',
  dropped: 'Issues whose pack had no room for ',
  likely: 'Issues that may change ',
};

export function setUpList(data: ReportData, listed: Listing): (state: State) => void {
  const search = one<HTMLInputElement>('#search');
  const labels = one<HTMLSelectElement>('#label');
  const sorters = document.querySelectorAll<HTMLElement>('[data-sort]');
  let page = 1;

  fill(one('#legend'), ...TIERS.map((tier) => tierLabel('li', tier)));
  labels.append(new Option('Any label', ''), ...labelOptions(data.issues));
  search.oninput = () => go({ search: search.value, page: '1' });
  labels.onchange = () => go({ label: labels.value, page: '1' });
  one('#clear').onclick = () => {
    go(NO_FILTERS);
    search.focus();
  };
  for (const button of sorters) {
    const key = button.dataset.sort!;
    const [first, second] = key === 'id' || key === 'title' ? [key, `-${key}`] : [`-${key}`, key];
    button.onclick = () => go({ sort: currentState().sort === first ? second : first, page: '1' });
  }
  for (const [button, step] of [
    [one('#previous'), -1],
    [one('#next'), 1],
  ] as const) {
    button.onclick = () => {
      if (button.ariaDisabled === 'true') return;
      go({ page: String(page + step) });
      one('#list').scrollIntoView();
    };
  }

  return (state) => {
    const issues = listed(state);
    const pages = Math.ceil(issues.length / PAGE);
    page = Math.max(1, Math.min(pages, Number.parseInt(state.page, 10) || 1));
    const start = (page - 1) * PAGE;
    const shown = issues.slice(start, start + PAGE);
    fill(one('#issues tbody'), ...shown.map(rowOf));
    const range = `${number(start + 1)} to ${number(start + shown.length)} of ${number(issues.length)}`;
    fill(
      one('#count'),
      shown.length > 0 ? range : data.issues.length > 0 ? 'No issue matches.' : 'The batch has no issues.',
    );
    // A button that is really disabled would lose the keyboard's focus.
    one('#previous').ariaDisabled = String(page === 1);
    one('#next').ariaDisabled = String(page >= pages);

    if (search.value !== state.search) search.value = state.search;
    labels.value = state.label.toLowerCase();
    // A saved address may name a label that no issue has today.
    if (labels.selectedIndex < 0)
      labels.append(new Option(`${state.label} (0)`, state.label.toLowerCase(), false, true));
    labels.hidden = labels.length === 1;
    const fate = FATES.find((one) => state[one]);
    one('#clear').hidden = !(state.search || state.show || state.label || fate);
    fill(one('#scope'), fate && SCOPES[fate], fate && pathOf(state[fate])).hidden = !fate;
    for (const { dataset, parentElement } of sorters)
      parentElement!.ariaSort =
        state.sort === dataset.sort ? 'ascending' : state.sort === `-${dataset.sort}` ? 'descending' : null;
  };
}

/** With no other filter, so that the list is as long as the number beside the file. */
export function listByFile(fate: (typeof FATES)[number], path: string): void {
  go({ ...NO_FILTERS, [fate]: path }, 'pushState');
  one('#list').scrollIntoView();
  one('#issues tbody a').focus({ preventScroll: true });
}

/** Labels that differ only in letter case are one. */
function labelOptions(issues: IssueRow[]): HTMLOptionElement[] {
  const found = new Map<string, { name: string; issues: Set<IssueRow> }>();
  for (const issue of issues) {
    for (const name of issue.labels) {
      const label = found.get(name.toLowerCase()) ?? { name, issues: new Set() };
      label.issues.add(issue);
      found.set(name.toLowerCase(), label);
    }
  }
  return [...found]
    .sort(([left], [right]) => compare(left, right))
    .map(([key, { name, issues }]) => new Option(`${name} (${number(issues.size)})`, key));
}

/** Only the id is a link, so that a title can be selected like any text. */
function rowOf(issue: IssueRow): HTMLElement {
  const labels = issue.labels.length > 0 && element('div', 'labels', issue.labels.join(' · '));
  const badges = problemsOf(issue).map((problem) => badgeOf(problem, issue));
  return element(
    'tr',
    '',
    element('td', 'id', link(addressWith({ issue: issue.id }), '', issue.id)),
    element('td', 'title', element('div', '', issue.title), labels),
    element('td', 'problems', issue.stale && element('span', 'badge bad', 'not renewed'), ...badges),
    element('td', 'spend', barOf(issue)),
    element('td', 'used number', number(issue.used)),
  );
}
