// Adds an entry to an agent's settings, or takes it out, and leaves the rest of the text as it is.
import { isDeepStrictEqual } from 'node:util';
import {
  applyEdits,
  createScanner,
  type Edit,
  findNodeAtLocation,
  format,
  type JSONPath,
  modify,
  type ParseError,
  parse,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import { parse as parseToml, stringify as toToml } from 'smol-toml';
import { isMapping } from '../indexer/formats/fields.js';
import { messageOf } from '../model/errors.js';

export type Settings = Record<string, unknown>;

/** Its methods throw an error that says what is wrong with the text. */
export interface SettingsFile {
  text: string;
  readonly value: Settings;
  /** The position -1 is the end of a list. */
  set(path: JSONPath, value: unknown): void;
  /** With whatever held nothing else. */
  remove(path: JSONPath): void;
}

export function settingsFile(path: string, text: string): SettingsFile {
  return path.endsWith('.toml') ? new TomlFile(text) : new JsonFile(text);
}

export function valueAt(settings: Settings, path: JSONPath): unknown {
  return path.reduce((value: unknown, key) => (value as Settings | undefined)?.[key], settings);
}

const lineEndOf = (text: string) => (text.includes('\r\n') ? '\r\n' : '\n');

/** Gemini allows comments. */
class JsonFile implements SettingsFile {
  constructor(public text: string) {}

  get value(): Settings {
    const errors: ParseError[] = [];
    const value = parse(this.text, errors, { allowEmptyContent: true }) ?? {};
    const [first] = errors;
    if (first) {
      const words = printParseErrorCode(first.error).replace(/\B[A-Z]/g, ' $&');
      throw new Error(
        `it is not valid JSON (${words.toLowerCase()}, line ${this.text.slice(0, first.offset).split('\n').length})`,
      );
    }
    if (!isMapping(value) || this.text.trim() === 'null') throw new Error('it holds no JSON object');
    return value;
  }

  set(path: JSONPath, value: unknown): void {
    const indent = /^[ \t]+(?=")/m.exec(this.text)?.[0] ?? '  ';
    const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent.length, eol: lineEndOf(this.text) };
    if (this.text.trim() === '') this.text = '{}\n';
    const [edit] = modify(this.text, path, value, {}) as [Edit];
    const isOnOneLine = /^[ \t]*[\]}]/.test(this.text.slice(edit.offset + edit.length)) && edit.content.startsWith(',');
    this.text = applyEdits(this.text, [edit]);
    // The library would format the whole of each line that it touches.
    const brackets = edit.content.startsWith(',') ? 0 : 1;
    const range = { offset: edit.offset - brackets, length: edit.content.length + 2 * brackets };
    const isInside = ({ offset, length }: Edit) =>
      offset + length >= range.offset && offset <= range.offset + range.length;
    if (!isOnOneLine) this.text = applyEdits(this.text, format(this.text, range, formattingOptions).filter(isInside));
  }

  remove(path: JSONPath): void {
    const parent = path.slice(0, -1);
    if (parent.length > 0 && Object.keys(valueAt(this.value, parent) as object).length === 1) this.remove(parent);
    else this.text = withoutNode(this.text, path);
  }
}

/** The library's own removal also takes the comments that stand before an entry. */
function withoutNode(text: string, path: JSONPath): string {
  const found = findNodeAtLocation(parseTree(text)!, path)!;
  const node = found.parent?.type === 'property' ? found.parent : found;
  const siblings = node.parent!.children!;
  const at = siblings.indexOf(node);
  const scanner = createScanner(text, true);
  // Its comma is the one after it, or for the last entry the one before.
  const commaAfter = siblings[Math.min(at, siblings.length - 2)];
  if (commaAfter) scanner.setPosition(commaAfter.offset + commaAfter.length);
  const comma = commaAfter && scanner.scan() ? [{ offset: scanner.getTokenOffset(), length: 1, content: '' }] : [];
  const space = /[ \t]*(?:\r?\n[ \t]*)?$/.exec(text.slice(Math.max(0, node.offset - 200), node.offset))![0];
  // The line end of a comment must stay, unless another follows.
  const endsLine = /^,?[ \t]*\r?\n/.test(text.slice(node.offset + node.length));
  const start = node.offset - (endsLine ? space.length : 0);
  return applyEdits(text, [...comma, { offset: start, length: node.offset + node.length - start, content: '' }]);
}

class TomlFile implements SettingsFile {
  constructor(public text: string) {}

  get value(): Settings {
    try {
      return parseToml(this.text);
    } catch (error) {
      const cause = messageOf(error).split('\n', 1)[0]!.replace('Invalid TOML document: ', '');
      throw new Error(`it is not valid TOML (${cause}, line ${(error as { line?: number }).line})`);
    }
  }

  set(path: JSONPath, value: unknown): void {
    const gap = this.text === '' ? '' : this.text.endsWith('\n') ? '\n' : '\n\n';
    const table = `${gap}[${path.join('.')}]\n${toToml(value).trimEnd()}\n`;
    this.text += table.replaceAll('\n', lineEndOf(this.text));
    this.require(() => isDeepStrictEqual({ ...(valueAt(this.value, path) as object) }, value));
  }

  /** Its table ends at the next one, or at the comments that stand before that. */
  remove(path: JSONPath): void {
    const table = String.raw`(?:^\r?\n)?^\[${path.join(String.raw`\.`)}[.\]].*\r?\n(?:(?![ \t]*[[#]|\r?\n).+(?:\r?\n|$))*`;
    this.text = this.text.replace(new RegExp(table, 'gm'), '');
    this.require(() => valueAt(this.value, path) === undefined);
  }

  /** TOML has several ways to write a table, and only the usual one can be changed as text. */
  private require(isAsMeant: () => boolean): void {
    try {
      if (isAsMeant()) return;
    } catch {
      // The edit has broken it.
    }
    throw new Error('its servers are not written as one [mcp_servers.NAME] table each');
  }
}
