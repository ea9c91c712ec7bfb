// Fits optional lines into what room there is.

/** A line or a few that a pack could do without. Those with a lower `priority` are kept first. */
export interface Extra {
  priority: number;
  /** The heading of its list, which the first to be kept pays for. */
  title: string | null;
  cost: number;
  isKept: boolean;
}

/** Marks those that are kept, and gives their tokens. The result is the same for any `room` between those and this one. */
export function fit(extras: Extra[], room: number, costOfTitle: (title: string) => number): number {
  let tokens = 0;
  const titled = new Set<string | null>([null]);
  for (const extra of extras.toSorted((left, right) => left.priority - right.priority)) {
    const cost = extra.cost + (titled.has(extra.title) ? 0 : costOfTitle(extra.title!));
    if (tokens + cost > room) continue;
    tokens += cost;
    titled.add(extra.title);
    extra.isKept = true;
  }
  return tokens;
}
