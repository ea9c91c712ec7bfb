import type { Asked, Snapshot } from './snapshot.js';

const MOST_REMEMBERED = 8192;

/**
 * Remembers what `make` gives for each key, for as long as the snapshot lives. What it gives must not be changed.
 * The questions that it took are noted again at each use, or only the first request's trace would have them.
 */
export function remembered<Owner extends Snapshot, Key, Value>(
  make: (snapshot: Owner, key: Key) => Value,
): (snapshot: Owner, key: Key) => Value {
  const bySnapshot = new WeakMap<Snapshot, Map<Key, { value: Value; asked: Asked[] }>>();
  return (snapshot, key) => {
    const known = bySnapshot.get(snapshot) ?? bySnapshot.set(snapshot, new Map()).get(snapshot)!;
    let made = known.get(key);
    if (made) for (const question of made.asked) snapshot.asked.push(question);
    else {
      const first = snapshot.asked.length;
      made = { value: make(snapshot, key), asked: snapshot.asked.slice(first) };
      if (known.size === MOST_REMEMBERED) known.clear();
      known.set(key, made);
    }
    return made.value;
  };
}
