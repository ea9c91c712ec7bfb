import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { extensionsByType } from '../../scripts/languages.js';
import { batch, explain, pack } from '../../src/index.js';
import { hasGeneratedHeader } from '../../src/indexer/analysis/generated.js';
import { withoutEncodedRuns } from '../../src/indexer/formats/encoded-runs.js';
import { plainKind } from '../../src/indexer/sources/plain-kind.js';
import { newCounters } from '../../src/model/counters.js';
import { show } from '../../src/service/show.js';
import linguist from '../../src/text/linguist.json' with { type: 'json' };
import { check, issue, repository, write } from '../support/repository.js';

const noise = (bytes, encoding = 'base64') =>
  createHash('shake256', { outputLength: bytes }).update('seed').digest(encoding);

async function packOf(files) {
  const { handle, compile } = await check(files);
  return pack(handle, compile({ paths: Object.keys(files) }));
}

const notebook = (source, plot = noise(600)) =>
  JSON.stringify({
    cells: [
      { cell_type: 'markdown', source: '# Tides' },
      { cell_type: 'code', source, outputs: [{ data: { 'image/png': plot, 'text/plain': ['outputWord'] } }] },
    ],
    nbformat: 4,
  });

describe('a notebook', () => {
  const json = notebook(['tide = read("a")\n', 'tide.plot()']);
  test.each([
    ['as saved', json],
    ['with a byte order mark', `\ufeff${json}`],
    ['in UTF-16', Buffer.from(`\ufeff${json}`, 'utf16le')],
    ['with CRLF', notebook('tide = read("a")\r\ntide.plot()')],
    ['with plots over max_file_bytes', notebook('tide = read("a")\ntide.plot()', noise(1 << 20))],
  ])('is its cells, %s', async (_, content) => {
    const text = await packOf({ 'tide.ipynb': content });
    expect(text).toContain('# %% Cell 1 [markdown]\n# Tides\n\n# %% Cell 2\ntide = read("a")\ntide.plot()\n');
    expect(text).not.toMatch(/outputWord|ELIDED|```ipynb/);
  });

  test('of format 3 is read, and its credentials are redacted', async () => {
    const cells = [{ cell_type: 'code', input: ['db = "redis://me:hunter22x@db/0"'] }];
    expect(await packOf({ 'old.ipynb': JSON.stringify({ worksheets: [{ cells }] }) })).toContain('me:[REDACTED');
  });

  test('that is broken is text, with a warning', async () => {
    const { objects, problems } = await check({ 'a.ipynb': `<<<<<<< HEAD\n${json}` });
    expect(Object.keys(objects)).toEqual(['implementation/a.ipynb']);
    expect(problems).toEqual(['a.ipynb:1 warning parse_error']);
  });
});

describe('encoded runs', () => {
  const elided = (text) => withoutEncodedRuns(Buffer.from(text)).toString();
  const wrapped = (before, after) => noise(480).replace(/.{64}/g, `${before}$&${after}\n`);

  test.each([
    [
      `url(data:image/png;base64,${noise(300)})\nnext`,
      'url(data:image/png;base64,[ELIDED 400 encoded characters])\nnext',
    ],
    [`é = "${noise(150, 'hex')}"`, 'é = "[ELIDED 300 encoded characters]"'],
    [`${wrapped('', '')}next`, `[ELIDED 640 encoded characters]${'\n'.repeat(10)}next`],
    [`${wrapped('  "', '" +')}next`, `  "[ELIDED 640 encoded characters]${'\n'.repeat(9)}" +\nnext`],
  ])('are elided, and lines keep their numbers (%#)', (text, expected) => expect(elided(text)).toBe(expected));

  test.each([
    '-'.repeat(300),
    '31415926'.repeat(40),
    'src/main/java8/Shop/'.repeat(20),
    `sha512-${noise(64)}`,
    `${noise(32, 'hex')}\n`.repeat(10),
    'THE_LONGEST_NAME_OF_A_CONSTANT_THAT_ANYBODY_HAS_WRITTEN_BY_HAND_1,\n'.repeat(10),
  ])('are not seen in other text (%#)', (text) => expect(elided(text)).toBe(text));

  test('do not make a file minified, and are elided in an issue too', async () => {
    const text = await packOf({
      'logo.js': `export const logo = '${noise(30_000)}';\n`,
      '.beads/issues.jsonl': JSON.stringify({ id: 'b-1', title: 'Logo', status: 'open', description: noise(300) }),
    });
    expect(text).toContain("logo = '[ELIDED 40000 encoded characters]'");
    expect(text).toContain('[ELIDED 400 encoded characters]');
  });
});

test('show finds a transformed text stale only when what it quotes has changed', async () => {
  const files = {
    'a.ipynb': notebook('one'),
    'b.css': `a { b: url(${noise(300)}) }`,
    '.env.example': 'API_KEY=abc123def',
    'c.js': 'export const key = (a, b) => a + "\0" + b;',
  };
  const repo = repository({ ...files, ...issue('A', `scope: [${Object.keys(files)}]`) });
  await batch({ repo });
  const changed = async () => (await show('A', { repo }, newCounters())).changed.sort();
  write(repo, { 'a.ipynb': notebook('one', noise(900)) });
  expect(await changed()).toEqual([]);
  write(repo, { 'a.ipynb': notebook('two'), 'b.css': 'a {}', '.env.example': 'A=1', 'c.js': '' });
  expect(await changed()).toEqual(Object.keys(files).sort());
});

test('an LFS pointer is not the file', async () => {
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${noise(32, 'hex')}\nsize 9\n`;
  const { handle, problems } = await check({ 'rain.csv': pointer, '.beads/issues.jsonl': pointer });
  expect(explain(handle, 'rain.csv').detail).toMatch(/LFS pointer/);
  expect(problems).toEqual(['.beads/issues.jsonl:1 error unreadable_file']);
});

describe('generated files', () => {
  test.each([
    '// Code generated by stubber. DO NOT EDIT.\npackage a',
    `/*\n${' * Some words of a licence.\n'.repeat(50)} */\n\n// Code generated by stubber. DO NOT EDIT.\n`,
    '# -*- coding: utf-8 -*-\n# Generated by the schema compiler.  DO NOT EDIT!\n',
    '<?php\n/** @generated */',
    '// <auto-generated>\n',
    '"""\nThis file was automatically generated.\n"""',
  ])('have a header (%#)', (text) => expect(hasGeneratedHeader(Buffer.from(text))).toBe(true));

  test.each([
    'HEADER = """\n# Code generated by this script. DO NOT EDIT.\n"""',
    '"""Lists the subgroups that are\ngenerated by one element."""',
    '# Generated by a scaffold on Monday\n',
    '// Auto-generated ids are never reused.\n',
    '// This file was auto-generated. Feel free to edit it.\n',
  ])('are not taken for written ones (%#)', (text) => expect(hasGeneratedHeader(Buffer.from(text))).toBe(false));

  test('are offered only when named', async () => {
    const code = (name) => `export function renewLease${name}(lease) {}\n`;
    const header = '// Code generated by stubber. DO NOT EDIT.\n';
    const { compile } = await check({
      '.gitattributes': 'src/marked.ts linguist-generated\ndocs/* linguist-generated\nkept.ts -linguist-generated',
      'docs/api.md': '# Renew a lease',
      'src/lease.ts': code('A'),
      'src/marked.ts': code('B'),
      'src/stubs/headed.ts': header + code('C'),
      'src/kept.ts': header + code('D'),
    });
    const paths = (request) => compile(request).selected.map(({ path }) => path);
    expect(paths({ intent: 'Renew a lease' }).sort()).toEqual(['src/kept.ts', 'src/lease.ts']);
    expect(paths({ paths: ['src'] }).sort()).toEqual(['src/kept.ts', 'src/lease.ts']);
    expect(paths({ paths: ['src/stubs'] })).toEqual(['src/stubs/headed.ts']);
    expect(paths({ intent: 'Renew a lease in src/marked.ts and docs/api.md' })).toEqual(
      expect.arrayContaining(['src/marked.ts', 'docs/api.md']),
    );
  });
});

test('source with a stray NUL is still source', async () => {
  const code = 'export const key = (a, b) => a + "\0" + b;';
  const { objects } = await check({ 'a.js': code, 'a.dat': code, 'wide.js': Buffer.from('const a = 1', 'utf16le') });
  expect(Object.keys(objects)).toEqual(['implementation/a.js']);
  expect(await packOf({ 'a.js': code })).toContain('"␀"');
});

test('a template of .env is indexed without its secret values', async () => {
  const kept = 'PORT=25\nAPI_KEY=\nDB_PASSWORD=changeme\nTOKEN_TTL=2h\nAPP_SECRET= # ask us\n';
  const secret = 'export SMTP_PASS="real Value" # mail\n# OLD_TOKEN=realValue\nSIGNING_KEY="real\nrealValue"\nLAST=1';
  const text = await packOf({ '.env.example': kept + secret });
  expect(text).toContain(`${kept}export SMTP_PASS=[REDACTED secret value] # mail\n`);
  expect(text).toContain('SIGNING_KEY=[REDACTED secret value]\n\nLAST=1');
  expect(text).not.toContain('real');
  const templates = ['.env.dist', '.env.local.sample', 'example.env'];
  const names = [...templates, '.env', '.env.local', '.env.example.bak.2', '.env.example.local', 'prod.env'];
  const { objects } = await check(Object.fromEntries(names.map((name) => [name, 'A=1'])));
  expect(Object.keys(objects)).toEqual(templates.map((name) => `file/${name}`));
});

test("languages are Linguist's", () => {
  expect(linguist, 'run scripts/languages.js').toEqual(extensionsByType());
  const kinds = {
    implementation: ['a.al', 'a.COB', 'a.odin', 'a.twig'],
    document: ['a.md', 'a.rdoc'],
    file: ['go.mod', 'a.po', 'a.1', 'a.json', 'a.eps', 'go'],
  };
  for (const [kind, paths] of Object.entries(kinds)) for (const path of paths) expect(plainKind(path), path).toBe(kind);
});

test.each([
  ['/**\n * NOTE: This class is auto generated by a client generator.\n * Do not edit the class manually.\n */', true],
  ['// THIS IS AN AUTOGENERATED FILE. DO NOT EDIT THIS FILE DIRECTLY.', true],
  ['// DO NOT EDIT. This is code generated via tool/messages.dart', true],
  ['/* File generated by mkids. Do not modify. */', true],
  ['// This is a generated starting point.', false],
  ['// Checks each file generated by the build. Do not change the order.', false],
])('the header %j is that of a generated file: %s', (header, isGenerated) => {
  expect(hasGeneratedHeader(Buffer.from(`${header}\nrun();\n`))).toBe(isGenerated);
});

test("a notebook with Python's NaN in an output is still its cells", async () => {
  const cell = String.raw`{"cell_type":"code","source":"fill(\"NaN\", NaN)","outputs":[{"data":{"y":[NaN,-Infinity]}}]}`;
  const text = JSON.stringify(await packOf({ 'plot.ipynb': `{"cells":[${cell}]}` }));
  expect(text).toContain(JSON.stringify('# %% Cell 1\nfill("NaN", NaN)').slice(1, -1));
  expect(text).not.toContain('Infinity');
});
