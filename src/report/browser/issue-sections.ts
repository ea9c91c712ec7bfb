// What the dialog says of one issue.
import { TIERS } from '../../model/vocabulary.js';
import { showCommand } from '../command.js';
import type { Dangling, DetailRow, Details, IssueRow } from '../shape.js';
import { addressWith } from './address.js';
import { type Child, element, fill, link, number } from './dom.js';
import { movedFolder } from './moved-folder.js';
import type { Namer } from './names.js';
import { badgeOf, problemsOf } from './problems.js';
import { barOf, TIER_MEANINGS, tierLabel } from './spend.js';

export function sectionsOf(issue: IssueRow, details: Details, named: Namer): Child[] {
  const facts = [
    `${number(issue.used)} of ${number(issue.limit)} tokens`,
    issue.match && `match: ${issue.match}`,
    issue.labels.length > 0 && `labels: ${issue.labels.join(', ')}`,
  ];
  const spent = TIERS.map(
    (tier, at) => !!issue.spend[at] && tierLabel('li', tier, `${tier} ${number(issue.spend[at])}`),
  );
  const problems = problemsOf(issue).map((problem) => [badgeOf(problem, issue), ' ', problem.meaning]);
  const reference = ({ reference, detail, isOwn, declaredBy }: Dangling) => [
    element('code', '', reference),
    ...(isOwn || !declaredBy ? [` ${detail}`] : [element('span', 'quiet', ' is declared by '), ...named(declaredBy)]),
  ];
  const own = details.dangling.filter(({ isOwn }) => isOwn);
  const inherited = details.dangling.filter(({ isOwn }) => !isOwn);
  const missed = tableOf('missed', 'What it did not get', details.excluded, named);
  return [
    issue.stale && element('p', 'notice', `The last batch could not renew this pack. ${issue.stale}`),
    packOf(issue.id, details),
    element(
      'div',
      'facts',
      element('span', '', facts.filter(Boolean).join(' · ')),
      missed && jumpTo(missed, 'Skip to what it did not get'),
    ),
    barOf(issue),
    element('ul', 'legend', ...spent),
    listOf('problems', 'Problems', problems),
    listOf(
      'where',
      'Where to look',
      details.where.map(([place, remark]) => [element('code', '', place), element('span', 'quiet', ` ${remark}`)]),
    ),
    listOf('own', 'Its own dangling references', own.map(reference)),
    listOf('inherited', 'Inherited dangling references', inherited.map(reference)),
    listOf(
      'blockers',
      'Blocked by',
      details.blockedBy.map((id) => named(`issue/${id}`)),
    ),
    listOf(
      'notes',
      'Notes',
      details.notes.map((note) => [note]),
    ),
    tableOf('got', 'What it got', details.selected, named),
    missed,
  ];
}

function packOf(id: string, { pack, answer, command: asWritten, folder }: Details): HTMLElement {
  const toAnswer = link(answer, '', 'Answer as JSON');
  if (!pack || !asWritten) return element('div', 'pack', 'The batch wrote no packs.', toAnswer);
  const moved = movedFolder(folder);
  const command = moved ? showCommand(id, moved) : asWritten;
  const code = element('code', '', command);
  const copy = Object.assign(element('button', '', 'Copy'), { ariaLive: 'polite' });
  copy.onclick = async () => {
    try {
      await navigator.clipboard.writeText(command);
      fill(copy, 'Copied');
    } catch {
      // A page that is served without TLS has no clipboard.
      getSelection()?.selectAllChildren(code);
      fill(copy, 'Selected');
    }
  };
  return element(
    'div',
    'pack',
    link(addressWith({ view: 'pack' }), 'primary', 'Open the pack'),
    toAnswer,
    element('div', 'command', code, copy),
  );
}

function jumpTo(section: HTMLElement, text: string): HTMLElement {
  const button = element('button', 'link', text);
  button.onclick = () => {
    section.scrollIntoView();
    section.querySelector('summary')!.focus();
  };
  return button;
}

function listOf(key: string, heading: string, items: Child[][]): Child {
  const list = element('ul', '', ...items.map((item) => element('li', '', ...item)));
  return items.length > 0 && sectionOf(key, heading, items.length, list);
}

function tableOf(key: string, heading: string, rows: DetailRow[], named: Namer): HTMLElement | false {
  const head = ['What', 'Why', 'Relevance', 'Tokens'].map((name) => element('th', name.toLowerCase(), name));
  const table = element('table', '', element('thead', '', element('tr', '', ...head)));
  for (const tier of TIERS) {
    const ofTier = rows.filter((row) => row[1] === tier);
    if (ofTier.length === 0) continue;
    const label = Object.assign(tierLabel('th', tier), { colSpan: head.length, scope: 'rowgroup' });
    label.append(element('span', 'quiet', ` · ${TIER_MEANINGS[tier]}`));
    const body = table.appendChild(element('tbody', '', element('tr', 'group', label)));
    for (const [name, , relevance, tokens, why] of ofTier) {
      const cells = [
        element('td', 'what', ...named(name)),
        element('td', 'why', why),
        element('td', 'relevance number', relevance.toFixed(2)),
        element('td', 'tokens number', number(tokens)),
      ];
      body.append(element('tr', '', ...cells));
    }
  }
  return rows.length > 0 && sectionOf(key, heading, rows.length, table);
}

/** It folds, so that a long one does not hide the next. */
function sectionOf(key: string, heading: string, count: number, body: HTMLElement): HTMLElement {
  const summary = element('summary', '', element('h3', '', `${heading} (${number(count)})`));
  return Object.assign(element('details', '', summary, body), { id: `issue-${key}`, open: true });
}
