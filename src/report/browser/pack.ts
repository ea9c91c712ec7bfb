// Shows a pack. It knows only the markup that `render/formats.ts` writes, and all else is text: no link, image or tag.
import type { Details } from '../shape.js';
import { type Child, element, fill } from './dom.js';

export function inflated(base64: string): Response {
  const deflated = new Blob([Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))]);
  return new Response(deflated.stream().pipeThrough(new DecompressionStream('deflate-raw')));
}

/** From the page itself, else from the server, else from a file that the reader picks. */
export async function packView(position: number, { pack: address }: Details): Promise<HTMLElement> {
  const view = element('div', 'rendered');
  const show = (text: string) => fill(view, ...(text.startsWith('<?xml') ? xmlBlocks(text) : markdownBlocks(text)));
  const held = document.querySelector<HTMLTemplateElement>(`#pack-${position}`)?.content.textContent;
  const response = held
    ? inflated(held)
    : location.protocol === 'file:'
      ? undefined
      : await fetch(address!).catch(() => undefined);
  if (response?.ok) return show(await response.text());
  const picker = Object.assign(document.createElement('input'), { type: 'file', accept: '.md,.xml' });
  picker.onchange = async () => picker.files?.[0] && show(await picker.files[0].text());
  const why =
    'This pack is not in the page, and a page on a disk may not read the files beside it. Serve the folder, or choose ';
  return fill(
    view,
    element('label', '', element('p', '', why, element('code', '', decodeURIComponent(address!)), ':'), picker),
  );
}

function quoted(text: string, isProse: boolean): HTMLElement {
  // Code keeps its lines, so it scrolls, and the keyboard must be able to reach it.
  return Object.assign(element('pre', isProse ? 'prose' : '', text), !isProse && { tabIndex: 0 });
}

const PROSE = /(?:^|\.)(?:md|mdc|txt|rst|text|jsonl)$/;

function markdownBlocks(text: string): Child[] {
  const blocks: HTMLElement[] = [];
  const lines = text.split(/\r?\n/);
  for (let at = 0; at < lines.length; at++) {
    const [, fence, language, marks, item, rest = ''] = /^(?:(`{3,})(\w*)$|(#{1,3}) |(- ))?(.*)/s.exec(lines[at]!)!;
    if (fence) {
      const end = [...lines, fence].indexOf(fence, at + 1);
      blocks.push(quoted(lines.slice(at + 1, end).join('\n'), PROSE.test(language!)));
      at = end;
    } else if (item) {
      if (blocks.at(-1)?.tagName !== 'UL') blocks.push(element('ul', ''));
      blocks.at(-1)!.append(element('li', '', ...inline(rest)));
    } else if (rest) blocks.push(element(marks ? `h${marks.length + 2}` : 'p', '', ...inline(rest)));
  }
  return blocks;
}

/** Escapes and code spans. */
function inline(text: string): Child[] {
  return Array.from(text.matchAll(/\\([!-/:-@[-`{-~])|(`+) ?(.+?) ?\2(?!`)|[^\\`]+|./gs), ([plain, escaped, , code]) =>
    code === undefined ? (escaped ?? plain) : element('code', '', code),
  );
}

function xmlBlocks(text: string): Child[] {
  return [...new DOMParser().parseFromString(text, 'text/xml').documentElement.children].flatMap((node) => {
    const [path, lines, symbols, reason] = ['path', 'lines', 'symbols', 'reason'].map((name) =>
      node.getAttribute(name),
    );
    const place = [path, lines && `lines ${lines}`, symbols].filter(Boolean).join(', ');
    if (node.tagName !== 'entry') return element('p', '', place || node.textContent!);
    return [
      element('h4', '', place),
      element('p', '', reason ?? ''),
      quoted(node.textContent!.replace(/^\s*\n/, ''), PROSE.test(path ?? '')),
    ];
  });
}
