// A plan as a person reads it on a terminal.
import type { Plan, PlannedIssue } from '../model/plan.js';
import { counted, shortened } from '../text/printable.js';
import { some } from './reasons.js';
import { joined, table } from './text.js';

const MOST = { rows: 10, rounds: 3, ids: 12, files: 3, title: 72 };

export function planText({ agents, next, waves, findings, under_way, held, cycles }: Plan): string {
  const section = (heading: string, rows: string[][], most = MOST.rows) => {
    const more = rows.length > most ? [`  and ${rows.length - most} more (--format json lists all)`] : [];
    return rows.length > 0 ? ['', heading, ...table(rows.slice(0, most)), ...more] : [];
  };
  const titled = ({ id, title }: PlannedIssue) => [id, shortened(title, MOST.title)];
  const explained = (one: PlannedIssue) => [one.id, one.reason];
  const ids = (round: PlannedIssue[]) =>
    some(
      round.map(({ id }) => id),
      MOST.ids,
    );
  return joined([
    next.length > 0 ? `Start now, with ${counted(agents, 'agent')}` : 'No issue can be started now.',
    ...table(
      next.flatMap((one) => [
        titled(one),
        ...(one.files.length > 0 ? [['', some(one.files, MOST.files)]] : []),
        ['', one.reason],
      ]),
    ),
    ...section(
      'Then',
      waves.map((round, at) => [`round ${at + 2}`, ids(round)]),
      MOST.rounds,
    ),
    ...section(
      'Look at these before you hand them out',
      findings.map(({ id, code, detail }) => [id, code, detail]),
    ),
    ...section(
      'These wait for each other, in a cycle',
      cycles.map((cycle) => [[...cycle.slice(0, MOST.ids), cycle.length > MOST.ids ? '…' : cycle[0]].join(' → ')]),
    ),
    ...section('Under way', under_way.map(explained)),
    ...section('In no round', held.map(explained)),
  ]);
}
