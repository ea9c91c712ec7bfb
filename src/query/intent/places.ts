// The paths and module names on one line of text.

export interface Place {
  /** As typed. */
  text: string;
  /** With forward slashes. A module's is its name's parts, such as `a/b/C` for `a.b.C`. */
  path: string;
  line: number | null;
  symbol: string | null;
  isModule: boolean;
}

/** With one of these, `a.b` is a file's name. With another it is a dotted name, which may still turn out to be a file. */
export const FILE_EXTENSION =
  /\.(?:[cm]?[jt]sx?|py[ix]?|pxd|go|rs|java|kts?|scala|groovy|gradle|[ch](?:pp|xx)?|cc|hh|cs|csproj|rb|erb|php|swift|dart|exs?|lua|sh|bash|ps1|sql|vue|svelte|astro|html?|s?css|less|mdx?|rst|txt|jsonc?|ya?ml|toml|ini|cfg|xml|proto|tf|cmake|ipynb)$/;

/** Scripts that put no space between a path and the words around it. */
export const UNSPACED = String.raw`\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af`;

const MAY_NAME = /[./\\]\S|::|import |require|file\b/;
const LONGEST_PATH = 300;

const URL_PATTERN = /\b(?:https?|ftp):\/\/(?:[^\s<>"'`()[\]\u3000-\u9fff\uff00-\uffef]|\([\w.-]+\)|\[[\w.-]+\])+/g;
const BLOB =
  /^\w+:\/\/(?:raw\.githubusercontent\.com\/[^/]+\/[^/]+|[^?#]*?\/(?:blob|blame|raw|tree|src\/(?:branch|commit))|bitbucket\.org\/[^/]+\/[^/]+\/src)\/[^/]+\/([^?#]+)/;

const QUOTED =
  /(["'`“])((?:[A-Za-z]:)?[^\s"'`“”:=,;]+(?: [^\s"'`“”:=,;]+){1,16}\.[A-Za-z]\w{0,9})(?::(\d{1,9}))?(?::\d+)?["'`”]/g;
const PYTHON_IMPORT = /\bfrom ([A-Za-z_][\w.]{0,200}) import \(?(\w+(?: as \w+)?(?:, ?\w+(?: as \w+)?){0,20})?/g;
const QUOTED_IMPORT = /(?:\b(?:from|import|require(?:_relative)?) ?\(? ?['"]|#include ?[<"])([@\w./~-]{1,200})['">]/g;

/** A route's `(group)` and `[slug]` belong to a path. A call's or a link's brackets do not. */
const TOKEN =
  /(?:\b[A-Za-z]:(?=[\\/]))?(?:[\p{L}\p{N}\p{M}_.+@~$%/\\-]|::(?=[A-Za-z_])|(?<!\w)\((?:[\w-]{1,40}\)(?=[/\\])|\.{1,3}\))|\[{1,2}(?:\.{3})?[\w=-]{1,40}\]{1,2}(?=[/\\]|\.[a-z]))+/gu;
const TEXT_AFTER_PATH = new RegExp(String.raw`(?<=\.[A-Za-z]\w{0,9})(?=[${UNSPACED}])`, 'g');
const TEXT_BEFORE_PATH = new RegExp(String.raw`^[^/\\]*[${UNSPACED}](?=[A-Za-z_@]|\.{1,2}/)`);
const POINTER = /^(?:(?::|#L)(\d{1,9})(?:C\d+)?(?:[-:]L?\d{1,9})?|\((\d{1,9})(?:, ?\d+)?\))/;
const LINE_AFTER = /^["'`]?[,:]? ?\(?(?:(?:at|on|around|near) )?(?:[Ll]ines? ?|L|第 ?)(\d{1,9})/;
const LINE_BEFORE = /\b(?:[Ll]ines? |L)(\d{1,9})(?: ?(?:-|to|and) ?L?\d+)? (?:of|in) (?:the )?(?:file )?["'`]?$/;
const DOTTED = /^[A-Za-z_]\w*(?:(?:\.|::|\\)[A-Za-z_]\w*)+$/;
const NO_MODULE = /^(?:(?:self|this|cls|www|java|javax)\.|std::|\w\.\w$)/;
const BARE_FILE = /^(?:Makefile|Dockerfile|Gemfile|Rakefile|Jenkinsfile)$/;

export function placesOn(line: string): Place[] {
  if (!MAY_NAME.test(line)) return [];
  const places: Place[] = [];
  let rest = line;
  if (rest.includes('://'))
    rest = rest.replace(URL_PATTERN, (url) => {
      places.push(...linked(url.replace(/[.,;:!?*]{1,9}$/, '')));
      return ' ';
    });
  if (/import|require|#include|from ['"]/.test(rest))
    rest = rest
      .replace(PYTHON_IMPORT, (_, from: string, names: string | undefined) => {
        for (const name of names?.split(/, ?/) ?? [''])
          places.push(moduleNamed(name ? `${from}.${name.split(' ')[0]}` : from));
        return ' ';
      })
      .replace(QUOTED_IMPORT, (_, path: string) => {
        places.push({ text: path, path, line: null, symbol: null, isModule: true });
        return ' ';
      });
  // A quoted command looks the same as a path with spaces, so its words are read too.
  for (const [, , path, number] of rest.matchAll(QUOTED))
    places.push({ text: path!, path: cleanPath(path!), line: Number(number) || null, symbol: null, isModule: false });
  if (/[\u0e00-\ud7af]/.test(rest)) rest = rest.replace(TEXT_AFTER_PATH, ' ');
  for (const { 0: token, index } of rest.matchAll(TOKEN))
    if (token.length <= LONGEST_PATH && MAY_NAME.test(token)) places.push(...named(token, rest, index));
  return places;
}

export function cleanPath(typed: string): string {
  return decoded(typed)
    .replace(/^(?:file|webpack(?:-internal)?):\/\/|^https?:\/\/[^/]*/, '')
    .replace(/[\\/]+/g, '/')
    .replace(/\.pyc$/, '.py');
}

function decoded(path: string): string {
  return path.includes('%')
    ? path.replace(/(?:%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString())
    : path;
}

function linked(url: string): Place[] {
  const path = url.length > 2 * LONGEST_PATH ? undefined : BLOB.exec(url)?.[1]?.replace(/:[\d:-]+$/, '');
  if (!path) return [];
  const line = /(?:#L|#lines-|:)(\d{1,9})[^/]*$/.exec(url)?.[1];
  return [
    {
      text: url,
      path: cleanPath(path),
      line: Number(line) || null,
      symbol: null,
      isModule: false,
    },
  ];
}

function named(token: string, line: string, start: number): Place[] {
  const whole = token.replace(/^[-+@]+(?![\w-]+\/)|^\.{3,}|[.\\-]+$/g, '');
  const text = whole.replace(TEXT_BEFORE_PATH, '');
  // The words before it may be part of its name after all.
  const places: Place[] =
    text === whole ? [] : [{ text: whole, path: cleanPath(whole), line: null, symbol: null, isModule: true }];
  const after = line.slice(start + token.length, start + token.length + 40);
  const [file, ...members] = text.split('::') as [string, ...string[]];
  const path = cleanPath(file).replace(/^[ab]\/(?=.*\/)/, (side) => (/^(?:diff|---|\+\+\+) /.test(line) ? '' : side));
  const hasFolder = path.includes('/');
  const isCall = /^\((?!\d+(?:, ?\d+)?\))/.test(after);
  const hasExtension = /\.[A-Za-z]\w{0,9}$/.test(path);
  const pointer = POINTER.exec(after);
  if (
    BARE_FILE.test(path) ||
    (hasFolder ? hasExtension : (FILE_EXTENSION.test(path) && !isCall) || (hasExtension && pointer && !pointer[2]))
  ) {
    const spelled = LINE_AFTER.exec(after) ?? LINE_BEFORE.exec(line.slice(Math.max(0, start - 50), start));
    places.push({
      text: text + (pointer?.[0] ?? ''),
      path,
      line: Number(pointer?.[1] ?? pointer?.[2] ?? spelled?.[1]) || null,
      symbol: members.at(-1) ?? /^:([A-Za-z_]\w*)/.exec(after)?.[1] ?? null,
      isModule: false,
    });
  } else if (DOTTED.test(text)) {
    if (!NO_MODULE.test(text)) places.push(moduleNamed(text));
  } else if (hasExtension || /[A-Za-z]\/[A-Za-z_]/.test(path))
    places.push({ text, path, line: Number(pointer?.[1]) || null, symbol: null, isModule: true });
  return places;
}

function moduleNamed(text: string): Place {
  return { text, path: text.replace(/\.|::|\\/g, '/'), line: null, symbol: null, isModule: true };
}
