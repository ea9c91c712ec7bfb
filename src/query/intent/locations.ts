// The places in code that a report names: frames of its traces, paths and modules.
import { type Frame, frameOn } from './frames.js';
import { cleanPath, type Place, placesOn } from './places.js';
import type { Passage, Zone } from './zones.js';

export interface Location extends Place {
  /** The distance from the innermost frame of its trace. A trace's frames are listed together, from 0 up. */
  frame: number | null;
  zone: Zone;
}

type ZonedFrame = Frame & Pick<Location, 'zone'>;

const TRACE_START =
  /^(?:Traceback \(|Caused by|goroutine \d|stack backtrace|Thread |#0 |_{3,} \S|[\w.]*(?:Error|Exception)\b)/;

/** IPython marks the line that ran with an arrow, a few lines below the file's name. */
const ARROW = /^-*> +(\d{1,9}) /;

/** More lines than this between two frames end a trace. pytest prints whole functions between its frames. */
const WIDEST_GAP = { first: 6, last: 120 };

/** Limits for each kind, so that a log full of one does not crowd out the others. */
const MOST = { frames: 1000, framesOfTrace: 200, paths: 500, modules: 150 };

export function locationsIn(passages: Passage[]): Location[] {
  const traces: Location[][] = [];
  const places = new Map<string, Location>();
  let trace: ZonedFrame[] = [];
  let gap = 0;
  let before = '';
  const endTrace = () => {
    if (trace.length > 0) traces.push(framesOf(trace));
    trace = [];
  };
  // A trace runs on across passages, since the source that a bare one quotes may read as prose.
  for (const { zone, lines } of passages) {
    for (const typed of lines) {
      const line = typed.replace(/^(?:\s+|> |E {3}|\| ){1,8}/, '').trimEnd();
      const last = trace.at(-1);
      if (last && (++gap > WIDEST_GAP[last.innermost] || startsTrace(typed, line, last))) endTrace();
      const frame = frameOn(line, before);
      before = line;
      if (frame) {
        if (frame.innermost !== last?.innermost) endTrace();
        trace.push({ ...frame, zone });
        gap = 0;
        if (frame.start === 0) continue;
      } else if (last?.line === null) last.line = Number(ARROW.exec(typed.trimStart())?.[1]) || null;
      for (const place of placesOn(line)) {
        const key = `${zone} ${place.text} ${place.line} ${place.symbol} ${place.isModule}`;
        if (!places.has(key)) places.set(key, { ...place, frame: null, zone });
      }
    }
    if (zone === 'title') endTrace();
  }
  endTrace();
  const all = [...places.values()];
  return [
    ...bounded(
      all.filter(({ isModule }) => !isModule),
      MOST.paths,
    ),
    ...bounded(
      all.filter(({ isModule }) => isModule),
      MOST.modules,
    ),
    ...ends(traces.flat(), MOST.frames),
  ];
}

/** Python's traces quote source, where an indented `ValueError(` starts nothing. */
function startsTrace(typed: string, line: string, { innermost }: Frame): boolean {
  return TRACE_START.test(line) && (innermost === 'first' || typed.startsWith(line) || line.startsWith('Traceback'));
}

/** A recursion's repeats are listed once. */
function framesOf(trace: ZonedFrame[]): Location[] {
  const frames = new Map<string, Location>();
  const outwards = trace[0]!.innermost === 'first' ? trace : trace.reverse();
  for (const [frame, { path, line, symbol, zone }] of outwards.entries()) {
    const text = line === null ? path : `${path}:${line}`;
    if (!frames.has(text))
      frames.set(text, { text, path: cleanPath(path), line, symbol, frame, isModule: false, zone });
    if (frames.size === MOST.framesOfTrace) break;
  }
  return [...frames.values()];
}

/** What the author wrote comes before what they pasted. */
function bounded(locations: Location[], most: number): Location[] {
  if (locations.length <= most) return locations;
  const written = ends(
    locations.filter(({ zone }) => zone !== 'code'),
    most,
  );
  return [
    ...written,
    ...ends(
      locations.filter(({ zone }) => zone === 'code'),
      most - written.length,
    ),
  ];
}

function ends<T>(all: T[], most: number): T[] {
  return all.length <= most ? all : [...all.slice(0, Math.ceil(most / 2)), ...all.slice(all.length - (most >> 1))];
}
