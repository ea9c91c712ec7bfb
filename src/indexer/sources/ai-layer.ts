// The `.ai/` layer (Majordomus): which file is of which kind.
import { compileGlob } from '../../text/glob.js';
import { firstMatching } from '../../text/glob-set.js';
import { perLayout } from '../config/layout.js';
import { errorAt, ParseProblem } from '../formats/problem.js';
import type { SourceFile } from '../formats/source-file.js';
import type { Adapter, Draft } from './adapter.js';
import { agentRules } from './agent-rules.js';
import { readAiObject } from './ai-objects.js';
import { inLayerYaml } from './ai-yaml.js';
import { contracts } from './contracts.js';
import { describeAll } from './declarations.js';
import { isMarkdown, isYaml, mayBeIssueFile, readDocument } from './plain.js';

const USUAL_PLACES = Object.entries({
  'policy.yaml': 'policy',
  'scope.yaml': 'scope',
  'project/issues/*.{yaml,yml}': 'issue',
  'project/milestones/*.{yaml,yml}': 'milestone',
  'project/intents/*.{yaml,yml}': 'intent',
  'rules/**/*.md': 'rule',
  'adrs/*.md': 'adr',
  'sessions/*.md': 'session',
  'knowledge/**/*.md': 'knowledge',
  'use-cases/*.md': 'use-case',
  'applications/*.md': 'application',
  'skills/**/*.md': 'skill',
  'prompts/*.md': 'prompt',
  'profiles/*.{yaml,yml}': 'profile',
}).map(([glob, kind]) => ({ kind, matches: compileGlob(`.ai/repo/${glob}`) }));

const classFinder = perLayout(({ classes }) => firstMatching(classes, ({ glob }) => [glob]));

export const aiLayer: Adapter = (path, layout) => {
  const kind = classFinder(layout)(path)?.kind ?? usualKind(path);
  if (kind === undefined) return undefined;
  // A class of all Markdown files must not turn AGENTS.md into a mere document.
  if ((kind === 'document' || kind === 'context') && (contracts(path, layout) || agentRules(path, layout)))
    return undefined;
  return {
    issues: kind === 'issue' && mayBeIssueFile(path) ? 'any' : undefined,
    read: (file) => inLayerYaml(file, () => read(path, file, kind)),
  };
};

function usualKind(path: string): string | undefined {
  if (path === 'docs/CLAIMS.yaml') return 'claim';
  if (!path.startsWith('.ai/')) return undefined;
  return USUAL_PLACES.find(({ matches }) => matches(path))?.kind ?? (isReadme(path) ? 'document' : undefined);
}

function isReadme(path: string): boolean {
  return path.startsWith('.ai/') && path.endsWith('/README.md');
}

function read(path: string, file: SourceFile, kind: string): Draft[] {
  if (isMarkdown(path)) {
    if (kind === 'document' && !isReadme(path)) return [readDocument(path, file)];
    const { fields, body } = file.markdown();
    const actualKind = isReadme(path) && fields?.text('kind')?.toLowerCase() === 'context' ? 'context' : kind;
    return [
      fields && actualKind !== 'document' ? readAiObject(actualKind, path, fields, body) : readDocument(path, file),
    ];
  }
  // The scope file was parsed when the layout was read.
  if (!isYaml(path) || ['scope', 'file', 'test', 'implementation'].includes(kind)) {
    return [{ kind, ...(kind === 'scope' && { unranked: true, areas: [['always', '']] }) }];
  }
  const fields = file.yaml();
  if (kind === 'claim' && fields.raw('claims') !== undefined) {
    return fields.children('claims').flatMap((claim) => {
      const draft = readAiObject(kind, path, claim, '');
      if (draft.id !== undefined) return { ...draft, line: claim.line, text: describeAll(draft.id, claim) };
      file.note(errorAt(claim.line, 'missing_id', 'This claim has no "id", and was skipped.'));
      return [];
    });
  }
  if (kind !== 'policy' && Object.keys(fields.values).length === 0) throw new ParseProblem(1, 'The file is empty.');
  return [readAiObject(kind, path, fields, '')];
}
