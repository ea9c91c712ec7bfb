// The dialog for the issue that the address names.
import type { Details, IssueRow, ReportData } from '../shape.js';
import { addressWith, go, type State } from './address.js';
import { type Child, element, fill, link, one } from './dom.js';
import { sectionsOf } from './issue-sections.js';
import { namerOf } from './names.js';
import { inflated, packView } from './pack.js';

export function setUpIssue(data: ReportData): (state: State) => Promise<void> {
  const dialog = one<HTMLDialogElement>('dialog');
  const byId = new Map(data.issues.map((issue) => [issue.id, issue]));
  const named = namerOf(data);
  let shown = '\n';
  let opened = '';

  // The title stays at the top, and its height depends on how it wraps. What is scrolled to must end up below it.
  const top = one('dialog .top');
  new ResizeObserver(() => {
    dialog.style.scrollPaddingTop = `${top.offsetHeight}px`;
  }).observe(top);

  const leave = () => go({ issue: '' }, 'pushState');
  one('#close').onclick = leave;
  dialog.oncancel = (event) => {
    event.preventDefault();
    leave();
  };

  return async ({ issue: typed, view }) => {
    if (`${typed}\n${view}` === shown) return;
    const address = `${typed}\n${view}`;
    shown = address;
    if (!typed) {
      // That gives the focus back to what had it. The list's link may have been drawn again since.
      dialog.close();
      const links = [...document.querySelectorAll<HTMLElement>('#issues tbody a')];
      if (!document.activeElement?.closest('.morning'))
        links.find(({ textContent }) => textContent === opened)?.focus();
      return;
    }
    const plain = (id: string) => id.trim().replace(/^#/, '').toLowerCase();
    const issue = byId.get(typed) ?? data.issues.find(({ id }) => plain(id) === plain(typed));
    const failure = data.failed.find(({ id }) => plain(id) === plain(typed));
    const absence = failure ? `Its request failed: ${failure.error}` : 'This report has no such issue.';
    const sections = issue ? await viewOf(issue, view) : [element('p', '', absence)];
    if (shown !== address) return;
    opened = issue?.id ?? typed;
    fill(one('#heading'), element('span', 'quiet', opened), ' ', issue?.title);
    fill(one('#details'), ...sections);
    if (!dialog.open) dialog.showModal();
    one('#close').focus();
    dialog.scrollTop = 0;
  };

  async function viewOf(issue: IssueRow, view: string): Promise<Child[]> {
    const details: Details = await inflated(issue.details).json();
    if (view !== 'pack' || !details.pack) return sectionsOf(issue, details, named);
    const ways = [link(addressWith({ view: '' }), '', 'Back to the issue'), link(details.pack, '', 'The raw file')];
    return [element('div', 'pack', ...ways), await packView(data.issues.indexOf(issue), details)];
  }
}
