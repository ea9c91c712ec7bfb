import { execSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { readAnswer, readOutput } from '../../src/batch/read-output.js';
import { CLI, ROOT, run, runJson } from '../support/command.js';
import { DEADLINE } from '../support/deadline.js';
import { commit, git, issue, jsonLines, many, outFolder, repository, scratch, write } from '../support/repository.js';
import { shop, task } from '../support/shop.js';

const onPath = (name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name));
const chromium =
  process.env.CHROMIUM ?? ['chromium', 'chromium-browser', 'google-chrome'].flatMap(onPath).find(existsSync);
if (!chromium)
  process.stderr.write("Skipping the report's browser tests: no Chromium is on PATH, and CHROMIUM is not set.\n");

const TITLE = '</script><img src=x onerror="document.title=1"> <!-- $& totals';
const LONG_PATH = 'packages/storefront/src/checkout/calculations/totals.ts';
const ISSUES = [
  { id: 'b-1', title: TITLE, description: `See ${LONG_PATH}.`, labels: ['Bug', '<img src=x>'] },
  { id: 'b-2', title: 'Zebra café in Łódź', blockedBy: ['b-9'], labels: ['bug'] },
  { id: 'b-3', title: 'Giraffe', blockedBy: ['b-2', 'b-4'] },
  { id: 'b-4', title: 'An okapi of the past', status: 'closed' },
  { id: 'b-10', title: 'Huge', description: 'word '.repeat(1500) },
];
let repo;

const pageIn = (folder) => join(folder, 'report.html');

beforeAll(() => {
  repo = commit(scratch(), 'Start', {
    '.beads/issues.jsonl': jsonLines(...ISSUES),
    'devcontext.yaml': 'stop_early: off\nexclude: [devcontext.yaml]',
    [LONG_PATH]: 'totals',
    'large.ts': 'totals '.repeat(700),
  });
  git(repo, 'remote', 'add', 'origin', 'https://user:secret@example.com/acme/shop.git');
  run(repo, ['batch', '--budget', '900']);
  expect(run(repo, ['report'])).toMatchObject({ stdout: expect.stringMatching(/report\.html\n$/), stderr: '' });
});

test('the page is one file, in which no title is markup', () => {
  const html = readFileSync(pageIn(outFolder(repo)), 'utf8');
  expect(html.match(/<\/script>/g)).toHaveLength(2);
  expect(html).not.toMatch(/https?:|<link|<img|secret/);
});

describe.skipIf(!chromium)('in Chromium', () => {
  let browser;
  beforeAll(async () => {
    browser = await (await import('playwright-core')).chromium.launch({ executablePath: chromium });
  });
  afterAll(() => browser?.close());

  /** Any error or request on the page fails the test. */
  async function open({ onTestFinished }, { file = pageIn(outFolder(repo)), hash = '', ...options } = {}) {
    const page = await browser.newPage(options);
    const events = [];
    page.setDefaultTimeout(30_000);
    page.on('request', (request) => request.url().startsWith('file:') || events.push(request.url()));
    page.on('pageerror', (error) => events.push(error.message));
    onTestFinished(async () => {
      await page.close();
      expect(events).toEqual([]);
    });
    await page.goto(pathToFileURL(file).href + hash);
    const texts = (selector) => page.locator(selector).allTextContents();
    const shown = (id) => page.waitForSelector(`dialog[open] #heading span:text-is("${id}")`);
    const closed = () => page.waitForSelector('dialog', { state: 'hidden' });
    const show = async (id) => {
      await page.click(`#issues a:text-is("${id}")`);
      await shown(id);
    };
    return { page, texts, shown, closed, show, ids: () => texts('#issues tbody a') };
  }

  test('it names its repository and commit, and another checkout lends no name', async (context) => {
    const { texts } = await open(context);
    expect(await texts('h1')).toEqual(['acme/shop']);
    expect((await texts('#about'))[0]).toContain(`commit ${git(repo, 'rev-parse', 'HEAD').slice(0, 10)} on main`);
    const file = pageIn(scratch());
    run(commit(scratch(), 'Another'), ['report', '--out', outFolder(repo), '--file', file]);
    expect(await (await open(context, { file })).texts('h1')).toEqual(['Context packs']);
  });

  test('it counts, explains and filters by each problem, and by label', async (context) => {
    const { page, texts, ids } = await open(context);
    expect(await texts('#filters button')).toEqual([
      '4 issues in all',
      '1 issue over budget',
      '3 issues with no code',
      '3 issues with a weak match',
      '1 issue with own dangling references',
      '2 issues with inherited dangling references',
    ]);
    expect(await page.isVisible('#warnings')).toBe(false);
    await page.click('[data-sort=id]');
    expect([await ids(), (await texts('td.title div'))[0]]).toEqual([['b-1', 'b-2', 'b-3', 'b-10'], TITLE]);
    for (const [key, listed, meaning] of [
      ['over-budget', ['b-10'], 'larger than the budget'],
      ['no-code', ['b-2', 'b-3', 'b-10'], 'no source file or test'],
      ['weak-match', ['b-2', 'b-3', 'b-10'], 'match the code poorly'],
    ]) {
      await page.click(`[data-show=${key}]`);
      expect([await ids(), await page.innerText('#meaning')]).toEqual([listed, expect.stringContaining(meaning)]);
    }
    expect(await texts('#label option')).toEqual(['Any label', '<img src=x> (1)', 'Bug (2)']);
    await page.selectOption('#label', 'Bug (2)');
    expect(await ids()).toEqual(['b-2']);
    await page.click('#clear');
    expect([(await ids()).length, await page.title()]).toEqual([4, 'acme/shop · devcontext report']);
  });

  test('search ignores case, accents and a leading #, and finds paths', async (context) => {
    const { page, ids } = await open(context);
    for (const [typed, listed] of [
      ['ZEB', ['b-2']],
      ['cafe lodz', ['b-2']],
      ['Giráffe', ['b-3']],
      [' #b-10 ', ['b-10']],
      [`./${LONG_PATH}`, ['b-1']],
      ['checkout\\calculations', ['b-1']],
      ['large.ts', ['b-1']],
      ['checkout', []],
    ]) {
      await page.fill('#search', typed);
      expect([typed, await ids()]).toEqual([typed, listed]);
    }
  });

  test('an issue has an address, Back closes it, and search, filter and sort survive', async (context) => {
    const { page, ids, show, shown, closed } = await open(context);
    await page.fill('#search', 'b- R');
    await page.click('[data-show=no-code]');
    await page.click('[data-sort=title]');
    const view = async () => [
      await ids(),
      await page.inputValue('#search'),
      await page.getAttribute('[aria-pressed=true]', 'data-show'),
      await page.textContent('[aria-sort=ascending]'),
    ];
    const expected = [['b-3', 'b-2'], 'b- R', 'no-code', 'Title'];
    await show('b-2');
    const { hash } = new URL(page.url());
    await page.goBack();
    await closed();
    expect(await view()).toEqual(expected);
    await page.reload();
    expect(await view()).toEqual(expected);
    await page.goForward();
    await shown('b-2');

    const copied = await open(context, { hash });
    await copied.shown('b-2');
    await copied.page.click('#close');
    await copied.closed();
    expect([await copied.ids(), copied.page.url().includes('issue=')]).toEqual([expected[0], false]);
  });

  test('an address that makes no sense still shows the list', async (context) => {
    const { page, ids, shown } = await open(context, { hash: '#sort=constructor&page=99&show=%&issue=<b>' });
    await shown('<b>');
    expect([(await ids()).length, await page.innerText('#details')]).toEqual([4, 'This report has no such issue.']);
  });

  test('the link and the command lead to the pack, wherever the page is written', async (context) => {
    const home = scratch();
    const out = join(home, "site/the packs #1 100% it's");
    cpSync(outFolder(repo), out, { recursive: true });
    write(home, { 'deep/er/still/.keep': '' });
    symlinkSync(join(home, 'deep/er/still'), join(home, 'link'));
    const pack = run(repo, ['show', 'b-1']).stdout;
    const follow = async (file) => {
      const { page, shown } = await open(context, { file, hash: '#issue=b-1' });
      await shown('b-1');
      await page.click('text=Open the pack');
      const address = await page.locator('text=The raw file').evaluate((link) => link.href);
      expect(readFileSync(fileURLToPath(address), 'utf8')).toBe(pack);
      await page.click('text=Back to the issue');
      return page;
    };
    for (const file of [out, join(home, 'link'), join(home, 'site/pages')].map(pageIn)) {
      run(repo, ['report', '--out', out, '--file', file]);
      await follow(file);
    }
    const page = await follow(pageIn(out));
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await page.click('.command button');
    await page.waitForSelector('text=Copied');
    const command = await page.evaluate(() => navigator.clipboard.readText());
    const script = `devcontext() { "${process.execPath}" "${CLI}" "$@"; }; ${command}`;
    expect(execSync(script, { ...DEADLINE, cwd: repo, encoding: 'utf8' })).toBe(pack);
    renameSync(join(home, 'site'), join(home, 'moved'));
    const moved = await (await follow(join(home, 'moved/pages/report.html'))).innerText('.command code');
    expect(execSync(script.replace(command, moved), { ...DEADLINE, cwd: repo, encoding: 'utf8' })).toBe(pack);
    expect(await (await follow(pageIn(outFolder(repo)))).innerText('.command code')).toBe('devcontext show b-1');
  });

  test('the title does not cover the heading that was skipped to', async (context) => {
    const { page, shown } = await open(context, { hash: '#issue=b-1', viewport: { width: 390, height: 220 } });
    await shown('b-1');
    await page.click('text=Skip to what');
    const [title, heading] = await Promise.all(['dialog .top', ':focus'].map((one) => page.locator(one).boundingBox()));
    expect(Math.ceil(heading.y)).toBeGreaterThanOrEqual(Math.floor(title.y + title.height));
  });

  test('a label of the address that no issue has is shown as the filter', async (context) => {
    const { texts, ids } = await open(context, { hash: '#label=gone' });
    expect([await texts('#label :checked'), await ids()]).toEqual([['gone (0)'], []]);
  });

  test('a file leads to the issues that got it, or had no room for it', async (context) => {
    const { page, texts, ids } = await open(context, { hash: '#search=zebra' });
    expect(await texts('#files li')).toEqual([`${LONG_PATH} 1 issue`, 'large.ts 1 issue']);
    await page.click('#selected button');
    expect([await ids(), await page.innerText('#scope')]).toEqual([['b-1'], `Issues whose pack holds ${LONG_PATH}`]);
    await page.click('#dropped button');
    expect([await ids(), await page.innerText('#scope')]).toEqual([
      ['b-1'],
      'Issues whose pack had no room for large.ts',
    ]);
  });

  test.for([390, 1024])('at %i pixels, titles, paths and reasons have room', async (width, context) => {
    const { page, show } = await open(context, { viewport: { width, height: 800 } });
    const narrowest = (selector) =>
      page.locator(selector).evaluateAll((cells) => cells.map((cell) => cell.clientWidth).sort((a, b) => a - b)[0]);
    const overflow = (selector) => page.locator(selector).evaluate((box) => box.scrollWidth - box.clientWidth);
    await page.click('#files summary');
    expect(await narrowest('td.title')).toBeGreaterThan(300);
    expect(await overflow('html')).toBe(0);
    await show('b-1');
    expect(await narrowest('td.what, td.why')).toBeGreaterThan(300);
    expect(await overflow('dialog')).toBe(0);
  });

  test('own and inherited dangling references are told apart, and related issues have titles', async (context) => {
    const { page, texts, ids, show, shown } = await open(context, { hash: '#show=inherited' });
    expect([await ids(), await texts('#issues .badge:has-text("dangling")')]).toEqual([
      ['b-3', 'b-1'],
      ['1 inherited dangling', '1 inherited dangling'],
    ]);
    await show('b-3');
    expect(await texts('#issue-own li, #issue-inherited li')).toEqual(['b-9 is declared by b-2 Zebra café in Łódź ']);
    expect(await texts('#issue-blockers li')).toEqual(['b-2 Zebra café in Łódź ']);
    expect(await page.innerText('#issue-got')).toContain('b-4 An okapi of the past');
    await page.click('#issue-blockers a');
    await shown('b-2');
    expect(await texts('#issue-own li')).toEqual([expect.stringMatching(/^b-9 .* in blockedBy/)]);
    expect(await texts('#issue-inherited li')).toEqual([]);
  });

  test('an issue that is in no pack has its title from the index, and the page does without one', async (context) => {
    const closed = { id: 'c-2', title: 'Long ago', status: 'closed', description: 'word '.repeat(3000) };
    const own = repository({
      '.beads/issues.jsonl': jsonLines({ id: 'c-1', title: 'Now', blockedBy: ['c-2'] }, closed),
    });
    run(own, ['batch', '--budget', '500']);
    const missed = async () => {
      expect(run(own, ['report'])).toMatchObject({ status: 0, stderr: '' });
      const { texts, shown } = await open(context, { file: pageIn(outFolder(own)), hash: '#issue=c-1' });
      await shown('c-1');
      return texts('#issue-missed td.what');
    };
    expect(await missed()).toEqual(['c-2 Long ago ']);
    write(own, { '.devcontext/index.sqlite': 'damaged' });
    expect(await missed()).toEqual(['c-2 ']);
  });

  test('missing shards are a warning on the page and on standard error', async (context) => {
    const out = scratch();
    for (const shard of ['1/4', '3/4']) run(repo, ['batch', '--out', out, '--shard', shard]);
    expect(run(repo, ['report', '--out', out]).stderr).toMatch(/^warning: .* holds 2 of 4 shards/);
    const { page } = await open(context, { file: pageIn(out) });
    expect(await page.innerText('#warnings')).toMatch(/incomplete\s+The output folder holds 2 of 4 shards/);
    const present = readOutput(out).entries.map(({ id }) => id);
    const missing = ['b-1', 'b-10', 'b-2', 'b-3'].filter((id) => !present.includes(id));
    expect(await page.innerText('#warnings')).toMatch(
      new RegExp(`Shards 2, 4 are missing.*${missing.join(', ')}$`, 's'),
    );
  });

  test('so is a failed request, and a pack that was not renewed', async (context) => {
    const broken = repository({ ...issue('I1', 'title: One'), ...issue('I2', 'title: Two') });
    const requests = join(
      write(scratch(), { 'all.jsonl': jsonLines({ id: 'good', issue: 'I1' }, { id: 'typo', issue: 'I77' }) }),
      'all.jsonl',
    );
    run(broken, ['batch', '--requests', requests, '--out', 'asked']);
    expect(run(broken, ['report', '--out', 'asked']).stderr).toMatch(/^warning: The batch failed on typo: .*I77/);
    const asked = await open(context, { file: pageIn(join(broken, 'asked')) });
    expect(await asked.page.innerText('#warnings')).toMatch(/had 1 failure\s+typo: .*I77/);

    run(broken, ['batch']);
    run(write(broken, issue('I2', 'title: [')), ['batch']);
    expect(run(broken, ['report']).stderr).toContain('warning: The last batch could not renew I2');
    const { page } = await open(context, { file: pageIn(outFolder(broken)) });
    expect(await page.innerText('#warnings')).toContain('could not renew I2');
    expect(await page.innerText('#issues tr:has-text("not renewed") a')).toBe('I2');
  });

  test('all that an issue did not get is listed', async (context) => {
    const crowded = repository({
      ...issue('I1', 'title: One\nscope: [src]'),
      ...many(45, (at) => ({ [`src/f${at}.ts`]: `export const v${at} = ${'1 + '.repeat(60)}1;` })),
    });
    run(crowded, ['batch', '--budget', '1200']);
    run(crowded, ['report']);
    const folder = outFolder(crowded);
    const missed = readAnswer(folder, readOutput(folder).entries[0]).excluded.map(({ path }) => path);
    expect(missed.length).toBeGreaterThan(30);
    const { page, texts, show } = await open(context, { file: pageIn(folder) });
    await show('I1');
    expect((await texts('#issue-missed td.what .path')).sort()).toEqual(missed.sort());
    await page.click('text=Skip to what it did not get');
    expect(await texts(':focus')).toEqual([`What it did not get (${missed.length})`]);
  });

  test('an issue opens and closes by keyboard, with what it got, what it did not, and why', async (context) => {
    const { page, texts, closed } = await open(context);
    await page.keyboard.type('/totals');
    for (const key of ['ArrowDown', 'Enter']) await page.keyboard.press(key);
    expect(await page.locator('dialog[open]').innerText()).toMatch(
      /What it got.*totals\.ts\s+Its path has.*What it did not get.*large\.ts.*does not fit/s,
    );
    await page.keyboard.press('Escape');
    await closed();
    expect([await texts(':focus'), new URL(page.url()).hash]).toEqual([['b-1'], '#search=totals']);
  });

  test('a title can be selected without opening its issue', async (context) => {
    const { page } = await open(context);
    await page.dblclick('#issues >> text=Giraffe', { position: { x: 10, y: 10 } });
    expect(await page.evaluate(() => [String(getSelection()), location.hash])).toEqual(['Giraffe', '']);
  });

  describe('of a backlog', () => {
    let file;
    let backlog;
    beforeAll(() => {
      const body = 'Café: `cart_total` in src/cart.py drops a zero. <img src=x> [a](javascript:1)\n';
      backlog = shop({ ...task(4, 'Show the cents', 'priority: high', body), ...task(5, 'Make it better') });
      run(backlog, ['batch', '--without-label', 'not now']);
      ({ file } = runJson(backlog, ['report', '--agents', '2']));
    });

    test('it opens with the plan, the findings and the shared files, and names its filters', async (context) => {
      const { page, texts, ids } = await open(context, { file, viewport: { width: 390, height: 800 } });
      expect(await texts('#plan > div a')).toEqual(['SHOP-4', 'SHOP-3']);
      expect(await page.innerText('#findings')).toMatch(/vague\s*SHOP-5/);
      expect(await page.innerText('#about')).toContain("chosen by --without-label 'not now'");
      expect(await page.locator('html').evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
      expect(await texts('#shared li:first-child :is(button, a)')).toEqual(['src/cart.py', 'SHOP-4', 'SHOP-2']);
      await page.click('#shared button');
      expect([(await ids()).sort(), (await texts('#filters button'))[0]]).toEqual([
        ['SHOP-2', 'SHOP-4'],
        '2 issues in all',
      ]);
    });

    test('the keyboard leads from the plan to a pack that is rendered and inert, and back', async (context) => {
      const { page, texts, shown, closed } = await open(context, { file, viewport: { width: 390, height: 800 } });
      for (const key of ['Tab', 'Enter']) await page.keyboard.press(key);
      await shown('SHOP-4');
      expect(await page.innerText('#issue-where')).toMatch(/src\/cart\.py.*tests\/test_cart\.py/s);
      for (const key of ['Tab', 'Enter']) await page.keyboard.press(key);
      expect(await page.innerText('.rendered')).toContain(
        'Café: `cart_total` in src/cart.py drops a zero. <img src=x>',
      );
      expect(await texts('.rendered h3')).toEqual(expect.arrayContaining(['Task', 'Where to look', 'Code']));
      expect(await page.locator('.rendered :is(a, img, script)').count()).toBe(0);
      expect(await page.locator('dialog').evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
      await page.keyboard.press('Escape');
      await closed();
      expect(await texts('#plan :focus')).toEqual(['SHOP-4']);
    });

    test.for(['brief', 'xml'])(
      'a pack as %s is rendered too, from the page or from a file that is chosen',
      async (pack, context) => {
        const out = scratch();
        run(backlog, ['batch', '--pack', pack, '--out', out]);
        run(backlog, ['report', '--out', out]);
        const hash = '#issue=shop-4&view=pack';
        expect(await (await open(context, { file: pageIn(out), hash })).page.innerText('.rendered')).toContain(
          'def cart_total',
        );
        writeFileSync(pageIn(out), readFileSync(pageIn(out), 'utf8').replace(/<template.*/g, ''));
        const { page } = await open(context, { file: pageIn(out), hash });
        await page.setInputFiles('.rendered input', join(out, await page.innerText('.rendered code')));
        await page.waitForSelector('.rendered pre:has-text("def cart_total")');
      },
    );

    test('it says when a later batch has changed its folder, until it is written again', async (context) => {
      const out = scratch();
      const says = async (...command) => {
        run(backlog, [...command, '--out', out]);
        return (await open(context, { file: pageIn(out) })).page.isVisible('#outdated');
      };
      run(backlog, ['batch', '--out', out]);
      expect([
        await says('report'),
        await says('batch'),
        await says('batch', '--only', '2'),
        await says('report'),
      ]).toEqual([false, false, true, false]);
    });
  });

  test('it follows the colour scheme', async (context) => {
    const backgroundIn = async (colorScheme) =>
      (await open(context, { colorScheme })).page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    expect([await backgroundIn('light'), await backgroundIn('dark')]).toEqual([
      'rgb(255, 255, 255)',
      'rgb(18, 22, 28)',
    ]);
  });

  test.for(['whole', 'sharded'])('it opens the %s folder of the first release', async (name, context) => {
    const out = scratch();
    cpSync(join(ROOT, 'test/releases/d6e7c2c', name), out, { recursive: true });
    const { file, warnings } = runJson(out, ['report', '--out', out]);
    const { page, texts, ids, show } = await open(context, { file, hash: '#show=dangling' });
    expect([warnings, await ids()]).toEqual([[], ['BED-3']]);
    await page.click('[data-show=inherited]');
    await show('BED-2');
    expect(await texts('#issue-inherited li')).toEqual([expect.stringMatching(/^BED-99 .*BED-3/)]);
    expect(await texts('#issue-blockers li')).toEqual(['BED-3 Read the sensor ']);
    await page.click('text=Open the pack');
    expect(await page.innerText('.rendered')).toContain('BED-2');
    expect(await page.innerText('#plan')).toContain('needs the index');
  });

  test('at 10,000 issues one page of rows is in the document, and paging keeps the focus', async (context) => {
    const out = scratch();
    cpSync(outFolder(repo), out, { recursive: true });
    const manifest = readOutput(out);
    const entries = Array.from({ length: 10_000 }, (_, at) => ({ ...manifest.entries[0], id: `n${at}`, title: 'T' }));
    writeFileSync(join(out, 'manifest.json'), JSON.stringify({ ...manifest, entries }));
    run(repo, ['report', '--out', out]);
    const { page, texts, ids } = await open(context, { file: pageIn(out), hash: '#page=99' });
    expect(await ids()).toHaveLength(100);
    await page.focus('#next');
    for (const key of ['Enter', 'Enter']) await page.keyboard.press(key);
    expect([await texts('#count'), await texts(':focus')]).toEqual([['9,901 to 10,000 of 10,000'], ['Next']]);
    await page.fill('#search', 'n9999');
    expect(await ids()).toEqual(['n9999']);
  });
});
