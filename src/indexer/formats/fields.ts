import { lowerBound } from '../../model/order.js';
import { splitList } from '../../text/glob.js';
import { lineCounter } from './lines.js';

/** One value of a field, and the line on which it stands. */
export interface Item {
  text: string;
  line: number;
}

const NONE = /^(?:-|n\/a|~|null|)$/i;

export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isTrue(value: unknown): boolean {
  return /^(?:true|yes|on|1)$/i.test(String(value));
}

/**
 * A mapping from YAML or JSON. Keys match in any letter case and spelling: `blockedBy` is `blocked_by`.
 *
 * Line numbers come from searching the text, because js-yaml's values carry no positions. The `yaml` package has them,
 * but every reference needs its line, so it would parse most files: on the 688 front matters of Backlog.md (6286bf97)
 * it took 775 ms of CPU, against 178 ms for js-yaml.
 */
export class Fields {
  private readonly byKey = new Map<string, string>();
  private keyOffsets: Map<string, number> | undefined;
  private lineBreaks: number[] | undefined;

  /** `source` is the text that the values were parsed from, which starts at `line`. Without it, all are on that line. */
  constructor(
    readonly values: Record<string, unknown>,
    readonly line = 1,
    private readonly source = '',
  ) {
    for (const key of Object.keys(values)) this.byKey.set(plainKey(key), key);
  }

  raw(key: string): unknown {
    const typed = this.byKey.get(plainKey(key));
    return typed === undefined ? undefined : this.values[typed];
  }

  /** A single value. Empty, `-` and `n/a` are none. */
  text(key: string): string | undefined {
    const value = this.raw(key);
    return scalarOf(Array.isArray(value) && value.length === 1 ? value[0] : value);
  }

  flag(key: string): boolean {
    return isTrue(this.text(key));
  }

  /** A list, one value, or a comma-separated string. Of a mapping in a list, its `id`, `path` or `name` counts. */
  list(key: string): string[] {
    const value = this.raw(key);
    const items = Array.isArray(value) ? value.flat() : typeof value === 'string' ? splitList(value) : [value];
    return items.flatMap((item) => {
      if (!isMapping(item)) return scalarOf(item) ?? [];
      const inner = new Fields(item);
      return inner.text('id') ?? inner.text('path') ?? inner.text('name') ?? [];
    });
  }

  items(key: string, texts = this.list(key)): Item[] {
    if (texts.length === 0) return [];
    const { source } = this;
    const lineAt = lineCounter(source);
    let offset = this.offsetOf(key);
    let isLost = false;
    return texts.map((text) => {
      const found = isLost ? -1 : source.indexOf(text, offset);
      if (found < 0) isLost = true;
      else offset = found;
      return { text, line: this.line + lineAt(offset) - 1 };
    });
  }

  lineOf(key: string): number {
    this.lineBreaks ??= Array.from(this.source.matchAll(/\n/g), ({ index }) => index);
    const { lineBreaks } = this;
    const offset = this.offsetOf(key);
    return this.line + lowerBound(lineBreaks.length, (at) => lineBreaks[at]! < offset);
  }

  child(key: string): Fields | undefined {
    const value = this.raw(key);
    return isMapping(value) ? new Fields(value, this.lineOf(key)) : undefined;
  }

  /** The mappings in a list. */
  children(key: string): Fields[] {
    const value = this.raw(key);
    return Array.isArray(value) ? listedFields(value, this.lineOf(key), this.source.slice(this.offsetOf(key))) : [];
  }

  /** Where the key stands in the text. If it stands there several times, the least indented one counts. */
  private offsetOf(key: string): number {
    if (!this.keyOffsets) {
      const found = [...this.source.matchAll(/^([ \t-]{0,40})["']?(\w[\w -]{0,60})["']?:/gm)];
      found.sort((left, right) => right[1]!.length - left[1]!.length);
      this.keyOffsets = new Map(found.map((match) => [plainKey(match[2]!), match.index]));
    }
    return this.keyOffsets.get(plainKey(key)) ?? 0;
  }
}

/** The mappings of a list, each with its own lines when the list is written with dashes. */
export function listedFields(list: unknown[], line: number, text = ''): Fields[] {
  const dashes = [...text.matchAll(/^[ \t]{0,40}-\s/gm)];
  const starts = dashes.filter((dash) => dash[0].length === dashes[0]![0].length).map((dash) => dash.index);
  const lineAt = lineCounter(text);
  return list.flatMap((item, at) => {
    if (!isMapping(item)) return [];
    if (starts.length < list.length) return new Fields(item, line);
    return new Fields(item, line + lineAt(starts[at]!) - 1, text.slice(starts[at], starts[at + 1]));
  });
}

export function plainKey(key: string): string {
  return /[^a-z]/.test(key) ? key.toLowerCase().replace(/[\s_-]/g, '') : key;
}

function scalarOf(value: unknown): string | undefined {
  if (typeof value === 'object' || value === undefined) return undefined;
  const text = String(value).trim();
  return NONE.test(text) ? undefined : text;
}
