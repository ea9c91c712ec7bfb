// What a file's imports say of where a name comes from. They are read as text, in any language.
import { directoryOf, joinPath } from '../model/paths.js';

/** A whole statement, which may list its names over several lines. */
const STATEMENT =
  /^[ \t]*(?:import|from|export(?= (?:type )?\{)|(?:pub )?use|using|alias|(?:const|let|var)(?= [^=\n]{1,200}= require\())\b(?:[^\n{(]|\{[^}]{0,4000}\}|\([^)]{0,4000}\))*/gm;

/** What an import leaves out of a file's path. */
const UNSAID = /(?:\/(?:index|__init__|mod))?\.\w+$/;

/** Of some paths that all define `name`, those that the file at `path` may import it from. Undefined if it does not import it. */
export function importedFrom(text: string, path: string, name: string, paths: string[]): string[] | undefined {
  const isBound = (statement: string) =>
    statement
      .replace(/[\w$]+ as /g, '')
      .split(/[^\w$]+/)
      .includes(name);
  const statement = text.match(STATEMENT)?.find((one) => one.includes(name) && isBound(one));
  if (!statement) return undefined;
  const specifier = specifierOf(statement);
  const agreements = paths.map((one) => agreementOf(specifier, path, one.replace(UNSAID, '')));
  const most = Math.max(...agreements);
  return paths.filter((_, at) => most > 0 && agreements[at] === most);
}

/** The module that a statement names, with slashes. Python writes `..a.b` for `../a/b`. */
function specifierOf(statement: string): string {
  const quoted = /['"]([^'"]*)['"]/.exec(statement)?.[1];
  if (quoted !== undefined) return quoted.replace(/(?:\/index)?(?:\.[cm]?[jt]sx?)?$/, '');
  const [, dots = '', dotted = ''] = /^\s*(?:pub )?\w+ +(?:static )?(\.*)([\w.:\\]*)/.exec(statement) ?? [];
  return (dots && `./${'../'.repeat(dots.length - 1)}`) + dotted.replace(/\.|::|\\/g, '/');
}

/** These stand for the project's own root. */
const OWN_ROOT = /^(?:[@~#]|\$\w+|crate|super|self)$/;

/** Zero if `specifier`, in the file at `path`, cannot lead to `module`. A folder's index passes on what is below it. */
function agreementOf(specifier: string, path: string, module: string): number {
  if (specifier.startsWith('.')) {
    const target = joinPath(directoryOf(path), specifier)?.replace(/\/$/, '');
    return module === target ? 2 : Number(target === '' || module.startsWith(`${target}/`));
  }
  const said = specifier.replace(/^@[\w-]+\//, '').split('/');
  const segments = module.split('/');
  if (!OWN_ROOT.test(said[0]!) && !segments.includes(said[0]!)) return 0;
  return said.filter((one) => segments.includes(one)).length + Number(`/${module}`.endsWith(`/${said.join('/')}`));
}
