import type { Discovery } from '../model/answer.js';
import { compareText } from '../model/order.js';

/** Keeps one discovery, the strongest, for each distinct selector, edge and `via`. */
export function addDiscovery(discoveries: Discovery[], added: Discovery): void {
  const at = discoveries.findIndex(
    ({ selector, edge, via }) => via === added.via && selector === added.selector && edge === added.edge,
  );
  if (at < 0) discoveries.push(added);
  else if (byStrength(added, discoveries[at]!) < 0) discoveries[at] = added;
}

/** A total order, strongest first. */
export function byStrength(left: Discovery, right: Discovery): number {
  return (
    right.weight - left.weight ||
    right.confidence - left.confidence ||
    left.depth - right.depth ||
    compareText(left.selector, right.selector) ||
    compareText(left.via ?? '', right.via ?? '') ||
    compareText(left.edge ?? '', right.edge ?? '') ||
    compareText(left.reason, right.reason)
  );
}
