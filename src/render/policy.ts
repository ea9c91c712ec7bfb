import { type Settings, stopsEarly } from '../model/settings.js';
import { EDGE_WEIGHTS, RELEVANCE, type Selector, TIER_KINDS, TIERS, type Tier } from '../model/vocabulary.js';

export type PolicyInForce = ReturnType<typeof policyInForce>;

const HOLDS: Record<Tier, string> = {
  task: "the seeds, what they declare as parent or dependency, and a milestone seed's open issues",
  governance: TIER_KINDS.governance.join(', '),
  source: TIER_KINDS.source.join(', '),
  decision: TIER_KINDS.decision.join(', '),
  knowledge: TIER_KINDS.knowledge.join(', '),
  history: 'other issues and milestones, and every other kind',
};

const SELECTORS: Record<Selector, { relevance: number; reaches: string }> = {
  seed: { relevance: RELEVANCE.seed, reaches: 'what the request names' },
  relation: {
    relevance: EDGE_WEIGHTS.belongs_to.forward,
    reaches: 'the graph around the seeds, by the product of edge weights',
  },
  scope_path: { relevance: RELEVANCE.scope, reaches: "files under the request's paths and the seeds' scope" },
  diff: { relevance: RELEVANCE.changed, reaches: 'the parts that the change under --diff touches' },
  code_neighbour: {
    relevance: RELEVANCE.neighbour,
    reaches: 'inferred: the tests and users of a requested file, a part that is a seed, or a change',
  },
  contract: {
    relevance: RELEVANCE.contract,
    reaches: 'directory contracts and path-scoped rules over the files in play',
  },
  governance: {
    relevance: RELEVANCE.policy,
    reaches: `the policy and scope; what always applies (${RELEVANCE.alwaysApplies}); blocking rules on request (${RELEVANCE.blockingRule})`,
  },
  session_state: {
    relevance: RELEVANCE.sessionInScope,
    reaches: `sessions that changed a file in scope; else those of the branch (${RELEVANCE.sessionOnBranch})`,
  },
  intent_match: {
    relevance: RELEVANCE.inferred,
    reaches: "inferred: what the intent's words match, and what it mentions",
  },
  history: { relevance: RELEVANCE.inferred, reaches: 'inferred: files that git history ties to similar work' },
};

/** What is in force. A selector's `relevance` is the highest that it gives. */
export function policyInForce(settings: Settings) {
  const { defaults, shares, max_candidates, history } = settings;
  return {
    tiers: TIERS.map((tier) => ({ tier, holds: HOLDS[tier] })),
    shares,
    weights: EDGE_WEIGHTS,
    selectors: Object.entries(SELECTORS).map(([selector, about]) => ({ selector, ...about })),
    defaults,
    max_candidates,
    history,
    stop_early: stopsEarly(settings),
  };
}
