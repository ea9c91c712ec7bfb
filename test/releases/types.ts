// The library's types are recorded as a strict program that must go on compiling.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../support/command.js';
import { DEADLINE } from '../support/deadline.js';
import { repository } from '../support/repository.js';

/** The output that shows each type's fields. */
const OUTPUTS = {
  Answer: 'answer',
  BatchSummary: 'batch',
  Excerpt: 'library readObject',
  Explanation: 'library explain',
  IndexSummary: 'index',
  IssuePage: 'library listIssues',
  Manifest: 'manifest',
  SymbolReport: 'library findSymbol',
};

/** caller.ts, and then a line that reads each recorded field. Facts are declared as a map, so they have no line. */
export function programOf(fields) {
  const readers = Object.entries(OUTPUTS).map(([type, output]) => {
    const lines = Object.entries(fields[output])
      .filter(([path, types]) => !path.includes('facts.') && !/array|object|^null$/.test(types))
      .map(([path, types]) => {
        const access = path.replaceAll('.', '!.').replaceAll('[]', '![0]');
        return `  it.${access}! satisfies ${types.replace('null | ', '')};\n`;
      });
    return `\nexport function read${type}(it: ${type}) {\n${lines.join('')}}\n`;
  });
  return readFileSync(new URL('caller.ts', import.meta.url), 'utf8') + readers.join('');
}

/** What the compiler has against `program`, with `build` installed as devcontext. */
export function typeErrors(build, program) {
  const cwd = repository({ 'package.json': '{"type":"module"}', 'program.ts': program });
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(build, join(cwd, 'node_modules/devcontext'));
  const args = ['--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2022', 'program.ts'];
  const { status, stdout, stderr } = spawnSync(`${ROOT}node_modules/.bin/tsc`, args, {
    ...DEADLINE,
    cwd,
    encoding: 'utf8',
  });
  return status === 0 ? '' : `Exit ${status}: ${stdout}${stderr}`;
}
