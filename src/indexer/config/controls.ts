// Reads the control files: `devcontext.yaml` and the layouts' own settings, which decide how all other files are read.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { FileDiagnostic } from '../../model/answer.js';
import { codeOf, UsageError } from '../../model/errors.js';
import { DEFAULT_SETTINGS, DEFAULT_SHARES, type Settings } from '../../model/settings.js';
import type { ControlRecord } from '../../store/meta.js';
import { readBounded } from '../../system/bounded-read.js';
import { causeOf, NO_STAMP, pathInside, stampOf, statIfPresent } from '../../system/files.js';
import { realPath } from '../../system/place.js';
import { ParseProblem } from '../formats/problem.js';
import type { SourceFile } from '../formats/source-file.js';
import { settle, tickEnd } from '../scan/clock-ticks.js';
import type { FileReader } from '../scan/file-reader.js';
import { neverOpened } from '../scan/left-out.js';
import type { ReadText } from '../scan/tree-rules.js';
import { patternOf } from '../sources/areas.js';
import { aiSettingsOf } from './ai-settings.js';
import type { Layout } from './layout.js';
import type { Config } from './schema.js';
import { trackerSettingsOf } from './tracker-settings.js';

const CONFIG_PATH = 'devcontext.yaml';
const DEFAULT_MAX_FILE_BYTES = 1 << 20;

export interface Controls {
  layout: Layout;
  settings: Settings;
  records: Record<string, ControlRecord>;
  diagnostics: FileDiagnostic[];
  /** For the control files that only the listing can find. It adds to `records`. */
  readText: ReadText;
}

export async function readControls(
  root: string,
  configFile: string | undefined,
  reader: FileReader,
  remembered: Record<string, ControlRecord>,
): Promise<Controls> {
  const records: Record<string, ControlRecord> = {};
  const diagnostics: FileDiagnostic[] = [];

  /** Skips reading if the file's stamp is unchanged, and skips parsing if its hash is. */
  async function load<Value>(key: string, file: string, parse: (source: SourceFile) => Value | Promise<Value>) {
    const stats = statSync(file);
    const known = remembered[key];
    let record = known;
    if (record?.stamp !== stampOf(stats)) {
      const isSettled = (await settle(tickEnd(stats.ctimeMs))) >= tickEnd(stats.ctimeMs);
      const { bytes, hash } = stats.isFile() ? reader.readAndHold(file) : readStream(file, reader);
      const value = hash === known?.hash ? known.value : await parse(await sourceOf(bytes));
      record = { stamp: isSettled && stats.isFile() ? stampOf(stats) : NO_STAMP, hash, value };
    }
    records[key] = record;
    return record.value as Value;
  }

  /** Loads a layout's settings file, if present. An error in it becomes a diagnostic, and does not stop the run. */
  async function optional<Value>(path: string, parse: (source: SourceFile) => Value): Promise<Value | undefined> {
    try {
      const file = fileInside(root, path);
      return file === undefined ? undefined : await load(path, file, parse);
    } catch (error) {
      const problem = problemOf(error);
      const message = `${problem.message} Its settings were not used.`;
      diagnostics.push({ severity: 'error', code: 'parse_error', path, line: problem.line, message });
      return undefined;
    }
  }

  const readText: ReadText = async (path, isVital) => {
    try {
      // Git does not follow a `.gitattributes` that is a link.
      const file = isVital || statIfPresent(join(root, path))?.isFile() ? fileInside(root, path) : undefined;
      return file === undefined ? undefined : await load(path, file, (source) => source.text);
    } catch (error) {
      const problem = problemOf(error);
      if (!isVital) return undefined;
      throw new UsageError(`${path}: ${problem.message} So the files that it bars from AI tools are unknown.`);
    }
  };

  async function configuration(): Promise<Config> {
    const name = configFile ?? CONFIG_PATH;
    try {
      const named = configFile && statSync(configFile).isFile() ? realPath(configFile) : configFile;
      const file = named ?? fileInside(root, CONFIG_PATH);
      if (file === undefined) return {};
      return await load('configuration', file, async (source) =>
        (await import('./parse-config.js')).parseConfig(name, source),
      );
    } catch (error) {
      if (error instanceof ParseProblem) throw new UsageError(`${name}:${error.line}: ${error.message}`);
      throw codeOf(error) === ''
        ? error
        : new UsageError(`The configuration ${name} cannot be read: ${causeOf(error)}.`);
    }
  }

  const {
    shares,
    max_candidates,
    history,
    stop_early,
    syntax,
    max_file_bytes,
    exclude,
    include,
    sources,
    confidential_issues,
    ...defaults
  } = await configuration();
  const layout: Layout = {
    syntax: syntax ?? true,
    maxFileBytes: max_file_bytes ?? DEFAULT_MAX_FILE_BYTES,
    exclude: exclude ?? [],
    include: include ?? [],
    sources: (sources ?? []).map((source) => ({ ...source, files: source.files.map(patternOf) })),
    confidentialIssues: confidential_issues ?? false,
    ...(await trackerSettingsOf(optional)),
    ...(await aiSettingsOf(optional)),
    adrDirectory: (await optional('.adr-dir', (source) => patternOf(source.text.trim()))) ?? null,
  };
  const settings: Settings = {
    defaults: { ...DEFAULT_SETTINGS.defaults, ...defaults },
    shares: shares === 'off' ? shares : { ...DEFAULT_SHARES, ...shares },
    max_candidates: max_candidates ?? null,
    history: history ?? true,
    stop_early: stop_early ?? true,
  };
  return { layout, settings, records, diagnostics, readText };
}

/** Why a file could not be loaded. An error that is not the file's fault is thrown on. */
function problemOf(error: unknown): ParseProblem {
  if (error instanceof ParseProblem) return error;
  if (codeOf(error) === '') throw error;
  return new ParseProblem(1, `It cannot be read: ${causeOf(error)}.`);
}

/** Undefined when there is no such file. */
function fileInside(root: string, path: string): string | undefined {
  if (!statIfPresent(join(root, path))) return undefined;
  const file = realPath(join(root, path));
  const inside = pathInside(root, file);
  if (inside === null || neverOpened(inside))
    throw new ParseProblem(1, 'It is a link to a file outside the repository, or to a private one.');
  if (!statSync(file).isFile()) throw new ParseProblem(1, 'It is not a regular file.');
  return file;
}

/** `--config <(…)` names a pipe. */
function readStream(file: string, reader: FileReader): { bytes: Buffer; hash: string } {
  const bytes = readBounded(file);
  if (bytes === null) throw new UsageError(`The configuration ${file} is larger than the limit of 256 MiB.`);
  return { bytes, hash: reader.hash(bytes) };
}

async function sourceOf(bytes: Buffer): Promise<SourceFile> {
  const source = (await import('../formats/source-file.js')).SourceFile.of(bytes);
  if (!source) throw new ParseProblem(1, 'It is not text.');
  return source;
}
