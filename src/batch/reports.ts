// What becomes of the report in an output folder once a batch has changed that folder.
import { readFileSync, rmSync } from 'node:fs';
import { writeByRename } from '../system/files.js';
import { startsWithAny } from '../system/own-names.js';
import { padded, REPORT_SIGNATURE } from '../system/signatures.js';

const OUTDATED =
  '<p id="outdated" class="notice" role="alert">A later batch has changed this folder, so this page is out of date. Run <code>devcontext report</code> again.</p>';

function reportsIn(folder: string, suffix: string): string[] {
  const files = new Set([`${folder}/report.html`, `${folder}/report${suffix}.html`]);
  return [...files].filter((file) => startsWithAny(file, [REPORT_SIGNATURE]));
}

/** For when they may show what a tracker has come to restrict. */
export function removeReports(folder: string, suffix: string): void {
  for (const file of reportsIn(folder, suffix)) rmSync(file, { force: true });
}

export function markReportsOutdated(folder: string, suffix: string): void {
  for (const file of reportsIn(folder, suffix)) {
    const page = readFileSync(file, 'utf8');
    if (!page.includes(OUTDATED))
      writeByRename(file, `${file}.${process.pid}.tmp`, padded(page.replace('<body>', `<body>${OUTDATED}`).trimEnd()));
  }
}
