// The rule files and skills of coding agents, each attached as its maker says.
import { escapeGlob, splitList } from '../../text/glob.js';
import { Fields, plainKey } from '../formats/fields.js';
import type { SourceFile } from '../formats/source-file.js';
import type { Adapter, Draft } from './adapter.js';
import { patternOf } from './areas.js';
import { importedFiles, subtree } from './contracts.js';
import { declared } from './declarations.js';
import { readDocument } from './plain.js';

/** When a rule applies: `words` is when the work is about what it describes, and `named` only when it is asked for. */
type Trigger = 'always' | 'globs' | 'words' | 'named';

interface Dialect {
  /** The first group is the directory that the globs are relative to. */
  place: RegExp;
  globsField: string;
  /** Without globs, `globs` means `words`. */
  triggerOf(fields: Fields, hasGlobs: boolean): Trigger;
  /** Whether `*.ts` matches in every directory, as it does in a `.gitignore`. */
  bareNamesAnywhere?: boolean;
}

const WINDSURF_TRIGGERS = new Map<string, Trigger>([
  ['alwayson', 'always'],
  ['modeldecision', 'words'],
  ['manual', 'named'],
]);

const KIRO_TRIGGERS = new Map<string, Trigger>([
  ['filematch', 'globs'],
  ['auto', 'words'],
  ['manual', 'named'],
]);

const DIALECTS: Dialect[] = [
  {
    place: /^(?:(.+)\/)?\.claude\/rules\/.+\.md$/,
    globsField: 'paths',
    triggerOf: (_, hasGlobs) => (hasGlobs ? 'globs' : 'always'),
  },
  {
    place: /^(?:(.+)\/)?\.cursor\/rules\/.+\.mdc$/,
    globsField: 'globs',
    triggerOf: (fields) => (fields.flag('alwaysApply') ? 'always' : 'globs'),
  },
  {
    place: /^()\.github\/instructions\/.+\.instructions\.md$/,
    globsField: 'applyTo',
    // A rule that is kept from the agent that writes code is for reviews. GitHub has had both names for that agent.
    triggerOf: (fields) =>
      fields.list('excludeAgent').some((agent) => /(?:coding|cloud)-agent$/i.test(agent)) ? 'named' : 'globs',
  },
  {
    place: /^()(?:\.clinerules|(?:\.clinerules|\.cline\/rules)\/(?!(?:workflows|hooks|skills)\/).+\.(?:md|txt))$/,
    globsField: 'paths',
    // An empty list is how a rule is switched off.
    triggerOf: (fields, hasGlobs) => (hasGlobs ? 'globs' : Array.isArray(fields.raw('paths')) ? 'named' : 'always'),
  },
  { place: /^()\.windsurfrules$/, globsField: 'globs', triggerOf: () => 'always' },
  {
    place: /^(?:(.+)\/)?\.windsurf\/rules\/.+\.md$/,
    globsField: 'globs',
    triggerOf: (fields) => WINDSURF_TRIGGERS.get(keyword(fields, 'trigger')) ?? 'globs',
    bareNamesAnywhere: true,
  },
  {
    place: /^(?:(.+)\/)?\.kiro\/steering\/.+\.md$/,
    globsField: 'fileMatchPattern',
    triggerOf: (fields) => KIRO_TRIGGERS.get(keyword(fields, 'inclusion')) ?? 'always',
    bareNamesAnywhere: true,
  },
];

const SKILL = /(?:^|\/)\.claude\/skills\/([^/]+)\/SKILL\.md$/;

export const agentRules: Adapter = (path) => {
  if (!/\.(?:claude|cursor|github|cline|windsurf|kiro)/.test(path)) return undefined;
  const skill = SKILL.exec(path)?.[1];
  if (skill) return { read: (file) => [readSkill(path, file, skill)] };
  for (const dialect of DIALECTS) {
    const place = dialect.place.exec(path);
    if (place) return { read: (file) => [read(path, file, dialect, place[1] ?? '')] };
  }
  return undefined;
};

function keyword(fields: Fields, key: string): string {
  return plainKey(fields.text(key) ?? '');
}

/** A skill is found by its words, and answers to the name of its folder. */
function readSkill(path: string, file: SourceFile, name: string): Draft {
  const document = readDocument(path, file);
  return { ...document, kind: 'skill', title: document.title ?? name, aliases: [name], notByNumber: true };
}

function read(path: string, file: SourceFile, dialect: Dialect, directory: string): Draft {
  const { fields: frontMatter, body } = file.markdown();
  const fields = frontMatter ?? new Fields({});
  const draft = declared('rule', path, fields, body);
  const globs = fields.list(dialect.globsField).flatMap(splitList);
  const rooted = globs.map((glob) => {
    const pattern = dialect.bareNamesAnywhere && !glob.includes('/') ? `**/${glob}` : patternOf(glob);
    return directory === '' ? pattern : `${escapeGlob(directory)}/${pattern}`;
  });
  const trigger = dialect.triggerOf(fields, globs.length > 0);
  const governed = trigger === 'globs' ? rooted : [];
  // Rules about code are full of words like `@pytest.fixture`, which are no missing files.
  const imports = importedFiles(path, file.text).filter(({ text }) => /\/|\.mdc?$/.test(text));
  return {
    ...draft,
    references: [...draft.references, ...imports.map((one) => ({ ...one, severity: 'warning' as const }))],
    id: undefined,
    title: draft.title ?? fields.text('description'),
    aliases: draft.id ? [draft.id] : [],
    facts: globs.length > 0 ? { ...draft.facts, globs } : draft.facts,
    // A rule with globs has said where it applies. One without is found by its description.
    unranked: trigger === 'named' || (trigger !== 'words' && globs.length > 0),
    areas: trigger === 'always' ? [subtree(directory)] : governed.map((pattern) => ['governs', pattern]),
  };
}
