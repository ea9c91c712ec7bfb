// Places what an intent names among the indexed objects.
import { directoryOf } from '../../model/paths.js';
import type { Snapshot } from '../../model/snapshot.js';
import { type Files, filesOf, type IndexedFile, isAbsolute, isInstalled, segmentsOf } from './files.js';
import type { Location } from './locations.js';
import { filesOfModule, filesOfModuleFile } from './modules.js';
import { cleanPath, FILE_EXTENSION, UNSPACED } from './places.js';
import type { Intent } from './read.js';
import { ZONES, type Zone } from './zones.js';

export interface Mention {
  /** The spelling that names it most surely. */
  text: string;
  /** 1 ÷ the number of files that it fits equally well. */
  share: number;
  /** Whether it was named only as a module or an import. */
  isModule: boolean;
  /** The most prominent zone that names it. */
  zone: Zone;
  /** The lines pointed at, those of frames too. */
  lines: number[];
  /** Innermost first. `depth` counts only the frames of its trace that are in this repository. */
  frames: { line: number | null; symbol: string | null; depth: number }[];
}

/** Whether the title names that one file. */
export function isSubject(mention: Mention | undefined): boolean {
  return mention?.zone === 'title' && mention.share === 1 && !mention.isModule;
}

/** A name that more files share, like `index.ts`, points at none of them. */
const MOST_NAMESAKES = 8;

const LINK = /^\w+:\/\//;
const PRODUCT = /^(?:[A-Z][A-Za-z\d]*|node|next|nuxt|vue|react|three|d3|day|moment|express|chart)\.js$/;
const HAS_UNSPACED = new RegExp(`[${UNSPACED}]`);

export function locate(snapshot: Snapshot, intent: Intent): { mentions: Map<number, Mention>; unplaced: Location[] } {
  const files = filesOf(snapshot);
  const mentions = new Map<number, Mention>();
  const unplaced = new Map<string, Location>();
  const spaced: string[] = [];
  let depth = 0;
  let lastFrame = -1;
  for (const location of intent.locations) {
    const { text, line, symbol, frame, zone } = location;
    if (frame !== null) {
      if (frame <= lastFrame) depth = 0;
      lastFrame = frame;
    }
    const asFile = filesAt(files, location);
    const isModule = asFile.length === 0 && location.isModule;
    const found = isModule ? filesOfModule(files, location) : asFile;
    if (found.length === 0 && !unplaced.has(location.path) && isMissing(snapshot, location))
      unplaced.set(location.path, location);
    if (found.length === 0 || found.length > MOST_NAMESAKES) continue;
    if (text.includes(' ')) spaced.push(text);
    const { uriRank } = snapshot.catalog;
    for (const { id } of found.toSorted((left, right) => uriRank[left.id]! - uriRank[right.id]!)) {
      const mention = record(mentions, id, { text, share: 1 / found.length, isModule, zone });
      if (line !== null && !mention.lines.includes(line)) mention.lines.push(line);
      if (frame !== null) mention.frames.push({ line, symbol, depth });
    }
    if (frame !== null) depth++;
  }
  for (const { frames } of mentions.values()) frames.sort((left, right) => left.depth - right.depth);

  for (const text of intent.ids) {
    const matches = snapshot.namesMatching({ name: text, literal: true });
    const zone = intent.title.includes(text) ? 'title' : 'prose';
    if (matches.length === 1) record(mentions, matches[0]!.id, { text, share: 1, isModule: false, zone });
  }
  // The words of a path with spaces are also read one by one.
  const isFragment = ({ text }: Location) => spaced.some((whole) => whole.includes(text));
  return { mentions, unplaced: [...unplaced.values()].filter((one) => !isFragment(one)) };
}

function record(mentions: Map<number, Mention>, id: number, next: Omit<Mention, 'lines' | 'frames'>): Mention {
  const known = mentions.get(id) ?? { ...next, lines: [], frames: [] };
  mentions.set(id, known);
  if (known.isModule === next.isModule ? next.share > known.share : known.isModule) known.text = next.text;
  known.share = Math.max(known.share, next.share);
  known.isModule &&= next.isModule;
  if (ZONES.indexOf(next.zone) < ZONES.indexOf(known.zone)) known.zone = next.zone;
  return known;
}

function filesAt(files: Files, { text, path, frame, isModule }: Location): IndexedFile[] {
  // What reads as a module may be a file of a rare kind, such as `schema.prisma` or `bin/deploy`.
  if (isModule) {
    if (text.includes('/') ? /^[.@]/.test(text) : !text.includes('.')) return [];
    return FILE_EXTENSION.test(text) && !HAS_UNSPACED.test(text) ? [] : files.meantBy(cleanPath(text));
  }
  // A link gives the path from its repository's root, after a branch whose name may hold slashes.
  if (frame === null && LINK.test(text)) {
    const segments = segmentsOf(path);
    return files.best(segments, (file, agreed) =>
      agreed === file.segments.length ? agreed > 1 || segments.length === 1 : agreed === segments.length && agreed > 2,
    );
  }
  let found = files.meantBy(path);
  // Where words and names run together, the path may start at any letter.
  for (let start = 1; found.length === 0 && start <= 40 && HAS_UNSPACED.test(path.charAt(start - 1)); start++)
    found = files.meantBy(path.slice(start));
  return found.length > 0 || frame !== null ? found : filesOfModuleFile(files, path);
}

/** Whether a reader would expect it in this repository. */
function isMissing(snapshot: Snapshot, { text, path, frame, isModule, zone }: Location): boolean {
  if (isModule || LINK.test(text) || isAbsolute(path) || isInstalled(path) || /\s|^\.\.\//.test(path)) return false;
  const [top] = directoryOf(path.replace(/^\.\//, '')).split('/') as [string];
  if (top !== '' && snapshot.paths.under([top]).get(top)!.length > 0) return true;
  // Code and logs are full of their author's own files.
  if (frame !== null || zone === 'code' || !FILE_EXTENSION.test(path)) return false;
  return top === '' ? !PRODUCT.test(path) && /^[\p{L}\d_][^.]/u.test(path) : !top.includes('.', 1);
}
