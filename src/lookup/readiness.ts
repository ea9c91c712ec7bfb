// What an issue waits for, and whether it is ready, by the rules that its tracker's adapter stated.
import { appendTo } from '../model/collections.js';
import { identityOf } from '../model/identifier.js';
import { compareText } from '../model/order.js';
import type { Snapshot } from '../model/snapshot.js';
import { bareStatus, isClosed } from '../model/status.js';
import { isWorkKind, linkCode } from '../model/vocabulary.js';
import type { Wait, WaitRole } from '../model/waits.js';
import { isOpen } from './find.js';
import { linked } from './graph.js';

/** Why an issue is not ready. */
export type Obstacle =
  | { kind: 'closed' }
  | { kind: 'blocked'; by: readonly string[] }
  | { kind: 'held'; why: string }
  | { kind: 'deferred'; until: string; parent?: string };

const ON_HOLD = new Set(['blocked', 'deferred', 'onhold']);

/** Many issues may share the blockers of one parent or gate, so naming them all for each would be quadratic. */
const MOST_SHARED = 20;

interface State {
  own: string[];
  parents: number[];
  /** The issue whose own blockers hold it back: itself, an ancestor, or none. Undefined until that is worked out. */
  source?: number | null;
}

const known = new WeakMap<Snapshot, Readiness>();

function readinessOf(snapshot: Snapshot): Readiness {
  if (!known.has(snapshot)) known.set(snapshot, new Readiness(snapshot));
  return known.get(snapshot)!;
}

/** The ids that an object waits for, or else those that its parent does. No time is among them, so an answer may hold them. */
export function blockersOf(snapshot: Snapshot, id: number): string[] {
  return readinessOf(snapshot).blockers(id);
}

/** Undefined for an issue that is ready at `now`, which is in milliseconds since 1970. */
export function obstacleOf(snapshot: Snapshot, id: number, now: number): Obstacle | undefined {
  return readinessOf(snapshot).obstacle(id, now);
}

/** Reads only what a question needs, and each object once: one issue costs its ancestors, and all cost their references. */
class Readiness {
  private readonly states = new Map<number, State>();
  private readonly families = new Map<number, { unfinished: string[]; hasClosed: boolean }>();
  private readonly marks = new Map<WaitRole, Map<number, string>>();

  constructor(private readonly snapshot: Snapshot) {}

  blockers(id: number): string[] {
    const source = this.sourceOf(id);
    return source === null ? [] : this.stateOf(source).own.slice(0, source === id ? undefined : MOST_SHARED);
  }

  obstacle(id: number, now: number): Obstacle | undefined {
    if (!isOpen(this.snapshot, id)) return { kind: 'closed' };
    const by = this.blockers(id);
    if (by.length > 0) return { kind: 'blocked', by };
    const { status } = this.snapshot.object(id);
    const why = ON_HOLD.has(bareStatus(status ?? '')) ? `its status is ${status}` : this.mark('held', id);
    if (why !== undefined) return { kind: 'held', why };
    for (const one of [id, ...this.stateOf(id).parents]) {
      const until = this.mark('deferred', one);
      if (until !== undefined && Date.parse(until) > now)
        return { kind: 'deferred', until, parent: one === id ? undefined : this.nameOf(one) };
    }
    return undefined;
  }

  /** Climbs to the ancestors that are settled, and hands their sources down. It keeps its own stack: chains can be long. */
  private sourceOf(id: number): number | null {
    const reached = new Set([id]);
    const children = new Map<number, number[]>();
    const blocked: { id: number; source: number }[] = [];
    for (const one of reached) {
      const state = this.stateOf(one);
      if (typeof state.source === 'number') blocked.push({ id: one, source: state.source });
      if (state.source !== undefined) continue;
      state.source = null;
      for (const parent of state.parents.filter((parent) => this.isUnfinished(parent))) {
        appendTo(children, parent, one);
        reached.add(parent);
      }
    }
    // Of several sources the first by identifier wins, whichever issue was asked about first.
    const { uriRank } = this.snapshot.catalog;
    for (const { id: top, source } of blocked.sort((left, right) => uriRank[left.source]! - uriRank[right.source]!)) {
      const pending = [top];
      for (let one = pending.pop(); one !== undefined; one = pending.pop()) {
        for (const child of children.get(one) ?? []) {
          if (this.stateOf(child).source !== null) continue;
          this.stateOf(child).source = source;
          pending.push(child);
        }
      }
    }
    return this.stateOf(id).source ?? null;
  }

  private stateOf(id: number): State {
    let state = this.states.get(id);
    if (state) return state;
    // What is finished waits for nothing, but still names the dependencies that it left open.
    const waits = this.isUnfinished(id)
      ? this.snapshot.waits(id)
      : this.snapshot.waits(id).flatMap((wait) => ((wait.rule ?? 'done') === 'done' ? { ...wait, rule: null } : []));
    const own = [...new Set(waits.flatMap((wait) => this.unmet(wait, id)))].sort(compareText);
    const { uriRank } = this.snapshot.catalog;
    const parents = waits
      .flatMap(({ rule, target }) => (rule === 'with_parent' ? (target ?? []) : []))
      .sort((left, right) => uriRank[left]! - uriRank[right]!);
    state = { own, parents, source: own.length > 0 ? id : undefined };
    this.states.set(id, state);
    return state;
  }

  private unmet({ rule, target, text }: Wait, waiter: number): string[] {
    if (target === null) return rule === 'done' ? [text] : [];
    switch (rule) {
      case null:
        return target !== waiter && this.isUnfinished(target) ? [this.nameOf(target)] : [];
      case 'done':
        return this.isUnfinished(target) || this.snapshot.object(target).kind !== 'issue' ? [this.nameOf(target)] : [];
      case 'all_children':
        return this.familyOf(target).unfinished;
      case 'any_child':
        return this.familyOf(target).hasClosed ? [] : this.familyOf(target).unfinished;
      case 'with_parent':
        return [];
    }
  }

  private familyOf(parent: number) {
    if (!this.families.has(parent)) {
      const children = linked(this.snapshot, parent, linkCode('belongs_to', false));
      const unfinished = children.filter((id) => this.isUnfinished(id)).slice(0, MOST_SHARED);
      this.families.set(parent, {
        unfinished: unfinished.map((id) => this.nameOf(id)),
        hasClosed: children.some((id) => this.wasClosed(id)),
      });
    }
    return this.families.get(parent)!;
  }

  private isUnfinished(id: number): boolean {
    return isOpen(this.snapshot, id) || this.mark('unfinished', id) !== undefined;
  }

  /** What never was work, such as a pinned note, is neither unfinished nor closed. */
  private wasClosed(id: number): boolean {
    if (this.isUnfinished(id)) return false;
    const { kind, status } = this.snapshot.object(id);
    return isWorkKind(kind) || isClosed(status);
  }

  private mark(role: WaitRole, id: number): string | undefined {
    if (!this.marks.has(role))
      this.marks.set(role, new Map(this.snapshot.areas(role).map((area) => [area.id, area.pattern])));
    return this.marks.get(role)!.get(id);
  }

  private nameOf(id: number): string {
    return identityOf(this.snapshot.object(id).uri);
  }
}
