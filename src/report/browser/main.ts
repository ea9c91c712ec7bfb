// The entry of the page's script. This folder runs in the browser, and the build bundles it.
import type { ReportData } from '../shape.js';
import { addressWith, currentState } from './address.js';
import { one } from './dom.js';
import { setUpIssue } from './issue.js';
import { onKey } from './keys.js';
import { setUpList } from './list.js';
import { listingOf } from './listing.js';
import { drawMorning } from './morning.js';
import { setUpOverview } from './overview.js';

const data: ReportData = JSON.parse(one('#data').textContent!);
const listed = listingOf(data);
drawMorning(data);
const drawOverview = setUpOverview(data, listed);
const drawList = setUpList(data, listed);
const drawIssue = setUpIssue(data);
let listAddress: string | undefined;

function draw(): void {
  const state = currentState();
  document.title = [state.issue, data.repository, 'devcontext report'].filter(Boolean).join(' · ');
  // Opening an issue leaves the list as it is, with its place and its focus.
  if (listAddress !== addressWith({ issue: '' })) {
    listAddress = addressWith({ issue: '' });
    drawOverview(state);
    drawList(state);
  }
  void drawIssue(state);
}

addEventListener('hashchange', draw);
addEventListener('keydown', onKey);
draw();
