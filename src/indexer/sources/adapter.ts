import type { Facts } from '../../model/answer.js';
import type { AreaRole, Reference } from '../../model/records.js';
import type { Layout } from '../config/layout.js';
import type { SourceFile } from '../formats/source-file.js';

/** An object as an adapter finds it. The indexer cleans every string, so an adapter need not. */
export interface Draft {
  kind: string;
  /** Its identity. Without one it is identified by its path. */
  id?: string;
  title?: string;
  line?: number;
  status?: string;
  /** For issues and milestones. By default the status decides. */
  open?: boolean;
  /** Its own text, when the file holds several objects. */
  text?: string;
  /** The words that describe it, when its text also holds bookkeeping. */
  prose?: string;
  /** Other names that references may use. */
  aliases?: string[];
  /** Set when its number alone must never find it. */
  notByNumber?: boolean;
  /** Set when an intent's words must never bring it in. */
  unranked?: boolean;
  facts?: Facts;
  references?: Reference[];
  areas?: [AreaRole, string][];
}

/** An adapter's hold on one file. */
export interface Claim {
  /** May throw a `ParseProblem`. */
  read(file: SourceFile): Draft[];
  /** A tracker holds many issues, and is exempt from `max_file_bytes`. */
  isTracker?: boolean;
  /** The issues that a file at this path may hold, which are lost if it cannot be read. */
  issues?: 'any' | 'closed';
}

/** One layout. It decides from the path alone, so that an unchanged file needs no second look. */
export type Adapter = (path: string, layout: Layout) => Claim | undefined;
