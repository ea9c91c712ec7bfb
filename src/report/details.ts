// What the page shows of one issue, once it is opened.
import type { Answer } from '../model/answer.js';
import { SCHEME } from '../model/identifier.js';
import type { ManifestEntry } from '../model/manifest.js';
import { shortDetails, shortName } from '../render/details.js';
import type { Links } from './links.js';
import type { Details } from './shape.js';

export function detailsOf(entry: ManifestEntry, answer: Answer, links: Links): Details {
  const { seeds, selected, excluded, diagnostics } = answer;
  const detailOf = shortDetails(answer);
  return {
    answer: links.addressOf(entry.answer),
    ...(entry.pack && { pack: links.addressOf(entry.pack), command: links.commandFor(entry.id) }),
    folder: links.folder,
    where: whereOf(answer),
    blockedBy: entry.blocked_by,
    selected: selected.map((one) => [
      shortName(one.uri),
      one.tier,
      one.relevance,
      one.cost_tokens,
      one.discovered_by[0]?.reason ?? '',
    ]),
    excluded: excluded
      .filter(({ reason }) => reason !== 'unresolved')
      .sort((left, right) => right.relevance - left.relevance)
      .map((one) => [shortName(one.uri), one.tier!, one.relevance, one.cost_tokens, detailOf(one)]),
    dangling: excluded
      .filter(({ reason }) => reason === 'unresolved')
      .map(({ uri, detail, declared_by }) => ({
        reference: uri,
        detail: detail.replaceAll(SCHEME, ''),
        isOwn: seeds.some((seed) => seed.uri === declared_by),
        declaredBy: declared_by && shortName(declared_by),
      })),
    // The diagnostic of a dangling reference repeats its row above, without saying whose it is.
    notes: diagnostics.filter(({ code }) => code !== 'unresolved_reference').map(({ message }) => message),
  };
}

const FILES_TOLD = 5;

function whereOf({
  match,
  likely_files = [],
  likely_tests = [],
  test_command,
  precedents = [],
}: Answer): Details['where'] {
  if (match === 'none') return [];
  return [
    ...likely_files.slice(0, FILES_TOLD).map(({ path, reason }) => [path, reason]),
    ...likely_tests.map(({ path }) => [path, 'A test to extend.']),
    ...(test_command ? [[test_command, 'Runs the tests.']] : []),
    ...precedents.map(({ commit, subject }) => [commit.slice(0, 10), `An earlier change like this: ${subject}`]),
  ] as Details['where'];
}
