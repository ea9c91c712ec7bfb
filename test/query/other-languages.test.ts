import { expect, test } from 'vitest';
import { importedFrom } from '../../src/lookup/imports.js';
import { languageOf } from '../../src/query/intent/language.js';
import { check, many } from '../support/repository.js';

test.each([
  [
    'Russian',
    'Считает штрафы по книгам читателей.',
    'Это не для того, когда уже нет.',
    'Штраф за книгу не виден, когда читатель уже ушёл',
  ],
  [
    'German',
    'Berechnet Mahnungen und Fristen.',
    'Das ist nicht so, wenn die nach der.',
    'Die Mahnung fehlt, wenn die Frist nicht nach der Regel ist',
  ],
  [
    'French',
    'Calcule les retards des livres empruntés.',
    'Ce ne sont pas les mêmes dans une.',
    'Le retard du livre à emprunter ne vient pas dans une liste',
  ],
  [
    'Spanish',
    'Calcula multas de libros prestados.',
    'Para los que con una por el.',
    'La multa por prestar el libro no sale para los que piden',
  ],
  [
    'Italian',
    'Calcola multe dei libri prestati.',
    'Non che per il della con una.',
    'La multa per il libro prestato non esce con una tessera',
  ],
])(
  'a %s intent matches other forms of its words, and its stop words match nothing',
  async (_, meant, other, intent) => {
    const { compile } = await check({
      ...many(6, (at) => ({ [`src/f${at}.py`]: `def filler_${at}(): pass\n` })),
      'src/meant.py': `# ${meant}\ndef step_a(x):\n    return x\n`,
      'src/other.py': `# ${other}\ndef step_b(x):\n    return x\n`,
    });
    expect(compile({ intent }).selected.map(({ path }) => path)).toEqual(['src/meant.py']);
  },
);

test.each([
  'Crash on startup',
  'Parser dies on `del` and `con` in en_US locale files',
  'die() ignores exit code',
  'The de and la locales are not loaded when the app starts',
])('"%s" is English', (text) => expect(languageOf(text)).toBeUndefined());

test.each([
  ['web/jobs/a.ts', "import { clamp } from '../bounds.js';", 'web/bounds.ts'],
  ['web/jobs/a.ts', "import {\n  other,\n  clamp,\n} from '../../kiosk';", 'kiosk/util/bounds.ts'],
  ['web/jobs/a.js', "const { clamp } = require('../bounds');", 'web/bounds.ts'],
  ['web/jobs/a.ts', "import { clamp } from '@acme/kiosk';", 'kiosk/util/bounds.ts'],
  ['web/jobs/a.py', 'from ..bounds import clamp', 'web/bounds.ts'],
  ['web/jobs/a.py', 'from kiosk.util.bounds import (\n    clamp,\n)', 'kiosk/util/bounds.ts'],
  ['web/jobs/a.rs', 'use crate::util::bounds::clamp;', 'kiosk/util/bounds.ts'],
  [
    'web/jobs/a.ts',
    "import { clamp as old } from '../bounds';\nimport { clamp } from '@/util/bounds';",
    'kiosk/util/bounds.ts',
  ],
  ['web/jobs/a.py', 'from web.bounds import clamp', 'web/bounds.ts'],
])('in %s, %j settles which definition is meant', (path, text, meant) => {
  expect(importedFrom(text, path, 'clamp', ['kiosk/util/bounds.ts', 'web/bounds.ts', 'web/old/bounds.ts'])).toEqual([
    meant,
  ]);
});

test("a package's name is none of ours, an index comes before what is below it, and another name says nothing", () => {
  const from = (text) => importedFrom(text, 'app/a.ts', 'clamp', ['lib/index.ts', 'lib/old/utils.ts']);
  expect(from("import { clamp } from 'some-package/utils';")).toEqual([]);
  expect(from("import { clamp } from '../lib';")).toEqual(['lib/index.ts']);
  expect(from("import { clampAll } from '../lib';")).toBeUndefined();
});

test('a pack has the definition that is imported, and not its namesake', async () => {
  const { compile } = await check({
    'depot/bounds.ts': 'export function clampValue(n: number) {\n  return n;\n}\n',
    'depot/jobs/bounds.ts': 'export function clampValue(n: number) {\n  return -n;\n}\n',
    'depot/jobs/stack.ts':
      "import { clampValue } from '../bounds';\n\nexport const stack = (n: number) => clampValue(n);\n",
  });
  const { selected } = compile({ paths: ['depot/jobs/stack.ts'] });
  expect(selected.map(({ path }) => path).sort()).toEqual(['depot/bounds.ts', 'depot/jobs/stack.ts']);
});
