import { setTimeout as sleep } from 'node:timers/promises';

/** Tries again after each of the pauses, which are in seconds, unless waiting cannot mend the fault. */
export async function retry(attempt, pauses, isLasting = () => false) {
  for (const pause of pauses) {
    try {
      return attempt();
    } catch (error) {
      if (isLasting(error)) throw error;
      console.error(`note: Trying again in ${pause} s, after: ${causeOf(error)}`);
      await sleep(pause * 1000);
    }
  }
  return attempt();
}

/** In the program's own words, if it ran and had any. */
export const causeOf = (error) => (error.stderr || error.message).trim();
