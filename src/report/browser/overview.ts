// What is said of the whole batch: where it is from, what it lacks, its problems and its files.
import { TIERS } from '../../model/vocabulary.js';
import { some } from '../../render/reasons.js';
import type { ReportData } from '../shape.js';
import { currentState, go, type State } from './address.js';
import { counted, element, fill, number, one, pathOf } from './dom.js';
import { listByFile } from './list.js';
import { compare, type Listing } from './listing.js';
import { PROBLEMS } from './problems.js';
import { TIER_MEANINGS } from './spend.js';

const FILES_LISTED = 12;
const FAILURES_UNFOLDED = 5;
const MISSING_UNFOLDED = 50;
const FILTERS_NAMED = 12;

export function setUpOverview(data: ReportData, listed: Listing): (state: State) => void {
  drawHeader(data);
  drawWarnings(data);
  drawTerms();
  drawFiles(data, 'selected');
  drawFiles(data, 'dropped');
  // Only a wide window has room for them beside the list.
  one<HTMLDetailsElement>('#files').open = getComputedStyle(one('aside')).order === '1';

  const kinds = [{ key: '', tile: 'in all', of: () => true, isMinor: true }, ...PROBLEMS];
  const tiles = kinds.map(({ key }) => {
    const tile = element('button', '');
    tile.dataset.show = key;
    tile.onclick = () => go({ show: currentState().show === key ? '' : key, page: '1' });
    return tile;
  });
  fill(one('#filters'), ...tiles);
  return (state) => {
    // Each count is the length of the list that its tile would give.
    const issues = listed({ ...state, show: '' });
    for (const [at, { of, isMinor, tile }] of kinds.entries()) {
      const count = issues.filter(of).length;
      const figure = element('strong', count > 0 && !isMinor ? 'bad' : '', number(count));
      fill(
        tiles[at]!,
        figure,
        element('span', 'quiet', count === 1 ? ' issue ' : ' issues '),
        element('span', 'name', tile),
      );
    }
    const problem = PROBLEMS.find(({ key }) => key === state.show);
    for (const tile of tiles) tile.ariaPressed = String(tile.dataset.show === (problem?.key ?? ''));
    fill(one('#meaning'), problem?.meaning);
  };
}

function drawHeader({ repository, git, fingerprint, filters }: ReportData): void {
  fill(one('h1'), repository ?? 'Context packs');
  const about = [
    'devcontext report',
    git.head ? `commit ${git.head.slice(0, 10)}${git.branch ? ` on ${git.branch}` : ''}` : 'no commit',
    !git.history && 'made without history',
    `index\u00a0${fingerprint}`,
    filters.length > 0 ? `chosen by ${some(filters, FILTERS_NAMED)}` : 'all open issues',
  ];
  fill(one('#about'), about.filter(Boolean).join(' · '));
}

function drawWarnings({ warnings, failed, missing }: ReportData): void {
  if (warnings.length + failed.length === 0) return;
  const list = element('ul', '');
  for (const { id, error } of failed) list.append(element('li', '', element('b', '', id), `: ${error}`));
  const failures = element(
    'details',
    '',
    element('summary', '', `The batch had ${counted(failed.length, 'failure')}`),
    list,
  );
  fill(
    one('#warnings'),
    element('h2', '', 'This report is incomplete'),
    ...warnings.map((warning) => element('p', '', warning)),
    missing.length > 0 &&
      Object.assign(
        element(
          'details',
          '',
          element('summary', '', `${counted(missing.length, 'issue')} missing`),
          missing.join(', '),
        ),
        { open: missing.length <= MISSING_UNFOLDED },
      ),
    failed.length > 0 && Object.assign(failures, { open: failed.length <= FAILURES_UNFOLDED }),
  ).hidden = false;
}

function drawTerms(): void {
  const terms = [
    { name: 'pack', meaning: 'What an agent is given to read for one issue, within a budget of tokens.' },
    ...PROBLEMS,
    { name: 'tiers', meaning: `${TIERS.map((tier) => `${tier}: ${TIER_MEANINGS[tier]}`).join('; ')}.` },
  ];
  fill(
    one('#terms dl'),
    ...terms.flatMap(({ name, meaning }) => [element('dt', '', name), element('dd', '', meaning)]),
  );
}

function drawFiles({ issues, paths }: ReportData, fate: 'selected' | 'dropped'): void {
  const files = paths.map((path) => ({ path, count: 0 }));
  for (const issue of issues) for (const position of issue[fate]) files[position]!.count++;
  const items = files
    .filter(({ count }) => count > 0)
    .sort((left, right) => right.count - left.count || compare(left.path, right.path))
    .slice(0, FILES_LISTED)
    .map(({ path, count }) => {
      const button = element('button', 'link', pathOf(path));
      button.onclick = () => listByFile(fate, path);
      return element('li', '', button, ' ', element('span', 'number quiet', counted(count, 'issue')));
    });
  fill(one(`#${fate}`), ...items, items.length === 0 && element('li', 'quiet', 'None'));
}
