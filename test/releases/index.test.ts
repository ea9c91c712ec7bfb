// The second promise, for an index, its kept export and its configuration.
import { chmodSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import {
  batch,
  compile,
  explain,
  findSymbol,
  index,
  listIssues,
  openIndex,
  pack,
  readObject,
  select,
  spend,
} from 'devcontext';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { ROOT } from '../support/command.js';
import { indexFile, outFolder, outputFromNothing, outputOf, scratch, write } from '../support/repository.js';
import { jsonFrom, viewsOf, withServer } from './build.js';
import { RELEASES } from './releases.js';
import { checkOut } from './sample.js';
import { parseLines } from './surface.js';

const urisOf = (rows) => rows.map(({ uri }) => uri).sort();
const including = (rows) => expect.arrayContaining(rows.map((row) => expect.objectContaining(row)));

describe.each(RELEASES)('the index of $name', ({ json, read, sample, contents, indexIn }) => {
  /** Each old answer's pack holds every line that the answer names, wherever files are cut today. */
  function expectOldAnswersToPack(handle) {
    for (const entry of json('whole/manifest.json').entries) {
      const answer = json(`whole/${entry.answer}`);
      const text = pack(handle, answer, 'markdown');
      const lines = answer.selected
        .filter(({ kind }) => ['implementation', 'test', 'context'].includes(kind))
        .flatMap(({ uri, lines: [first, last] = [1] }) =>
          contents.texts[uri.split('#')[0]].split('\n').slice(first - 1, last),
        );
      expect(lines).not.toEqual([]);
      expect(lines.filter((line) => !text.includes(line))).toEqual([]);
      expect(pack(handle, answer, 'xml')).toContain(entry.title);
    }
  }

  describe('alone in a read-only directory, with no checkout', () => {
    let folder, elsewhere, flags, handle, before;
    const command = (args, options) => jsonFrom(ROOT, elsewhere, [...args, ...flags], options);
    const state = () => ({
      names: readdirSync(folder),
      times: [folder, join(folder, 'index.sqlite')].map((path) => statSync(path).mtimeMs),
      bytes: readFileSync(join(folder, 'index.sqlite'), 'base64'),
    });

    beforeAll(() => {
      [folder, elsewhere] = [scratch(), scratch()];
      const file = indexIn(folder);
      chmodSync(file, 0o444);
      chmodSync(folder, 0o555);
      before = state();
      flags = ['--no-refresh', '--index', file];
      handle = openIndex({ repo: elsewhere, index: file });
    });
    // Permissions do not bind root. The directory's time also shows a file that came and went.
    afterEach(() => expect(state()).toEqual(before));
    afterAll(() => {
      chmodSync(folder, 0o755);
      handle?.close();
    });

    test.each(['1', '2'])('batch compiles every open issue, with --workers %s', (workers) => {
      const out = scratch();
      expect(command(['batch', '--out', out, '--workers', workers]).failed).toEqual([]);
      const output = outputOf(out);
      const { git, entries } = JSON.parse(output['manifest.json']);
      expect(git).toMatchObject(json('whole/manifest.json').git);
      expect(urisOf(entries)).toEqual(urisOf(contents.issues));
      expect(entries).toEqual(including(contents.issues.map(({ status, ...entry }) => entry)));
      for (const { pack, title } of entries) expect(output[pack]).toContain(title);
    });

    test('batch runs the old request lines', () => {
      const { written, failed } = command(['batch', '--requests', '-', '--out', scratch()], { input: sample.requests });
      expect(failed).toEqual([]);
      const idsOf = (rows) => rows.map(({ id }) => String(id)).sort();
      expect(idsOf(written)).toEqual(idsOf(parseLines(sample.requests)));
    });

    test('compile, explain, check and policy answer, under the old settings', () => {
      const { budget_tokens, tokenizer } = contents.settings.defaults;
      expect(command(['compile', '--issue', sample.issue]).budget).toMatchObject({
        limit_tokens: budget_tokens,
        tokenizer,
      });
      expect(command(['explain', sample.edited, '--issue', sample.issue]).standing).toBe('selected');
      expect(command(['check'], { status: 1 }).diagnostics).toEqual(including(contents.diagnostics));
      expect(command(['policy'])).toMatchObject(contents.settings);
    });

    test('mcp lists every issue and serves every text', () =>
      withServer(ROOT, elsewhere, flags, async (call) => {
        expect(JSON.parse(await call('list_issues', {})).issues).toEqual(including(contents.issues));
        for (const [id, text] of Object.entries(contents.texts)) expect(await call('read_object', { id })).toBe(text);
        expect(await call('get_context', { issue: contents.issues[0].id })).toContain(contents.issues[0].title);
      }));

    test('every edge is still followed', () => {
      for (const { source, edge, target } of contents.views.edges) {
        const { candidates } = select(handle, { uris: [source], declared_only: true, floor: 0 });
        expect(candidates.get(target)?.discovered_by, `${source} ${edge}`).toEqual(including([{ via: source, edge }]));
      }
    });

    test('words still find their file', () => {
      const { selected } = compile(handle, { intent: 'waterMelons', tokenizer: 'estimate' });
      expect(selected).toEqual(including([{ path: 'src/schedule.ts' }]));
    });

    test.runIf(sample.lookups)('its definitions, lines and labels are still looked up', () => {
      const { symbol, lines, label } = sample.lookups;
      expect(findSymbol(handle, symbol)).toMatchObject(contents.lookups.symbol);
      expect(readObject(handle, lines)).toMatchObject(contents.lookups.lines);
      expect(listIssues(handle, { label })).toMatchObject(contents.lookups.label);
    });

    test('the history still counts', () => {
      const { candidates } = select(handle, { intent: 'close the valve' });
      expect([...candidates.values()].flatMap((it) => it.discovered_by)).toEqual(including([{ selector: 'history' }]));
    });

    test('every file that was left out keeps its reason', () => {
      for (const [path, word] of Object.entries(sample.leftOut))
        expect(explain(handle, path)).toMatchObject({ standing: 'not_indexed', detail: expect.stringContaining(word) });
    });

    test('pack takes the old answers', () => expectOldAnswersToPack(handle));

    test('spend takes an old selection, with and without old costs', () => {
      const { candidates, ...rest } = contents.selection;
      const selection = () => ({ ...rest, candidates: new Map(candidates.map((it) => [it.uri, structuredClone(it)])) });
      const seed = `majordomus://issue/${sample.issue}`;
      const { source, target } = contents.views.edges.find(({ edge }) => edge === 'supersedes');

      const plain = spend(handle, selection(), [seed], 100_000, { [source]: [target] });
      expect(urisOf(plain.selected)).toEqual(urisOf(candidates).filter((uri) => uri !== target));
      expect(plain.excluded).toEqual(including([{ uri: target, reason: 'superseded' }]));

      const costs = { tokenizer: 'o200k_base', framing_tokens: 50, costOf: () => 100 };
      const options = { costs, shares: { task: 0.5 } };
      const priced = spend(handle, selection(), [{ uri: seed, kind: 'issue' }], 400, new Map(), options);
      expect(priced.selected.map(({ cost_tokens }) => cost_tokens)).toEqual([100, 100, 100]);
      expect(priced.selected).toEqual(including([{ uri: seed, required: true }]));
      expect(priced.budget).toMatchObject({ tokenizer: 'o200k_base', framing_tokens: 50, over_budget: false });
    });
  });

  test('with a checkout it is refreshed, keeps its export, and gives the bytes of a fresh run', async () => {
    const repo = write(checkOut(sample, scratch()), {
      'devcontext.yaml': read('devcontext.yaml'),
      '.devcontext/index.sqlite.issues.jsonl': read('index.sqlite.issues.jsonl'),
    });
    indexIn(join(repo, '.devcontext'));
    expect(await index({ repo })).toMatchObject({ objects: contents.counts.objects });
    const views = viewsOf(indexFile(repo), (view) => view.all());
    for (const [name, rows] of Object.entries(contents.views)) expect(views[name]).toEqual(including(rows));
    // The other tiers have default shares, which are part of the ranking and may change.
    const { governance, source } = contents.settings.shares;
    expect(jsonFrom(ROOT, repo, ['policy'])).toMatchObject({ ...contents.settings, shares: { governance, source } });

    await batch({ repo });
    expect(outputOf(outFolder(repo))).toEqual(await outputFromNothing(repo, { issues: Buffer.from(sample.export) }));
    const handle = openIndex({ repo });
    try {
      expectOldAnswersToPack(handle);
      for (const path of Object.keys(sample.leftOut)) expect(explain(handle, path).standing).toBe('not_indexed');
    } finally {
      handle.close();
    }
  });
});
