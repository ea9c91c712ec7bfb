// The Atlassian Document Format, a tree of nodes, as Markdown.
import { fenced } from './fenced.js';
import { isMapping } from './fields.js';
import { MAX_DEPTH } from './yaml.js';

/** Each level of indentation lengthens every line under it, so deeper nodes add none. */
const DEEPEST_INDENT = 10;

type Node = Record<string, unknown>;

export function isAdf(value: unknown): value is Node {
  return isMapping(value) && value.type === 'doc' && Array.isArray(value.content);
}

/** A node of an unknown type gives the text that it holds. */
export function adfMarkdown(node: unknown, depth = 0): string {
  if (typeof node === 'string') return node;
  if (!isMapping(node) || depth > MAX_DEPTH) return '';
  const attribute = (name: string) => scalar(node.attrs, name);
  const content: unknown[] = Array.isArray(node.content) ? node.content : [node.content];
  const parts = content.map((child) => adfMarkdown(child, depth + 1));
  const joined = (separator: string) => parts.filter((part) => part !== '').join(separator);
  const indented = (mark: string, text: string, indent = ' '.repeat(mark.length)) =>
    mark + (depth > DEEPEST_INDENT ? text : text.replaceAll('\n', `\n${indent}`));
  switch (node.type) {
    case 'text':
      return marked(scalar(node, 'text'), Array.isArray(node.marks) ? node.marks : []);
    case 'hardBreak':
      return '\n';
    case 'rule':
      return '---';
    case 'paragraph':
    case 'decisionItem':
      return joined('');
    case 'taskItem':
      return `[${attribute('state') === 'DONE' ? 'x' : ' '}] ${joined('')}`;
    case 'heading':
      return `${'#'.repeat(Math.min(6, Math.max(1, Number(attribute('level')) || 1)))} ${joined('')}`;
    case 'codeBlock':
      return fenced(joined(''), attribute('language'));
    case 'blockquote':
      return indented('> ', joined('\n\n'), '> ');
    case 'bulletList':
    case 'taskList':
    case 'decisionList':
      return parts.map((part) => indented('- ', part)).join('\n');
    case 'orderedList':
      return parts
        .map((part, at) => indented(`${at + (Number(attribute('order').slice(0, 4)) || 1)}. `, part))
        .join('\n');
    case 'listItem':
    case 'table':
      return joined('\n');
    case 'tableRow':
      return `| ${parts.map((cell) => cell.replace(/\n+/g, ' ')).join(' | ')} |`;
    case 'date':
      return new Date(Number(attribute('timestamp') || Number.NaN)).toJSON()?.slice(0, 10) ?? '';
    default: {
      // Mentions, emoji, statuses, cards, media and expanders say what they show in an attribute.
      const label = ['text', 'title', 'url', 'shortName', 'alt'].map(attribute).find(Boolean);
      return [label, joined('\n\n')].filter(Boolean).join('\n\n');
    }
  }
}

/** Only the marks that change the meaning. Bold and the like would split words and credentials. */
function marked(text: string, marks: unknown[]): string {
  const mark = (type: string) => marks.filter(isMapping).find((one) => one.type === type);
  const target = scalar(mark('link')?.attrs, 'href');
  // The editor links whatever looks like an e-mail address, and so the middle of a URL with a password.
  if (target === `mailto:${text}`) return text;
  const code = !mark('code') ? text : text.includes('`') ? `\`\` ${text} \`\`` : `\`${text}\``;
  const shown = mark('strike') ? `~~${code}~~` : code;
  return target === '' || target === text ? shown : `[${shown}](${target})`;
}

function scalar(mapping: unknown, name: string): string {
  const value = isMapping(mapping) ? mapping[name] : undefined;
  return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
}
