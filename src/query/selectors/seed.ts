import { RELEVANCE, TIER_RANK } from '../../model/vocabulary.js';
import { declaredBy, type Gathering } from '../gathering.js';

export function selectSeeds(gathering: Gathering): void {
  for (const { id } of gathering.task.seeds) {
    gathering.offer(id, declaredBy('seed', RELEVANCE.seed, 'The request names it.'), TIER_RANK.task).isWhole = true;
  }
}
