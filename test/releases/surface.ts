// All that a build offers, found by using it. The same code records a release and examines today's build.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { load } from 'js-yaml';
import { indexFile, outFolder, scratch, write } from '../support/repository.js';
import { jsonFrom, runBuild, viewsOf, withServer } from './build.js';
import { fieldsOf } from './fields.js';
import { checkOut } from './sample.js';

/** Whether one answer has these is up to the ranking. So only `answer`, which is made of many, is held to them. */
const BY_RANKING = /\.lines|\.facts\.|\.symbols|(?:deduplicated|likely_tests|precedents)\[/;

const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));
const mapValues = (object, change) => Object.fromEntries(Object.entries(object).map(([key, it]) => [key, change(it)]));
export const parseLines = (text) =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

export async function surfaceOf(build, sample) {
  const repo = checkOut(sample, scratch());
  const library = await import(/* @vite-ignore */ pathToFileURL(join(build, 'dist/index.js')).href);
  const outputs = { ...commandOutputs(build, repo, sample), ...libraryOutputs(library, repo, sample) };
  const tools = await withServer(build, repo, [], async (call, tools, dataOf) => {
    const { issue, edited } = sample;
    outputs['mcp list_issues'] = [JSON.parse(await call('list_issues', { limit: 3 }))];
    outputs['mcp get_context'] = [JSON.parse(await call('get_context', { issue, format: 'json' }))];
    outputs['mcp explain'] = [JSON.parse(await call('explain', { issue, id: edited }))];
    if (sample.lookups) Object.assign(outputs, await lookupOutputs(build, library, repo, sample, dataOf));
    return Object.fromEntries(tools.map((tool) => [tool.name, toolOf(tool)]));
  });
  const config = readJson(build, 'schemas/config.schema.json').properties;
  const { bin, exports } = readJson(build, 'package.json');
  const surface = {
    package: { bin: Object.keys(bin), exports: Object.keys(exports), schemas: readdirSync(join(build, 'schemas')) },
    commands: commandsOf(build),
    exports: mapValues(library, (value) => typeof value),
    tools,
    views: viewsOf(indexFile(repo), (view) => view.columns().map(({ name }) => name)),
    configuration: { keys: Object.keys(config), sources: Object.keys(config.sources.items.properties) },
    request: inputsOf(readJson(build, 'schemas/request.schema.json')),
    action: actionOf(build),
  };
  const fields = mapValues(outputs, fieldsOf);
  for (const name of ['compile', 'stream', 'mcp get_context', 'compile --diff'])
    if (fields[name])
      fields[name] = Object.fromEntries(Object.entries(fields[name]).filter(([path]) => !BY_RANKING.test(path)));
  return { surface, fields };
}

/** What `old` has and `now` lacks. Whatever `now` adds is welcome. */
export function lostFrom(old, now, path = '') {
  if (now === undefined) return [path];
  if (Array.isArray(old)) return old.filter((item) => !now.includes(item)).map((item) => `${path} ${item}`);
  if (typeof old !== 'object') return old === now ? [] : [`${path} is no longer ${old}`];
  return Object.keys(old).flatMap((key) => lostFrom(old[key], now[key], `${path} ${key}`.trim()));
}

function commandsOf(build) {
  const helpOf = (...command) => runBuild(build, build, [...command, '--help']).stdout;
  const help = helpOf();
  const names = /^Commands:\n(.*?)\n\n/ms.exec(help)[1].match(/(?<=^ {2})(?!help)[a-z-]+/gm);
  return { devcontext: usageOf(help), ...Object.fromEntries(names.map((name) => [name, usageOf(helpOf(name))])) };
}

function usageOf(help) {
  const flags = {};
  for (const [, spelling, about] of help.matchAll(/^ {2}(-.*?)(?: {2}|$)(.*(?:\n {3,}.*)*)/gm)) {
    const choices = /\(choices:\s+((?:"[^"]+",?\s*)+)/.exec(about)?.[1].match(/[\w-]+/g);
    for (const name of spelling.match(/(?<!\S)-[\w-]+/g))
      flags[name] = choices ?? (/[<[]/.test(spelling) ? ['a value'] : ['no value']);
  }
  const positions = /^Usage: .*\[options\](.*)/.exec(help)[1].match(/\S+/g) ?? [];
  return { arguments: positions.map((_, at) => at + 1), flags };
}

function inputsOf({ properties, required = [] }) {
  return {
    fields: mapValues(properties, ({ type, anyOf, enum: choices }) =>
      [choices ?? type ?? anyOf.map((option) => option.type)].flat(),
    ),
    optional: Object.keys(properties).filter((name) => !required.includes(name)),
  };
}

function toolOf({ inputSchema, outputSchema }) {
  return { ...inputsOf(inputSchema), outputs: Object.keys(outputSchema.properties) };
}

/** A workflow that leaves an input out relies on its default. */
function actionOf(build) {
  const { inputs, outputs } = load(readFileSync(join(build, 'action.yml'), 'utf8'));
  return {
    defaults: mapValues(inputs, (input) => input.default),
    optional: Object.keys(inputs).filter((name) => !inputs[name].required),
    outputs: Object.keys(outputs),
  };
}

function commandOutputs(build, repo, { issue, edited, requests, export: issues }) {
  const json = (args, options) => jsonFrom(build, repo, args, options);
  const out = outFolder(repo);
  const outputs = { index: [json(['index', '--issues', '-'], { input: issues })], batch: [json(['batch', '--all'])] };
  outputs.manifest = [readJson(out, 'manifest.json')];
  outputs.answer = outputs.manifest[0].entries.map(({ answer }) => readJson(out, answer));
  outputs.compile = [json(['compile', '--issue', issue])];
  outputs.explain = [json(['explain', edited, '--issue', issue])];
  outputs.check = [json(['check'], { status: 1 })];
  outputs.policy = [json(['policy'])];
  outputs.report = [json(['report'])];
  outputs.eval = [json(['eval', '--tokenizer', 'estimate'])];
  write(repo, { [edited]: 'Edited.\n' });
  outputs.show = [json(['show', issue])];

  // These requests replace the issues and one of them fails, so that every list of the summary has a row.
  const input = `${requests}{"id":"bad","issue":"NONE-404"}\n`;
  outputs.batch.push(json(['batch', '--requests', '-'], { input, status: 1 }));
  outputs.manifest.push(readJson(out, 'manifest.json'));
  outputs.answer.push(...outputs.manifest[1].entries.map(({ answer }) => readJson(out, answer)));

  const streamed = runBuild(build, repo, ['batch', '--out', '-', '--format', 'json', '--stats']);
  const [summary, stats] = parseLines(streamed.stderr.match(/^\{.*/gm).join('\n'));

  // A filter that matches nothing is warned of, and an issue that can no longer be read keeps its output.
  outputs.batch.push(json(['batch', '--ready', '--without-label', 'nothing-alike']));
  const { path } = outputs.compile[0].selected.find(({ uri }) => uri.endsWith(`/${issue}`));
  const text = readFileSync(join(repo, path));
  json(['batch']);
  write(repo, { [path]: '\0' });
  outputs.batch.push(json(['batch'], { status: 1 }));
  outputs.manifest.push(readJson(out, 'manifest.json'));
  write(repo, { [path]: text });
  json(['index']);
  return { ...outputs, stream: parseLines(streamed.stdout), 'stream summary': [summary], stats: [stats] };
}

function libraryOutputs({ openIndex, select, explain }, repo, { issue, edited, commits }) {
  const handle = openIndex({ repo });
  try {
    const selections = [{ issue, have: [edited] }, { issue }, { milestone: 'm-1' }, { issue: 'NONE-404' }].map((it) =>
      select(handle, it),
    );
    const tight = { issue, budget_tokens: 1500, tokenizer: 'estimate' };
    return {
      'library select': selections.map((it) => ({ ...it, candidates: [...it.candidates.values()] })),
      'library explain': Object.keys(commits[0].files).map((path) => explain(handle, path, tight)),
    };
  } finally {
    handle.close();
  }
}

/** Each lookup by the command, the library and the server, asked so that every optional field is in some reply. */
async function lookupOutputs(build, library, repo, { issue, lookups: { symbol, misspelt, lines } }, dataOf) {
  const json = (...args) => jsonFrom(build, repo, args);
  const names = [symbol, misspelt];
  const filters = [{ limit: 4 }, { label: 'nothing-alike' }, { status: 'nothing-alike' }];
  const flagsOf = (filter) => Object.entries(filter).flatMap(([name, value]) => [`--${name}`, String(value)]);
  const each = (tool, inputs) => Promise.all(inputs.map((input) => dataOf(tool, input)));
  const handle = library.openIndex({ repo });
  try {
    return {
      symbol: names.map((name) => json('symbol', name, '--limit', '2')),
      read: [json('read', lines)],
      issues: filters.map((filter) => json('issues', ...flagsOf(filter))),
      'compile --diff': [json('compile', '--diff', 'HEAD~2')],
      'library findSymbol': names.map((name) => library.findSymbol(handle, name, { limit: 2 })),
      'library readObject': [library.readObject(handle, lines)],
      'library listIssues': filters.map((filter) => library.listIssues(handle, filter)),
      'mcp find_symbol data': await each(
        'find_symbol',
        names.map((name) => ({ name, limit: 2 })),
      ),
      'mcp read_object data': await each('read_object', [{ id: lines }, { id: lines.split(':')[0], max_tokens: 500 }]),
      'mcp list_issues data': await each('list_issues', filters),
      'mcp get_context data': await each('get_context', [{ issue }]),
    };
  } finally {
    handle.close();
  }
}
