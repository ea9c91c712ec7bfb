// The issue templates of GitHub, GitLab, Gitea and Forgejo. Each keeps, as its prose, the lines that it puts in an issue.
import { withoutComments } from '../../text/markdown.js';
import type { Fields } from '../formats/fields.js';
import { ParseProblem, warningAt } from '../formats/problem.js';
import type { SourceFile } from '../formats/source-file.js';
import type { Adapter, Draft } from './adapter.js';
import { isMarkdown, readPlain } from './plain.js';

const PLACE =
  /^(?:\.(?:github|gitlab|gitea|forgejo)\/issue_templates?(?:\/[^/]+)?|(?:docs\/)?issue_template)\.(?:md|markdown|ya?ml)$/i;

/** What a form writes under a field that was left empty. */
const NO_RESPONSE = '_No response_';

export const issueTemplates: Adapter = (path) =>
  PLACE.test(path) ? { read: (file) => [read(path, file)] } : undefined;

function read(path: string, file: SourceFile): Draft {
  const { fields, lines } = contentOf(path, file);
  const prefix = fields?.text('title');
  return {
    ...readPlain(path, file),
    // Its `title` begins the title of an issue.
    title: fields?.text('name'),
    facts: prefix === undefined ? undefined : { title_prefix: prefix },
    areas: [['template', '']],
    prose: withoutComments(lines.join('\n')),
  };
}

function contentOf(path: string, file: SourceFile): { fields: Fields | null; lines: string[] } {
  try {
    if (isMarkdown(path)) {
      const { fields, body } = file.markdown();
      return { fields, lines: [body] };
    }
    const fields = file.yaml();
    return { fields, lines: [NO_RESPONSE, ...fields.children('body').flatMap(linesOfField)] };
  } catch (problem) {
    if (!(problem instanceof ParseProblem)) throw problem;
    // Broken front matter is reported where the file is read as a document.
    if (isMarkdown(path)) return { fields: null, lines: [file.text] };
    const message = `${problem.message} Its boilerplate still counts in issues.`;
    file.note(warningAt(problem.line, problem.code, message));
    return { fields: null, lines: [] };
  }
}

/** A description, a placeholder and a `markdown` field are shown only in the form. A dropdown's option is an answer. */
function linesOfField(field: Fields): string[] {
  const attributes = field.child('attributes');
  if (!attributes || field.text('type') === 'markdown') return [];
  const boxes = attributes.children('options').flatMap((option) => {
    const label = option.text('label') ?? '';
    // Everyone ticks a box that is required, so its tick says nothing.
    return option.flag('required') ? [`- [ ] ${label}`, `- [x] ${label}`] : `- [ ] ${label}`;
  });
  return [`### ${attributes.text('label') ?? ''}`, attributes.text('value') ?? '', ...boxes];
}
