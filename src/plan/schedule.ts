// Deals the issues into rounds, so that those of one round are unlikely to change the same file.
import { appendTo } from '../model/collections.js';
import { lowerBound } from '../model/order.js';
import { type Footprint, overlapOf } from '../model/plan.js';
import { PLAN } from '../query/tuning.js';

export interface Task {
  id: string;
  footprint: Footprint;
  /** Whether the footprint is more than a guess. */
  isKnown: boolean;
  /** It is taken only when no task of less doubt is left. */
  doubt: number;
  /** From 0, the most urgent. */
  urgency: number;
  /** The ids of what it waits for. */
  blockers: readonly string[];
}

export interface Schedule<One> {
  rounds: One[][];
  /** What waits for something that is in no round. */
  left: One[];
}

/** How many of the first issues in line a pick chooses among. With no bound, the rounds would take quadratic time. */
const CHOICE = { now: 4096, later: 64 };

/** `tasks` come oldest first. What is `busy` counts as part of the first round. */
export function schedule<One extends Task>(
  tasks: One[],
  busy: Pick<Task, 'id' | 'footprint'>[],
  agents: number,
): Schedule<One> {
  const crowding = crowdingAmong(tasks);
  const inLine = tasks.toSorted(
    (left, right) =>
      left.doubt - right.doubt || left.urgency - right.urgency || crowding.get(left)! - crowding.get(right)!,
  );
  const places = new Map(inLine.map((task, at) => [task, at]));
  const waiting = new Waiting(tasks);
  // The first in line is last, where taking it costs least.
  const line = inLine.filter(({ blockers }) => blockers.length === 0).reverse();
  const rounds: One[][] = [];
  for (let running = busy; line.length + running.length > 0; running = []) {
    const round: One[] = [];
    const taken: Footprint = new Map();
    const take = ({ footprint }: Pick<Task, 'footprint'>) => {
      for (const [path, chance] of footprint) taken.set(path, 1 - (1 - chance) * (1 - (taken.get(path) ?? 0)));
    };
    running.forEach(take);
    while (round.length < agents && line.length > 0) {
      const choice = Math.min(line.length, rounds.length === 0 ? CHOICE.now : CHOICE.later);
      const [task] = line.splice(bestOf(line, choice, taken, crowding), 1);
      round.push(task!);
      take(task!);
    }
    rounds.push(round);
    for (const task of [...running, ...round].flatMap(({ id }) => waiting.finish(id)))
      line.splice(
        lowerBound(line.length, (at) => places.get(line[at]!)! > places.get(task)!),
        0,
        task,
      );
  }
  return { rounds, left: waiting.left() };
}

/** The position of the best among the last `choice` of the line. A likely clash counts for more than priority. */
function bestOf(line: Task[], choice: number, taken: Footprint, crowding: Map<Task, number>): number {
  let best = { at: -1, key: [Infinity] };
  for (let at = line.length - 1; at >= line.length - choice; at--) {
    const task = line[at]!;
    const risk = Math.max(overlapOf(task.footprint, taken), task.isKnown ? 0 : PLAN.likelyClash);
    const key = [task.doubt, Math.floor(risk / PLAN.likelyClash), task.urgency, risk + crowding.get(task)!];
    const differs = key.findIndex((value, place) => value !== best.key[place]);
    if (key[differs]! < best.key[differs]!) best = { at, key };
  }
  return best.at;
}

/** For each task, about its mean overlap with the others. The least crowded leaves the most room for the next pick. */
function crowdingAmong(tasks: Task[]): Map<Task, number> {
  const sums = new Map<string, number>();
  for (const { footprint } of tasks)
    for (const [path, chance] of footprint) sums.set(path, (sums.get(path) ?? 0) + chance);
  return new Map(
    tasks.map((task) => {
      let sum = 0;
      for (const [path, chance] of task.footprint) sum += chance * (sums.get(path)! - chance);
      return [task, sum / tasks.length];
    }),
  );
}

/** Counts down what each task still waits for. */
class Waiting<One extends Task> {
  private readonly counts = new Map<One, number>();
  private readonly byBlocker = new Map<string, One[]>();

  constructor(tasks: One[]) {
    for (const task of tasks.filter(({ blockers }) => blockers.length > 0)) {
      this.counts.set(task, task.blockers.length);
      for (const id of task.blockers) appendTo(this.byBlocker, id, task);
    }
  }

  /** Gives the tasks that now wait for nothing. */
  finish(id: string): One[] {
    const waiters = this.byBlocker.get(id) ?? [];
    this.byBlocker.delete(id);
    for (const task of waiters) this.counts.set(task, this.counts.get(task)! - 1);
    return waiters.filter((task) => this.counts.get(task) === 0);
  }

  left(): One[] {
    return [...this.counts].flatMap(([task, count]) => (count > 0 ? task : []));
  }
}

/** The cycles among tasks that are in no round. One that shares a member with another may show only once that is mended. */
export function cyclesAmong(left: Task[]): string[][] {
  const ids = new Set(left.map(({ id }) => id));
  const inner = left.map((task) => ({ ...task, blockers: task.blockers.filter((id) => ids.has(id)) }));
  // Without those that only wait for something outside, every way leads into a cycle.
  const waiting = new Waiting(inner);
  const free = inner.filter(({ blockers }) => blockers.length === 0);
  for (const { id } of free) for (const task of waiting.finish(id)) free.push(task);
  const stuck = new Map(waiting.left().map((task) => [task.id, task]));
  const seen = new Set<string>();
  return [...stuck.keys()].flatMap((start) => {
    const way: string[] = [];
    let id = start;
    for (; !seen.has(id); id = stuck.get(id)!.blockers.find((one) => stuck.has(one))!) {
      seen.add(id);
      way.push(id);
    }
    return way.includes(id) ? [way.slice(way.indexOf(id))] : [];
  });
}
