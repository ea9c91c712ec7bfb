// The rooms of src/ and the rule on their imports. docs/architecture.md says what each room is for.
import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join, posix, sep } from 'node:path';
import { parseAst } from 'rolldown/parseAst';

/** A room imports only from the lines above its own. Rooms that share a line do not import each other. */
const ROOMS = [
  ['model'],
  ['text'],
  ['lookup'],
  ['query'],
  ['render'],
  ['system'],
  ['store'],
  ['workers'],
  ['indexer'],
  ['compiler'],
  ['batch'],
  ['plan'],
  ['service'],
  ['eval', 'report', 'mcp', 'agents'],
  ['cli', 'index.ts'],
];

/** The same rule inside `query/`, whose order is that of a request. */
const STAGES = [
  ['tuning.ts', 'validate.ts'],
  ['intent'],
  ['policy.ts'],
  ['search'],
  ['rank'],
  ['gather', 'footprint.ts'],
  ['spend', 'pointers.ts'],
  ['compile.ts', 'explain.ts'],
];

/** The rooms above this one only compute: they import no module of Node's, and no SQLite. */
const FIRST_WITH_EFFECTS = 'system';

/** It is given a path and a text, so nothing that it loads may reach the disk. */
const WITHOUT_DISK = 'indexer/analysis/';
const DISK = /^(?:(?:node:)?(?:fs|child_process)|better-sqlite3|fast-glob)(?:\/|$)/;

const roomOf = (file) => file.split('/')[0];
const levelOf = (room, order = ROOMS) => order.findIndex((line) => line.includes(room));

/** One sentence for each breach of the rule in the folder `source`. */
export function breachesIn(source) {
  const files = readdirSync(source, { recursive: true }).map((path) => path.replaceAll(sep, '/'));
  const modules = files.filter((file) => file.endsWith('.ts')).sort();
  const imports = new Map(modules.map((file) => [file, importsOf(file, readFileSync(join(source, file), 'utf8'))]));
  const unlisted = readdirSync(source).filter((name) => !name.startsWith('.') && levelOf(name) < 0);
  const breaches = unlisted.map((name) => `${name} is not in the list of rooms in scripts/rooms.js.`);
  for (const [file, all] of imports) {
    if (unlisted.includes(roomOf(file))) continue;
    for (const one of all) {
      const breach = breachOf(file, one) ?? (file.startsWith(WITHOUT_DISK) && diskBreachOf(one, imports));
      if (breach) breaches.push(`${file}:${one.line} ${breach}.`);
    }
  }
  return [...breaches, ...circlesIn(imports)];
}

function breachOf(file, { name, target }) {
  const room = roomOf(file);
  if (name === undefined) return 'imports a computed name, which cannot be checked';
  if (target === undefined) {
    const hasEffects = isBuiltin(name) || name.startsWith('node:') || roomOf(name) === 'better-sqlite3';
    return hasEffects && levelOf(room) < levelOf(FIRST_WITH_EFFECTS)
      ? `imports ${name}, but ${room} only computes`
      : undefined;
  }
  const other = roomOf(target);
  if (other === '..') return `imports ${name}, which is outside the rooms`;
  const isInQuery = room === 'query' && other === room;
  const [from, to] = isInQuery ? [file, target].map((path) => path.split('/')[1]) : [room, other];
  const [own, others] = [from, to].map((name) => levelOf(name, isInQuery ? STAGES : ROOMS));
  return to !== from && (others < 0 || others >= own)
    ? `imports ${target}, but ${to} does not come before ${from}`
    : undefined;
}

/** One sentence for each import that closes a circle of files. */
function circlesIn(imports) {
  const circles = [];
  const done = new Set();
  const walk = (route) => {
    const file = route.at(-1);
    for (const { target, line } of done.has(file) ? [] : (imports.get(file) ?? [])) {
      if (route.includes(target))
        circles.push(
          `${file}:${line} closes a circle: ${[...route.slice(route.indexOf(target)), target].join(' > ')}.`,
        );
      else if (target && roomOf(target) === roomOf(file)) walk([...route, target]);
    }
    done.add(file);
  };
  for (const file of imports.keys()) walk([file]);
  return circles;
}

function diskBreachOf(first, imports) {
  const seen = new Set();
  const wayToDisk = ({ name, target, isType }) => {
    if (isType || seen.has(target ?? name)) return undefined;
    seen.add(target ?? name);
    if (target === undefined) return DISK.test(name) ? name : undefined;
    // The store requires SQLite at run time, which no import shows.
    if (roomOf(target) === 'store') return target;
    const rest = imports.get(target)?.map(wayToDisk).find(Boolean);
    return rest && `${target} > ${rest}`;
  };
  const way = wayToDisk(first);
  return way && `reaches the disk through ${way}`;
}

/** Static, dynamic and type imports, and re-exports. `target` is the file that a relative name means. */
function importsOf(file, text) {
  const found = [];
  const visit = (node) => {
    if (node === null || typeof node !== 'object' || node.type === 'Literal') return;
    const specifier = node.callee?.property?.name === 'getBuiltinModule' ? node.arguments[0] : node.source;
    if (specifier) {
      const name = specifier.value;
      found.push({
        name,
        target: name?.startsWith('.') ? posix.join(posix.dirname(file), name).replace(/\.js$/, '.ts') : undefined,
        isType: node.type === 'TSImportType' || (node.importKind ?? node.exportKind) === 'type',
        line: text.slice(0, node.start).split('\n').length,
      });
    }
    Object.values(node).forEach(visit);
  };
  visit(parseAst(text, { lang: 'ts' }, file));
  return found;
}
