import { FLAG, type Objects } from '../../model/snapshot.js';

/** Such a file is offered only when it is named, so never as a neighbour of other code. */
export function isGenerated({ catalog }: Objects, id: number): boolean {
  return (catalog.flags[id]! & FLAG.generated) !== 0;
}
