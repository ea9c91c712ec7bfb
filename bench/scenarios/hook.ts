import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { CLI, devcontext, interleaved, node, secondsOf } from '../measure.js';
import type { Bench } from './bench.js';

/** A prompt that names an issue, with a warm index, each in a conversation of its own. */
export function hook({ results, rounds, scratch }: Pick<Bench, 'results' | 'rounds' | 'scratch'>, real: string): void {
  // The hook keeps its state in the checkout.
  const cwd = join(scratch, 'hooked');
  execFileSync('git', ['clone', '--quiet', real, cwd], { stdio: 'ignore' });
  devcontext('index', cwd);
  const { issues } = JSON.parse(node([CLI, 'issues', '--repo', cwd, '--format', 'json']).output);
  let turn = 0;
  const runs = interleaved(rounds * 7, {
    bare: () => node(['-e', '']),
    hook() {
      const event = { prompt: `Work on ${issues[++turn % issues.length].id}`, cwd, session_id: `${turn}` };
      return node([CLI, 'hook', '--agent', 'claude'], { input: JSON.stringify(event) });
    },
  });
  const briefs = runs.hook.filter(({ output }) => output.includes('# Brief') && !output.includes('up to date in time'));
  results.add({
    scenario: 'hook',
    check: 'each prompt gets a current brief',
    measured: `${briefs.length} of ${runs.hook.length}`,
    holds: briefs.length === runs.hook.length,
  });
  results.ratio('hook', secondsOf(runs.hook), secondsOf(runs.bare), '≤', 8, "bare Node's start-up");
}
