/** A run of backticks from this length on needs a fence that is longer than XML's markup. */
const LONG_FENCE = '`'.repeat(9);

/** Unless this holds, a text's length is enough to tell what it takes to quote it in any pack format. */
export function isHardToQuote(text: Buffer): boolean {
  return text.includes(']]>') || text.includes(LONG_FENCE);
}
