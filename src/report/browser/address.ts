// All that the page shows is decided by its address, so a link, a reload and Back agree.
const START = {
  search: '',
  /** The key of a problem. */
  show: '',
  label: '',
  /** A path, to list the issues for which it was selected, or dropped. */
  selected: '',
  dropped: '',
  /** Likewise, those that may change it. */
  likely: '',
  /** A column, after a minus sign if it descends. */
  sort: '-problems',
  page: '1',
  issue: '',
  /** `pack`, to show the issue's pack. */
  view: '',
};

export type State = typeof START;

const KEYS = Object.keys(START) as (keyof State)[];

export const NO_FILTERS = { search: '', show: '', label: '', selected: '', dropped: '', likely: '', page: '1' };

export function currentState(): State {
  const given = new URLSearchParams(location.hash.slice(1));
  return Object.fromEntries(KEYS.map((key) => [key, given.get(key) ?? START[key]])) as State;
}

export function addressWith(change: Partial<State>): string {
  // A view is of one issue.
  const state = { ...currentState(), ...('issue' in change && { view: '' }), ...change };
  return `#${new URLSearchParams(KEYS.filter((key) => state[key] !== START[key]).map((key) => [key, state[key]]))}`;
}

/** Typing and sorting replace the address, so that Back does not step through each key. */
export function go(change: Partial<State>, how: 'pushState' | 'replaceState' = 'replaceState'): void {
  history[how](null, '', addressWith(change));
  dispatchEvent(new HashChangeEvent('hashchange'));
}
