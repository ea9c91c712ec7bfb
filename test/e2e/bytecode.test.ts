import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { DEADLINE } from '../support/deadline.js';
import { repository, scratch } from '../support/repository.js';

test('damaged bytecode is passed over', () => {
  const home = scratch();
  for (const name of ['dist', 'schema.sql', 'package.json']) cpSync(name, join(home, name), { recursive: true });
  symlinkSync(resolve('node_modules'), join(home, 'node_modules'));
  const chunks = join(home, 'dist/chunks');
  const caches = readdirSync(chunks).filter((name) => name.endsWith('.cache'));
  expect(caches).not.toEqual([]);
  for (const name of caches) {
    const bytes = readFileSync(join(chunks, name));
    writeFileSync(join(chunks, name), bytes.fill(0, bytes.length >> 1, bytes.length - 100));
  }
  const repo = repository({ 'cart.py': 'def cart_total(): pass\n' });
  const args = [join(home, 'dist/bin/devcontext.js'), 'compile', '--repo', repo, '--intent', 'cart total'];
  const { status, stdout } = spawnSync(process.execPath, args, { ...DEADLINE, encoding: 'utf8' });
  expect([status, stdout]).toEqual([0, expect.stringContaining('cart.py')]);
});
