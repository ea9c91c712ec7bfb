import { findSymbol, select } from 'devcontext';
import { afterEach, expect, test, vi } from 'vitest';
import { ObjectCache } from '../../src/store/object-cache.js';
import { check } from '../support/repository.js';

afterEach(() => vi.restoreAllMocks());

const rows = (count: number, row: (at: number) => string) => Array.from({ length: count }, (_, at) => row(at)).join('');

/** How often `ask` reads a field of a definition, in files of `count` of them. */
async function readsOf(count: number, ask): Promise<number> {
  const checked = await check({
    'src/beds.py': rows(count, (at) => `class Bed${at}:\n  def waterAll(self): sow_seed()\n`),
    'src/seeds.py': `def sow_seed(): pass\n${rows(count, (at) => `def sow_row${at}(): sow_seed()\n`)}`,
    'src/rota.py': `from seeds import sow_seed\n${rows(count, (at) => `def day${at}(): sow_seed()\n`)}`,
    'src/hose.py': 'def spray(bed):\n  bed.waterAll()\n',
  });
  let reads = 0;
  const get = (one, field) => {
    reads++;
    return one[field];
  };
  const watched = new Map();
  const { definitions } = ObjectCache.prototype;
  const spy = vi.spyOn(ObjectCache.prototype, 'definitions').mockImplementation(function (id) {
    if (!watched.has(id))
      watched.set(
        id,
        definitions.call(this, id).map((one) => new Proxy(one, { get })),
      );
    return watched.get(id);
  });
  ask(checked, count);
  spy.mockRestore();
  return reads;
}

test.each([
  ['the uses of a name', ({ handle }, count) => findSymbol(handle, 'sow_seed', { limit: count })],
  ['a name that lacks its start', ({ handle }) => findSymbol(handle, '…1')],
  ['the users of a file', ({ handle }) => select(handle, { uris: ['src/seeds.py#L1-L1'] })],
  ['a method that every class has', ({ handle }) => select(handle, { paths: ['src/hose.py'] })],
  [
    'the later lines of a file',
    ({ handle }, count) => select(handle, { uris: [`src/beds.py#L${count}-L${2 * count}`] }),
  ],
])('%s: four times the definitions take about four times the work', async (_, ask) => {
  const [few, many] = [await readsOf(150, ask), await readsOf(600, ask)];
  expect(few).toBeGreaterThan(0);
  expect(many / few).toBeLessThan(6);
});
