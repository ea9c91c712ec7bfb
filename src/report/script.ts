import type { DetailRow, Details, IssueRow, ReportData } from './data.js';

/** Runs in the browser. Its source text is put into the page, so it may use nothing from outside itself. */
export function runPage(data: ReportData): void {
  // Only a page of rows is ever in the document, which is what keeps 10,000 issues quick.
  const PAGE = 100;
  const state = { filter: 0, sort: 'problems', descending: true, page: 0 };
  const one = <Found extends HTMLElement>(selector: string) => document.querySelector<Found>(selector)!;
  const search = one<HTMLInputElement>('#search');
  const number = (value: number) => value.toLocaleString('en');
  const element = (tag: string, className: string, ...children: (Node | string)[]) => {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...children);
    return made;
  };

  const problemsOf = ({ overBudget, noCode, dangling }: IssueRow) =>
    [overBudget && 'over budget', noCode && 'no code', dangling > 0 && `${dangling} dangling`].filter(Boolean);
  const filters: [string, (issue: IssueRow) => boolean][] = [
    ['issues', () => true],
    ['over budget', (issue) => issue.overBudget],
    ['with no code', (issue) => issue.noCode],
    ['with dangling references', (issue) => issue.dangling > 0],
  ];
  const collator = new Intl.Collator('en', { numeric: true });
  const source = data.tiers.indexOf('source');
  const orders: Record<string, (left: IssueRow, right: IssueRow) => number> = {
    id: (left, right) => collator.compare(left.id, right.id),
    title: (left, right) => collator.compare(left.title, right.title),
    problems: (left, right) => problemsOf(left).length - problemsOf(right).length,
    source: (left, right) => left.spend[source]! - right.spend[source]!,
    used: (left, right) => left.used - right.used,
  };
  const byId = [...data.issues].sort(orders.id);
  let sorted = byId;

  function barOf({ spend, used, limit }: IssueRow): HTMLElement {
    const segments = spend.map((tokens, tier) => {
      const segment = element('span', data.tiers[tier]!);
      segment.style.width = `${(100 * tokens) / Math.max(used, limit)}%`;
      return segment;
    });
    const bar = element('div', 'bar', ...segments);
    bar.title = spend.flatMap((tokens, tier) => (tokens > 0 ? `${data.tiers[tier]} ${number(tokens)}` : [])).join(', ');
    bar.setAttribute('role', 'img');
    bar.setAttribute('aria-label', bar.title);
    return bar;
  }

  function rowOf(issue: IssueRow): HTMLElement {
    const row = element(
      'tr',
      '',
      element('td', '', element('button', '', issue.id)),
      element('td', '', issue.title),
      element('td', 'bad', problemsOf(issue).join(', ')),
      element('td', '', barOf(issue)),
      element('td', 'number', number(issue.used)),
    );
    row.addEventListener('click', () => open(issue));
    return row;
  }

  function draw(page = 0): void {
    const words = search.value.toLowerCase().split(/\s+/);
    const matches = (issue: IssueRow) =>
      words.every((word) => `${issue.id} ${issue.title}`.toLowerCase().includes(word));
    const listed = sorted.filter(filters[state.filter]![1]).filter(matches);
    const shown = listed.slice(page * PAGE, (page + 1) * PAGE);
    state.page = page;
    one('#issues tbody').replaceChildren(...shown.map(rowOf));
    one('#count').textContent =
      listed.length === 0
        ? 'No issue matches.'
        : `${number(page * PAGE + 1)} to ${number(page * PAGE + shown.length)} of ${number(listed.length)}`;
    one<HTMLButtonElement>('#previous').disabled = page === 0;
    one<HTMLButtonElement>('#next').disabled = (page + 1) * PAGE >= listed.length;
    for (const [at, button] of [...one('#filters').children].entries())
      button.setAttribute('aria-pressed', String(at === state.filter));
  }

  function sort(): void {
    sorted = [...byId].sort((left, right) => (state.descending ? -1 : 1) * orders[state.sort]!(left, right));
    one('[aria-sort]')?.removeAttribute('aria-sort');
    one(`[data-sort=${state.sort}]`).parentElement!.setAttribute(
      'aria-sort',
      state.descending ? 'descending' : 'ascending',
    );
    draw();
  }

  function tableOf(heading: string, rows: DetailRow[]): HTMLElement[] {
    const head = ['What', 'Tier', 'Relevance', 'Tokens', 'Why'].map((name, column) =>
      element('th', column === 2 || column === 3 ? 'number' : '', name),
    );
    const body = rows.map(([name, tier, relevance, tokens, why]) => {
      const cells = [
        element('td', '', name),
        element('td', 'tight', element('span', `swatch ${tier}`), tier),
        element('td', 'number', relevance.toFixed(2)),
      ];
      return element('tr', '', ...cells, element('td', 'number', number(tokens)), element('td', '', why));
    });
    return rows.length === 0
      ? []
      : [
          element('h3', '', heading),
          element('table', '', element('thead', '', element('tr', '', ...head)), element('tbody', '', ...body)),
        ];
  }

  async function open(issue: IssueRow): Promise<void> {
    const deflated = new Blob([Uint8Array.from(atob(issue.details), (character) => character.charCodeAt(0))]);
    const details: Details = await new Response(
      deflated.stream().pipeThrough(new DecompressionStream('deflate-raw')),
    ).json();
    const { selected, excluded, excludedCount, diagnostics } = details;
    const blocked = issue.blockedBy.length > 0 ? ` Blocked by ${issue.blockedBy.join(', ')}.` : '';
    one('#heading').textContent = `${issue.id}: ${issue.title}`;
    one('#details').replaceChildren(
      element('p', 'quiet', `${number(issue.used)} of ${number(issue.limit)} tokens.${blocked}`),
      barOf(issue),
      ...diagnostics.map((message) => element('p', 'bad', message)),
      ...tableOf(`What it got (${selected.length})`, selected),
      ...tableOf(
        `What it did not get (${excluded.length < excludedCount ? `the first ${excluded.length} of ` : ''}${excludedCount})`,
        excluded,
      ),
    );
    one<HTMLDialogElement>('dialog').showModal();
    one('dialog').scrollTop = 0;
  }

  const { head, branch, history } = data.git;
  one('#about').textContent = [
    branch,
    head?.slice(0, 10),
    history ? 'history used' : 'no history',
    `index ${data.fingerprint}`,
  ]
    .filter(Boolean)
    .join(' · ');
  one('#legend').append(...data.tiers.map((tier) => element('li', '', element('span', `swatch ${tier}`), tier)));
  for (const [at, [label, holds]] of filters.entries()) {
    const count = data.issues.filter(holds).length;
    const button = one('#filters').appendChild(
      element('button', '', element('strong', at > 0 && count > 0 ? 'bad' : '', number(count)), label),
    );
    button.addEventListener('click', () => {
      state.filter = at;
      draw();
    });
  }
  for (const [list, files] of [
    ['#selected', data.mostSelected],
    ['#dropped', data.mostDropped],
  ] as const) {
    const items = files.map(([path, count]) =>
      element('li', '', element('span', '', path), element('span', 'number quiet', number(count))),
    );
    one(list).append(...(items.length > 0 ? items : [element('li', 'quiet', 'None')]));
  }
  for (const button of document.querySelectorAll<HTMLElement>('[data-sort]')) {
    button.addEventListener('click', () => {
      const key = button.dataset.sort!;
      state.descending = key === state.sort ? !state.descending : key !== 'id' && key !== 'title';
      state.sort = key;
      sort();
    });
  }
  search.addEventListener('input', () => draw());
  one('#previous').addEventListener('click', () => draw(state.page - 1));
  one('#next').addEventListener('click', () => draw(state.page + 1));
  document.addEventListener('keydown', (event) => {
    if (one<HTMLDialogElement>('dialog').open) return;
    const rows = [...document.querySelectorAll<HTMLElement>('#issues tbody button')];
    const at = rows.indexOf(document.activeElement as HTMLElement);
    const step = at < 0 && document.activeElement !== search ? undefined : { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const target =
      event.key === '/' && document.activeElement !== search
        ? search
        : step && (rows[at + step] ?? (step < 0 ? search : undefined));
    if (!target) return;
    event.preventDefault();
    target.focus();
  });
  sort();
}
