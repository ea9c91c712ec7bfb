// Which of the repository's files a path may mean, when it was written from somewhere else.

import { filesNamed } from '../../lookup/postings.js';
import { baseName, composed, spellingsOf } from '../../model/paths.js';
import type { Snapshot } from '../../model/snapshot.js';

export interface IndexedFile {
  id: number;
  path: string;
  /** Composed, and in lower case. */
  segments: string[];
}

/** Whether a file may be meant, given how many of the last segments agree. */
export type Fit = (file: IndexedFile, agreed: number) => boolean;

/** Folders that hold packages, and are no part of an installed or imported name. */
const SOURCE_ROOT = /^(?:src|lib|source|sources|python|java|kotlin|scala|include|packages)$/;
const BUILT = /^(?:dist|build|out|esm?|cjs)$/;

/** Where pip puts other people's code. What follows is a path as Python imports it. */
const PYTHON_PACKAGES = /^.*\/(?:site|dist)-packages\/(?:[^/]+\.egg\/)?/;
/** Where npm, Cargo, RubyGems and Go put it. The package's name is captured, since it is no part of the package's paths. */
const PACKAGE =
  /^.*\/(?:node_modules\/(?:@[^/]+\/)?([^/]+)|registry\/src\/[^/]+\/([^/]+?)-\d[^/]*|gems\/([^/]+?)-\d[^/]*|pkg\/mod\/[^@]*?([^/@]+)(?:\/v\d+)?@[^/]+)\//;
const RUNTIME =
  /\/(?:lib(?:64)?\/python[\d.]*|python[\d.-]*\/lib|(?:ana|mini)conda\d?(?:\/envs\/[^/]+)?\/lib|rustc\/[\da-f]+|(?:local|lib|files)\/go[\d.-]*\/src|libexec\/src|lib\/ruby\/[\d.]+|usr\/include\/c\+\+)\/|^\/node:/;

const MANIFESTS = ['package.json', 'Cargo.toml', 'go.mod'];
const MANIFEST_NAME = /(?:"name"\s*:\s*"|^name\s*=\s*"|^module\s+)([^"\s]+)/m;
const NAMES_REMEMBERED = 20_000;

const finders = new WeakMap<Snapshot, Files>();

export function filesOf(snapshot: Snapshot): Files {
  if (!finders.has(snapshot)) finders.set(snapshot, new Files(snapshot));
  return finders.get(snapshot)!;
}

export function segmentsOf(path: string): string[] {
  return composed(path)
    .toLowerCase()
    .split('/')
    .filter((segment) => !/^\.{0,3}$/.test(segment));
}

export function isAbsolute(path: string): boolean {
  return /^(?:[/~]|[A-Za-z]:\/)/.test(path);
}

export function isInstalled(path: string): boolean {
  const rooted = `/${path.toLowerCase()}`;
  return PYTHON_PACKAGES.test(rooted) || PACKAGE.test(rooted) || RUNTIME.test(rooted);
}

export class Files {
  private readonly byName = new Map<string, IndexedFile[]>();
  private readonly packageNames = new Map<string, string | null>();

  constructor(private readonly snapshot: Snapshot) {}

  /** The path may be shorter than the file's, or start in someone else's folders. */
  meantBy(path: string): IndexedFile[] {
    const rooted = `/${path.toLowerCase()}`;
    const segments = segmentsOf(path);
    if (this.named(baseName(path)).length === 0) return [];
    const exact = this.snapshot.paths.at(path.replace(/^\.\//, ''));
    if (exact.length > 0) return this.named(baseName(path)).filter(({ id }) => exact.includes(id));

    const python = PYTHON_PACKAGES.exec(rooted);
    if (python) return this.imported(segmentsOf(rooted.slice(python[0].length)));
    const installed = PACKAGE.exec(rooted);
    if (installed)
      return this.inPackage(installed.slice(1).find(Boolean)!, segmentsOf(rooted.slice(installed[0].length)));
    if (RUNTIME.test(rooted))
      return this.best(segments, (file, agreed) => agreed > 1 && agreed === file.segments.length);

    return this.best(segments, (file, agreed) => {
      if (agreed === segments.length) return true;
      const theirs = segments.at(-agreed - 1)!;
      const ours = file.segments.at(-agreed - 1);
      if (ours === undefined) return agreed > 1 || isAbsolute(path) || this.isPackage(theirs, file, agreed);
      // A class's package is part of its name.
      if (rooted.endsWith('.java')) return SOURCE_ROOT.test(ours) && SOURCE_ROOT.test(theirs);
      if (agreed > 1) return SOURCE_ROOT.test(ours) || BUILT.test(theirs) || agreed > 2;
      return SOURCE_ROOT.test(ours) && BUILT.test(theirs);
    });
  }

  /** A path as Python or the JVM import it: whole, and from a folder that holds packages. */
  private imported(segments: string[]): IndexedFile[] {
    return this.best(segments, (file, agreed) => {
      const above = file.segments.at(-agreed - 1);
      return agreed === segments.length && (above === undefined || SOURCE_ROOT.test(above));
    });
  }

  /** A path inside a package, if that package is in this repository. */
  inPackage(name: string, segments: string[]): IndexedFile[] {
    const inner =
      segments.length > 1 && (BUILT.test(segments[0]!) || SOURCE_ROOT.test(segments[0]!))
        ? segments.slice(1)
        : segments;
    return this.best(segments, (file, agreed) => {
      if (agreed < inner.length) return false;
      return (
        this.isPackage(name, file, agreed) ||
        (SOURCE_ROOT.test(file.segments.at(-agreed - 1) ?? '') && this.isPackage(name, file, agreed + 1))
      );
    });
  }

  /** The fitting files whose paths agree longest with the end of this one. A whole path beats the end of a longer one. */
  best(segments: string[], fits: Fit): IndexedFile[] {
    let longest = 0;
    let best: IndexedFile[] = [];
    for (const file of this.named(segments.at(-1) ?? '')) {
      let agreed = 0;
      while (agreed < segments.length && file.segments.at(-agreed - 1) === segments.at(-agreed - 1)) agreed++;
      const agreement = agreed + (agreed === file.segments.length ? 0.5 : 0);
      if (agreed === 0 || agreement < longest || !fits(file, agreed)) continue;
      if (agreement > longest) [longest, best] = [agreement, []];
      best.push(file);
    }
    return best;
  }

  private named(name: string): IndexedFile[] {
    const key = composed(name).toLowerCase();
    let files = this.byName.get(key);
    if (!files) {
      files = spellingsOf(key)
        .flatMap((one) => filesNamed(this.snapshot, one))
        .map((id) => {
          const path = this.snapshot.paths.of(id);
          return { id, path, segments: composed(path).toLowerCase().split('/') };
        });
      if (this.byName.size >= NAMES_REMEMBERED) this.byName.clear();
      this.byName.set(key, files);
    }
    return files;
  }

  /** Whether the folder that many segments above the file is the package, by its own name or by its manifest's. */
  private isPackage(name: string, file: IndexedFile, above: number): boolean {
    const folder = file.path
      .split('/')
      .slice(0, -above)
      .map((segment) => `${segment}/`)
      .join('');
    if (!this.packageNames.has(folder)) this.packageNames.set(folder, this.packageAt(folder));
    return [file.segments.at(-above - 1), this.packageNames.get(folder)].some(
      (own) => own?.replaceAll('_', '-') === name.replaceAll('_', '-'),
    );
  }

  private packageAt(folder: string): string | null {
    const { snapshot } = this;
    for (const manifest of MANIFESTS) {
      const [id] = snapshot.paths.at(folder + manifest);
      const piece = id === undefined ? undefined : snapshot.piece(snapshot.object(id).uri);
      const name = piece && MANIFEST_NAME.exec(snapshot.text(piece).toString('utf8', 0, 4000))?.[1];
      if (name) return baseName(name.replace(/\/v\d+$/, '')).toLowerCase();
    }
    return null;
  }
}
