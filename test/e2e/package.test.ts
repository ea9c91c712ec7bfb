// What the package promises on paper: its schemas, its README and its exports.
import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Ajv from 'ajv';
import * as library from 'devcontext';
import yaml from 'js-yaml';
import { describe, expect, test } from 'vitest';
import { configJsonSchema } from '../../src/indexer/config/schema.js';
import { validateRequest } from '../../src/query/validate.js';
import { CLI, ROOT } from '../support/command.js';
import { DEADLINE } from '../support/deadline.js';
import { check, commit, outputFromNothing, repository, scratch, synthetic } from '../support/repository.js';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const schemaOf = (name) => JSON.parse(read(`schemas/${name}.schema.json`));
const blocksIn = (path, language) =>
  Array.from(read(path).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\`$`, 'gms')), (block) => block[1]);

/** Stricter than the published schema: a field that it does not describe is an error too. */
function errorsAgainst(name, value) {
  const closed = JSON.parse(JSON.stringify(schemaOf(name)), (_, node) =>
    node?.type === 'object' && node.properties ? { ...node, additionalProperties: false } : node,
  );
  const validate = new Ajv({ allowUnionTypes: true }).compile(closed);
  return validate(value) ? [] : validate.errors;
}

test('the library exports little', () => {
  expect(Object.keys(library).sort()).toEqual([
    'UsageError',
    'batch',
    'compile',
    'explain',
    'findSymbol',
    'index',
    'listIssues',
    'openIndex',
    'pack',
    'plan',
    'readObject',
    'select',
    'spend',
  ]);
});

describe('the schemas', () => {
  test('describe real answers and manifests', async () => {
    const requests = [
      { id: 'a', issue: 'I0' },
      { id: 'b', issue: 'I2', tokenizer: 'o200k_base' },
      { id: 'c', paths: ['.', 'nowhere'], budget_tokens: 9 },
      { id: 'd', intent: 'x' },
    ];
    const { 'manifest.json': manifest, ...answers } = await outputFromNothing(await synthetic(400, 10), {
      requests,
      pack: 'none',
    });
    expect(Object.values(answers).map((answer) => errorsAgainst('answer', JSON.parse(answer)))).toEqual([
      [],
      [],
      [],
      [],
    ]);
    expect(errorsAgainst('manifest', JSON.parse(manifest))).toEqual([]);
    expect(errorsAgainst('answer', JSON.parse(manifest))).not.toEqual([]);
  });

  test('accept the request lines that the program accepts', () => {
    const values = ['', 'x', 'o200k_base', 0, 0.5, 2, -1, true, null, [], ['x'], [1]];
    for (const field of [...Object.keys(schemaOf('request').properties).slice(1), 'other']) {
      const isAccepted = (value) => {
        try {
          return Boolean(validateRequest({ [field]: value }));
        } catch {
          return false;
        }
      };
      expect(
        values.map((value) => errorsAgainst('request', { id: 'a', [field]: value }).length === 0),
        field,
      ).toEqual(values.map(isAccepted));
    }
  });

  test("hold the configuration's own definition, and the documented example passes both", async () => {
    await expect(`${JSON.stringify(configJsonSchema(), null, 2)}\n`).toMatchFileSnapshot(
      '../../schemas/config.schema.json',
    );
    const [example] = blocksIn('docs/reference/configuration.md', 'yaml');
    expect(errorsAgainst('config', yaml.load(example))).toEqual([]);
    expect((await check({ 'devcontext.yaml': example })).compile({}).budget.limit_tokens).toBe(32000);
  });
});

describe('the manual', () => {
  /** A copy of the example, where `devcontext` is the built command and `gh` gives one issue. */
  function sandbox() {
    const bin = repository({
      devcontext: `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"`,
      npx: '#!/bin/sh\nexec "$@"',
      // Installing and testing are what .ci/run does for real.
      npm: '#!/bin/sh',
      gh: `#!/bin/sh\necho '[{"number":42,"title":"Cart total"}]'`,
    });
    for (const name of readdirSync(bin)) chmodSync(join(bin, name), 0o755);
    const cwd = scratch();
    for (const to of ['.', 'examples/shop'])
      cpSync(join(ROOT, 'examples/shop'), join(cwd, to), {
        recursive: true,
        filter: (path) => !path.includes('.devcontext'),
      });
    return { ...DEADLINE, cwd, env: { ...process.env, PATH: `${bin}:${process.env.PATH}` }, encoding: 'utf8' };
  }

  test.each([
    ['README.md', 3],
    ['docs/guide.md', 5],
  ])('the commands of %s run', (page, count) => {
    const options = sandbox();
    commit(options.cwd, 'Start', page === 'README.md' ? {} : { examples: null });
    const runs = blocksIn(page, 'sh').map((script) => spawnSync('bash', ['-eo', 'pipefail', '-c', script], options));
    expect(runs.map(({ status, stderr }) => status && stderr)).toEqual(Array(count).fill(0));
  });

  test("the README's samples are what their commands print", async () => {
    const options = sandbox();
    const renewed = read('README.md').replace(
      /^((`{3,})console\n\$ (.*?)\n).*?^\2$/gms,
      (_, start, fence, command) => `${start}${spawnSync('bash', ['-c', command], options).stdout}${fence}`,
    );
    expect(renewed).toMatch(/# Brief.*Start now/s);
    await expect(renewed).toMatchFileSnapshot('../../README.md');
  });

  test('the library example runs', () => {
    const options = sandbox();
    mkdirSync(join(options.cwd, 'node_modules'));
    symlinkSync(ROOT, join(options.cwd, 'node_modules/devcontext'));
    const [program] = blocksIn('docs/reference/agents.md', 'js');
    expect(spawnSync(process.execPath, ['--input-type=module', '-e', program], options).stdout).toMatch(
      /def cart_total.*SHOP-3/s,
    );
  });

  test('every link leads to a file and a heading, and the README lists every page', () => {
    const pages = readdirSync(join(ROOT, 'docs'), { recursive: true }).flatMap((name) =>
      name.endsWith('.md') ? `docs/${name}` : [],
    );
    const linksIn = (page) =>
      Array.from(read(page).matchAll(/\]\(([^)#:]+)[)#]/g), (link) => join(dirname(page), link[1]));
    expect(
      ['README.md', 'CONTRIBUTING.md', ...pages].flatMap(linksIn).filter((path) => !existsSync(join(ROOT, path))),
    ).toEqual([]);
    const headingsIn = (page) =>
      read(page)
        .match(/(?<=^#+ ).*/gm)
        .map((text) =>
          text
            .toLowerCase()
            .replace(/[^\w -]/g, '')
            .replaceAll(' ', '-'),
        );
    for (const page of ['README.md', 'CONTRIBUTING.md', ...pages]) {
      for (const [, path, anchor] of read(page).matchAll(/\]\(([^)#:]*)#([^)]+)\)/g))
        expect(headingsIn(path ? join(dirname(page), path) : page), page).toContain(anchor);
    }
    expect(linksIn('README.md')).toEqual(expect.arrayContaining(pages));
  });
});
