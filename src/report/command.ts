// The command that prints a pack. The page's script uses this too, so it needs nothing of Node.
import { shellWord } from '../text/printable.js';

export function showCommand(id: string, out?: string): string {
  const flags = out === undefined ? [] : ['--out', shellWord(out)];
  const words = id.startsWith('-') ? [...flags, '--', shellWord(id)] : [shellWord(id), ...flags];
  return `devcontext show ${words.join(' ')}`;
}
