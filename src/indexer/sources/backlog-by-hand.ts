// Backlog.md tasks as people and agents write them without its command: the id is in the name, the rest in the text.
import { stemOf } from '../../model/paths.js';
import { splitList } from '../../text/glob.js';
import { proseLines } from '../../text/markdown.js';
import { DELIMITER_ROW, tableFields } from '../formats/field-table.js';

const OWN_PREFIXES = ['task', 'draft', 'm', 'decision'];

/** Up to the end of the first word with a digit: `task-12`, `task-4.2`, `task-12b`, `task-auth.3`, `task-ui-7.1`. */
const NUMBERED = /^(?:[a-z]+[-.]){1,6}[a-z]*\d[a-z\d]*(?:\.[a-z\d]+)*/i;

/** With no configured prefix any will do, if a number follows. A file that states a status needs no prefix. */
export function idInName(path: string, configuredPrefix: string | null, hasStatus: boolean): string | undefined {
  const stem = stemOf(path);
  const lower = stem.toLowerCase();
  const beforeTitle = /^(\S+) [-–—] /.exec(stem)?.[1];
  const numbered = NUMBERED.exec(stem)?.[0];
  const prefix = [configuredPrefix?.toLowerCase(), ...OWN_PREFIXES].find((one) => one && lower.startsWith(`${one}-`));
  if (prefix) {
    if (/^templates?$/.test(lower.slice(prefix.length + 1))) return undefined;
    return beforeTitle ?? numbered ?? (hasStatus ? stem.split(' ')[0] : undefined);
  }
  if (configuredPrefix === null && /^[a-z]+-\d/.test(lower)) return beforeTitle ?? numbered;
  return hasStatus ? (beforeTitle ?? numbered ?? /^\d+(?:\.\d+)*(?=$|[ _]|-\D)/.exec(stem)?.[0]) : undefined;
}

/** Bold that starts a line without a colon, as in `**Status** Done`, and a bold label further along a line. */
const BARE_LABEL = /^([-+ ]{0,4})\*\*(status|labels)\*\* +(?=[^\s:|])/i;
const LATER_LABEL = /(?<=[^\s|] {1,4})(?=\*\*[\p{L} ]{1,20}(?::\*\*|\*\*:))/u;

/** What follows a status is a date or a remark: `Done (March)`, `Done - see the notes`, `Done ✅ in May`. */
const REMARK = / [-–—(]|[,;]|\.(?: |$)| (?:on )?\d{4}-|(?<=\p{L}) ?\p{Extended_Pictographic}/u;

/** The status and labels that a body states. */
export function statedIn(body: string): { status?: string; labels: string[] } {
  const lines = proseLines(body)
    .flatMap((line) => line.replace(BARE_LABEL, '$1$2: ').split(line.includes('|') ? '\n' : LATER_LABEL))
    .map((line) => line.replace(/[*`]|__/g, '').trim());
  const status = stated(lines, '(?:current |task )?status')?.split(REMARK)[0];
  return { status: status?.trim() || undefined, labels: splitList(stated(lines, 'labels') ?? '') };
}

/** The value in `Name: value`, in a table, or under a heading `Name`. */
function stated(lines: string[], name: string): string | undefined {
  const label = new RegExp(`^[^\\p{L}\\p{N}]{0,12}${name}[_ ]{0,4}(?::(.*)|$)`, 'iu');
  for (const [at, line] of lines.entries()) {
    // A sentence may wrap just before "status: closed".
    if (/^\p{Ll}/u.test(line) && /^[^#:|]*\p{Ll}$/u.test(lines[at - 1] ?? '')) continue;
    const cells = line.split('|').map((cell) => cell.trim());
    const column = cells.findIndex((cell) => label.test(cell));
    if (column < 0) continue;
    const beside = label.exec(cells[column]!)![1]?.trim();
    if (beside) return beside;
    if (cells.length === 1) return valueUnder(lines.slice(at + 1));
    const isHeader = DELIMITER_ROW.test(lines[at + 1] ?? '');
    if (!isHeader && column === 1 && cells.length === 4) return cells[2];
    // A fourth line is enough to tell a list from one row of values.
    const table = isHeader ? lines.slice(at, at + (lines[at + 3]?.includes('|') ? 4 : 3)) : [];
    const value = tableFields(table).find((field) => label.test(field.name))?.value;
    if (value) return value;
  }
  return undefined;
}

/** The first line of a section, or the last ticked one of a list of choices. */
function valueUnder(lines: string[]): string | undefined {
  const end = lines.findIndex((line) => line.startsWith('#'));
  const items = (end < 0 ? lines : lines.slice(0, end))
    .map((line) => line.replace(/^[-+>=\s]+/, ''))
    .filter((line) => line !== '');
  const isChoice = /^\[[ x]\]/i.test(items[0] ?? '');
  return isChoice ? items.findLast((item) => /^\[x\]/i.test(item))?.slice('[x]'.length) : items[0];
}
