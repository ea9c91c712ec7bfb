// From an agent's event to a brief, or to nothing.
import { readFileSync } from 'node:fs';
import type { Compiler } from '../compiler/compiler.js';
import { keptExportPath } from '../indexer/export/update.js';
import { isMapping } from '../indexer/formats/fields.js';
import { importsOf } from '../lookup/contracts.js';
import { isOpen, onlyIssueNamed } from '../lookup/find.js';
import { lazy } from '../model/collections.js';
import { newCounters } from '../model/counters.js';
import { UsageError } from '../model/errors.js';
import { identityOf } from '../model/identifier.js';
import { BRIEF_TOKENS, type Request } from '../model/request.js';
import type { IndexedObject, Snapshot } from '../model/snapshot.js';
import { validateRequest } from '../query/validate.js';
import type { IndexOptions } from '../service/options.js';
import { standingIndex, withCompiler } from '../service/session.js';
import { inspectIndex, limitReaderPatience } from '../store/index-file.js';
import type { IndexView } from '../store/reader.js';
import { statIfPresent } from '../system/files.js';
import { enclosingCheckout, placeOf, realPath } from '../system/place.js';
import { namesOfCheckout } from '../system/worktree.js';
import { issuesInBranch } from '../text/branch-names.js';
import { AGENTS, agentNamed, type Hook } from './agents.js';
import { Conversation, isRepository, keepFootprints, keptFootprints } from './hook-state.js';
import { indexInTime } from './index-in-time.js';
import { type IssueName, issuesInPrompt, kindOfPrompt } from './prompt.js';

/** When compiling must have begun, in milliseconds since the process did. */
const LATEST_START = 3800;
/** On the same clock. Compiling cannot be interrupted, and takes about twice as long as starting did. */
const refreshDeadline = () => Math.min(3000, LATEST_START - 3 * performance.now());
const READER_PATIENCE_MS = 400;

const STALE = '\nThe index could not be brought up to date in time, so some lines may have moved.\n';

export interface HookEvent {
  hook: Hook;
  root: string;
  prompt: string;
  conversation: Conversation;
}

export function rootOf(repo: string | undefined, cwd = process.cwd()): string {
  return realPath(repo ?? enclosingCheckout(realPath(cwd)) ?? cwd);
}

/** Undefined for an event that is not this hook's, since some agents also run the hooks of others. */
export function eventOf(agent: string | undefined, input: string, repo: string | undefined): HookEvent | undefined {
  if (agent === undefined) throw new UsageError('It was run without --agent.');
  const name = agentNamed(agent);
  const { hook, note } = AGENTS[name];
  if (!hook) throw new UsageError(note!);
  const event = objectIn(input);
  if (!event) throw new UsageError(`Its input was ${input.trim() === '' ? 'empty' : 'not a JSON object'}.`);
  const text = (field: string) => (typeof event[field] === 'string' ? event[field] : undefined);
  const plain = (eventName = '') => eventName.replaceAll('_', '').toLowerCase();
  if (text('hook_event_name') && plain(text('hook_event_name')) !== plain(hook.list.at(-1))) return undefined;
  const prompt = text(hook.fields.prompt) ?? (hook.mayLackPrompt ? '' : undefined);
  if (prompt === undefined) throw new UsageError(`Its input has no "${hook.fields.prompt}", as that of ${name} would.`);
  const root = rootOf(repo, text(hook.fields.cwd) || undefined);
  const session = text(hook.fields.session) || text('transcript_path') || undefined;
  // By agent, since Copilot runs Claude's hook too, and drops what it prints.
  return { hook, root, prompt, conversation: new Conversation(root, session && `${name} ${session}`) };
}

export function objectIn(input: string): Record<string, unknown> | undefined {
  try {
    const value = JSON.parse(input.trim());
    return isMapping(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Undefined when there is nothing worth saying. */
export async function briefFor(event: HookEvent, given: IndexOptions): Promise<string | undefined> {
  const { root, prompt, conversation } = event;
  if (!isRepository(root)) throw new UsageError(`${root} is not in a git checkout, and has no index.`);
  limitReaderPatience(READER_PATIENCE_MS);
  const options = { ...given, repo: root };
  const clues = cluesOf(event);
  const isWanted = clues.isWork || clues.inPrompt.length + clues.inCheckout.length > 0;
  if (!isWanted && statIfPresent(placeOf(options).indexFile)) return undefined;

  const freshness = given.refresh === false ? 'current' : await indexInTime(options, isWanted ? refreshDeadline() : 0);
  // The process that failed has said why.
  if (!isWanted || freshness === 'failed') return undefined;
  const indexFile = standingIndex(options);
  if (!inspectIndex(indexFile).usable)
    throw new UsageError(freshness === 'current' ? 'There is no index.' : 'The index was still being built.');
  if (performance.now() > LATEST_START) throw new UsageError('The machine was too busy to make one in time.');
  const note = freshness === 'current' ? '' : STALE;

  return withCompiler({ repo: root, index: given.index, refresh: false }, newCounters(), (compiler) => {
    const issue = issueToBrief(compiler.view, indexFile, clues, conversation);
    if (issue === 'had' || (!issue && !clues.isWork)) return undefined;
    const { text, places, match } = compileBrief(
      compiler,
      issue ? { issue: issue.uri } : { intent: prompt },
      event,
      note,
    );
    const isWorthIt = issue
      ? conversation.claim(issue.uri)
      : (match === 'strong' || match === 'fair') && conversation.claim(places[0] ?? text);
    if (!isWorthIt) return undefined;
    conversation.remember(issue ? [...places, clues.checkout] : places);
    return text;
  });
}

type Clues = ReturnType<typeof cluesOf>;

/** What can be told without the index. */
function cluesOf({ root, prompt, conversation }: HookEvent) {
  const kind = kindOfPrompt(prompt);
  const names = namesOfCheckout(root);
  const checkout = names.join();
  const isForCheckout = kind !== 'reply' && !conversation.hasHad(checkout);
  return {
    isWork: kind === 'work',
    // In a remark, "#1" is a point of the answer before.
    inPrompt: issuesInPrompt(prompt).filter(({ name, project }) => kind !== 'remark' || project || !/^\d$/.test(name)),
    isOnlyAName: prompt.trim().split(/\s+/, MOST_WORDS_OF_A_NAME + 1).length <= MOST_WORDS_OF_A_NAME,
    checkout,
    inCheckout: (isForCheckout ? names : []).flatMap(issuesInBranch).map((name): IssueName => ({ name })),
  };
}

/** As in "Please work on issue 42". In a longer prompt, a closed or unknown issue is only mentioned. */
const MOST_WORDS_OF_A_NAME = 6;

/** `had` when the prompt names only issues that the conversation has had. */
function issueToBrief({ snapshot, inventory }: IndexView, indexFile: string, clues: Clues, conversation: Conversation) {
  const isNew = ({ uri }: IndexedObject) => !conversation.hasHad(uri);
  const isOpenAndNew = (one: IndexedObject) => isOpen(snapshot, one.id) && isNew(one);
  const named = issuesNamed(snapshot, clues.inPrompt, indexFile).filter(
    ({ id }) => isOpen(snapshot, id) || clues.isOnlyAName,
  );
  if (named.length > 0) return named.find(isOpenAndNew) ?? named.find(isNew) ?? 'had';
  const ofCheckout = issuesNamed(snapshot, clues.inCheckout, indexFile).find(isOpenAndNew);
  const formOf = (id: string) => id.toLowerCase().replace(/[\d.]+$/, '');
  const unknown = clues.inPrompt.find(({ name, project }) => !project && /\d$/.test(name));
  if (!ofCheckout && unknown && clues.isOnlyAName) {
    const forms = inventory.issues(false).map(({ uri }) => formOf(identityOf(uri)));
    if (formOf(unknown.name) === '' || forms.includes(formOf(unknown.name)))
      throw new UsageError(
        `The index has no issue ${unknown.name}. If it is in a newer export, pass that to "devcontext index --issues".`,
      );
  }
  return ofCheckout;
}

/** So many of a brief's first places are remembered. A later prompt whose best place is among them gets no brief. */
const PLACES_REMEMBERED = 10;

function compileBrief(compiler: Compiler, request: Request, { hook, root }: HookEvent, note: string) {
  const { snapshot } = compiler.view;
  const { loads, followsImports } = hook;
  const rules = [...snapshot.areas('always'), ...snapshot.areas('governs')].map(({ id }) => id);
  const loaded = new Set(rules.filter((id) => loads.test(snapshot.paths.of(id))));
  // The loop also visits what it adds.
  for (const id of followsImports ? loaded : []) for (const imported of importsOf(snapshot, id)) loaded.add(imported);
  const have = [...loaded].map((id) => snapshot.paths.of(id));
  const budget_tokens = BRIEF_TOKENS - Math.ceil(note.length / 4);
  const valid = validateRequest({ ...request, have, budget_tokens, tokenizer: 'estimate' });
  compiler.footprints = keptFootprints(root, snapshot.fingerprint);
  const kept = compiler.footprints.size;
  const { answer, pack } = compiler.compileWithPack(valid, 'brief');
  if (compiler.footprints.size > kept) keepFootprints(root, snapshot.fingerprint, compiler.footprints);
  const places = (answer.pointers ?? []).slice(0, PLACES_REMEMBERED).map(({ path, symbol }) => `${path} ${symbol}`);
  return { text: pack().toString() + note, places, match: answer.match };
}

function issuesNamed(snapshot: Snapshot, names: IssueName[], indexFile: string): IndexedObject[] {
  const exported = lazy(() => {
    const file = keptExportPath(indexFile);
    return statIfPresent(file) ? readFileSync(file, 'latin1') : '';
  });
  /** The index does not hold the issues' addresses, but the export may. */
  const isOurs = (project: string, number: string) => {
    const address = new RegExp(`"(?:html_|web_)?url":"([^"]*?)(?:/-)?/(?:issues|work_items)/${number}"`, 'g');
    const own = Array.from(exported().matchAll(address), ([, start]) => start!.toLowerCase());
    return own.length === 0 || own.some((start) => start.endsWith(`/${project.toLowerCase()}`));
  };
  return names.flatMap(({ name, project }) => {
    const [issue] = [...(project ? [`${project}#${name}`] : []), name].flatMap(
      (one) => onlyIssueNamed(snapshot, one) ?? [],
    );
    if (!issue) return [];
    const id = identityOf(issue.uri).toLowerCase();
    if (project) return /(?:^|#)\d+$/.test(id) && isOurs(project, name) ? issue : [];
    // Hyphenated words may be a slug by chance.
    return /\d/.test(name) || id === name.toLowerCase() ? issue : [];
  });
}
