// What the tree itself says about its files. It is part of the layout, so a change in it rebuilds the index.
import { compareText } from '../../model/order.js';
import { baseName } from '../../model/paths.js';
import { AI_IGNORE_NAMES, type AiIgnoreFile } from './ai-ignore.js';
import { type AttributeRule, attributeRules } from './attributes.js';
import { ownVendorFolders, testingFolders } from './folders.js';

export interface TreeRules {
  attributes: AttributeRule[];
  aiIgnore: AiIgnoreFile[];
  ownVendor: string[];
  testing: string[];
}

/** Undefined when there is no such file. One that `isVital` and cannot be read stops the run. */
export type ReadText = (path: string, isVital: boolean) => Promise<string | undefined>;

const NAMES = ['.gitattributes', ...AI_IGNORE_NAMES];

/** Whether it is a `.gitattributes` or an AI ignore file, in a folder and not at the root. */
export const holdsTreeRules = (path: string) => path.includes('/.') && NAMES.includes(baseName(path));

export async function readTreeRules(paths: string[], read: ReadText): Promise<TreeRules> {
  const nested = paths.filter(holdsTreeRules);
  nested.sort((left, right) => left.length - right.length || compareText(left, right));
  const attributes: AiIgnoreFile[] = [];
  const aiIgnore: AiIgnoreFile[] = [];
  // Those of the root count even if git ignores them, as it does after Aider has added `.aider*` to `.gitignore`.
  for (const path of [...NAMES, ...nested]) {
    const name = baseName(path);
    const isBar = name !== '.gitattributes';
    const text = await read(path, isBar);
    if (text !== undefined) (isBar ? aiIgnore : attributes).push({ prefix: path.slice(0, -name.length), name, text });
  }
  return {
    attributes: attributeRules(attributes),
    aiIgnore,
    ownVendor: ownVendorFolders(paths),
    testing: testingFolders(paths),
  };
}
