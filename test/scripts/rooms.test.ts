import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { breachesIn } from '../../scripts/rooms.js';
import { ROOT } from '../support/command.js';
import { DEADLINE } from '../support/deadline.js';
import { repository } from '../support/repository.js';

test.each([
  ['text/a.ts', "import { b } from '../query/b.js';", 'query does not come before text'],
  ['text/a.ts', "import type { B } from '../query/b.js';", 'query does not come before text'],
  ['text/a.ts', "export * from '../query/b.js';", 'query does not come before text'],
  ['text/a.ts', "type B = import('../query/b.js').B;", 'query does not come before text'],
  ['store/deep/a.ts', "const load = () => import('../../cli/b.js');", 'cli does not come before store'],
  ['store/a.ts', 'const load = (name: string) => import(name);', 'computed name'],
  ['eval/a.ts', "import '../mcp/b.js';", 'mcp does not come before eval'],
  ['mcp/a.ts', "import '../eval/b.js';", 'eval does not come before mcp'],
  ['service/a.ts', "import '../index.js';", 'index.ts does not come before service'],
  ['cli/a.ts', "import '../../bench/b.js';", 'outside the rooms'],
  ['model/a.ts', "import 'node:path';", 'model only computes'],
  ['text/a.ts', "import 'fs';", 'text only computes'],
  ['query/a.ts', "process.getBuiltinModule('node:fs');", 'query only computes'],
  ['render/a.ts', "import 'better-sqlite3';", 'render only computes'],
  ['indexer/analysis/a.ts', "import 'node:fs/promises';", 'reaches the disk'],
  ['indexer/analysis/a.ts', "import '../../store/b.js';", 'reaches the disk'],
  ['query/search/a.ts', "import type { B } from '../rank/b.js';", 'rank does not come before search'],
  ['query/tuning.ts', "import './spend/b.js';", 'spend does not come before tuning.ts'],
  ['query/attic/a.ts', "import '../tuning.js';", 'tuning.ts does not come before attic'],
  ['attic/a.ts', '', 'attic is not in the list'],
])('%s may not hold: %s', (file, text, breach) => {
  expect(breachesIn(repository({ [file]: text }))).toEqual([expect.stringContaining(breach)]);
});

test('analysis may not reach the disk through another file', () => {
  const source = repository({
    'indexer/analysis/a.ts': "// Café\nimport '../formats/b.js';",
    'indexer/formats/b.ts': "import 'node:fs';",
  });
  expect(breachesIn(source)).toEqual([
    'indexer/analysis/a.ts:2 reaches the disk through indexer/formats/b.ts > node:fs.',
  ]);
});

test('files may not import each other in a circle', () => {
  const source = repository({ 'text/a.ts': "import './b.js';", 'text/b.ts': "import type { A } from './a.js';" });
  expect(breachesIn(source)).toEqual(['text/b.ts:1 closes a circle: text/a.ts > text/b.ts > text/a.ts.']);
});

test('imports of earlier rooms pass, and comments and strings are not imports', () => {
  const source = repository({
    'model/a.ts': "// import 'node:fs';\nexport const text = \"import '../cli/a.js'\", pattern = /a/;",
    'system/a.ts': "import 'node:fs';\nimport '../model/a.js';",
    'indexer/analysis/a.ts': "import type { A } from '../../system/a.js';\nimport table from './table.json';",
    'cli/a.ts': "await import('../mcp/a.js');",
  });
  expect(breachesIn(source)).toEqual([]);
});

test('the command fails on a breach, and names its place', () => {
  const args = [`${ROOT}scripts/check-rooms.js`, repository({ 'model/a.ts': "import 'node:fs';" })];
  expect(spawnSync(process.execPath, args, { ...DEADLINE, encoding: 'utf8' })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('model/a.ts:1 imports node:fs'),
  });
});
