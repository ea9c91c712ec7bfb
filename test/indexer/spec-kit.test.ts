import { expect, test } from 'vitest';
import { check } from '../support/repository.js';

test("Spec Kit's constitution governs the project that holds it", async () => {
  const [root, nested] = ['.specify/memory/constitution.md', 'app/.specify/memory/constitution.md'];
  const { compile } = await check({
    [root]: '# Principles\n\nTests come first.\n',
    [nested]: '# Principles\n\nScreens work offline.\n',
    'app/main.py': 'print(1)\n',
    'tool.py': 'print(2)\n',
  });
  const governing = (path) =>
    compile({ paths: [path] }).selected.flatMap((one) => (one.kind === 'context' ? one.path : []));
  expect(governing('tool.py')).toEqual([root]);
  expect(governing('app/main.py').sort()).toEqual([root, nested]);
});
