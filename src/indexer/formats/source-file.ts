import { decode, type Guess, isPlainUtf8, normalised } from './decode.js';
import { Fields, isMapping, listedFields } from './fields.js';
import { type Markdown, readMarkdown } from './front-matter.js';
import { readJsonLines, readJsonValues } from './json.js';
import { type Note, ParseProblem } from './problem.js';
import { mayHoldCredentials, type Redaction, redact } from './redact.js';
import { readYaml } from './yaml.js';

/**
 * One file's content, as every adapter sees it: decoded, with plain line ends and without credentials. Each way of
 * parsing it is done once, however many paths lead to it.
 */
export class SourceFile {
  /** What was noticed since the last `takeNotes`. */
  private notes: Note[] = [];
  private readonly parses = new Map<string, { value?: unknown; problem?: unknown; notes: Note[] }>();

  private constructor(
    /** The text in UTF-8. */
    readonly bytes: Buffer,
    private decoded: string | null,
    /** The text before redaction, which could break the quoting of JSON. Values are redacted after parsing instead. */
    private readonly unredacted: string | null,
    readonly redactions: Redaction[],
    readonly guess: Guess | null,
  ) {}

  /** Null for a binary file. */
  static of(bytes: Buffer, isText = false): SourceFile | null {
    const latin1 = bytes.toString('latin1');
    if (isPlainUtf8(bytes, latin1) && !mayHoldCredentials(latin1)) return new SourceFile(bytes, null, null, [], null);
    const decoded = decode(bytes, isText);
    if (!decoded) return null;
    const redactions: Redaction[] = [];
    const unredacted = normalised(decoded.text);
    const text = redact(unredacted, redactions);
    return new SourceFile(Buffer.from(text), text, unredacted, redactions, decoded.guess);
  }

  /** The same file after a further redaction. */
  redactedBy(rule: (text: string, found: Redaction[]) => string): SourceFile {
    const redactions = [...this.redactions];
    const text = rule(this.text, redactions);
    if (text === this.text) return this;
    return new SourceFile(Buffer.from(text), text, text, redactions, this.guess);
  }

  get text(): string {
    this.decoded ??= this.bytes.toString();
    return this.decoded;
  }

  markdown(): Markdown {
    return this.once('markdown', (notes) => this.parsed(notes, readMarkdown));
  }

  /** The mappings of a YAML file: one, a list of them, or one for each document. */
  yamlRecords(): Fields[] {
    return this.once('yaml', (notes) => {
      const documents = this.parsed(notes, (text, noted) => readYaml(text, 1, noted));
      return documents.flatMap((document) => {
        if (isMapping(document)) return new Fields(document, 1, documents.length > 1 ? '' : this.text);
        if (Array.isArray(document) && document.every(isMapping)) return listedFields(document, 1, this.text);
        throw new ParseProblem(1, 'The YAML is not a mapping of "key: value" lines.');
      });
    });
  }

  /** The fields of a YAML file that holds one mapping. An empty file has no fields. */
  yaml(): Fields {
    const [first, second] = this.yamlRecords();
    if (second) throw new ParseProblem(second.line, 'The file holds several YAML mappings where one is expected.');
    return first ?? new Fields({});
  }

  /** The records of JSON Lines, or of the same records saved as an array or over several lines. */
  jsonRecords(): Fields[] {
    return this.once('json', (notes) => {
      const text = this.unredacted ?? this.text;
      if (!/^\s*(?:\[|\{[ \t]*\n)/.test(text)) return readJsonLines(text, notes);
      try {
        return readJsonValues(text).flatMap(({ value, line }) => listedFields([value].flat(), line));
      } catch (problem) {
        if (!/^\{.*\}$/m.test(text)) throw problem;
        return readJsonLines(text, notes);
      }
    });
  }

  note(note: Note): void {
    this.notes.push(note);
  }

  takeNotes(): Note[] {
    const notes = [...new Set(this.notes)];
    this.notes = [];
    return notes;
  }

  /** The brackets of `[REDACTED …]` can break valid YAML. Then the original is parsed, and its values are redacted later. */
  private parsed<Value>(notes: Note[], parse: (text: string, notes: Note[]) => Value): Value {
    try {
      return parse(this.text, notes);
    } catch (problem) {
      if (this.redactions.length === 0) throw problem;
      notes.length = 0;
      try {
        return parse(this.unredacted!, notes);
      } catch {
        // The second message could quote a part of the credential.
        throw problem;
      }
    }
  }

  private once<Value>(way: string, parse: (notes: Note[]) => Value): Value {
    let result = this.parses.get(way);
    if (!result) {
      result = { notes: [] };
      try {
        result.value = parse(result.notes);
      } catch (problem) {
        result = { problem, notes: [] };
      }
      this.parses.set(way, result);
    }
    this.notes = this.notes.concat(result.notes);
    if (result.problem) throw result.problem;
    return result.value as Value;
  }
}
