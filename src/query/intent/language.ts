// The language that an intent is written in. The index stems words as English, since code is English in any country. So
// a word of another language is looked up in each of its forms.
import { stemmer as dutch } from '@orama/stemmers/dutch';
import { stemmer as french } from '@orama/stemmers/french';
import { stemmer as german } from '@orama/stemmers/german';
import { stemmer as italian } from '@orama/stemmers/italian';
import { stemmer as portuguese } from '@orama/stemmers/portuguese';
import { stemmer as russian } from '@orama/stemmers/russian';
import { stemmer as spanish } from '@orama/stemmers/spanish';
import { stemmer as swedish } from '@orama/stemmers/swedish';
import { deu, fra, ita, nld, por, rus, spa, swe } from 'stopword';
import { lazy } from '../../model/collections.js';

/** In code these are rare, which would make them look telling. */
export const ENGLISH_STOP_WORDS = new Set(
  `an the and or but if then than so of to in on at by as is are was were be been being it its this that these those there
   their they we our you your he she do does did can could should would will may might must not no with without from into
   for when while which who what how why also only just very have has had me my am some any such here like`.split(
    /\s+/,
  ),
);

export interface Language {
  stopWords: Set<string>;
  /** The other words with the same stem for which `isKnown` holds. */
  formsOf(word: string, isKnown: (form: string) => boolean): string[];
}

/** A stemmer cannot run backwards. So the common endings are tried, and it says which of them make a form of the word. */
function language(stopWords: string[], stem: (word: string) => string, endings: string): Language {
  return {
    stopWords: new Set(stopWords),
    formsOf(word, isKnown) {
      const root = stem(word);
      const starts = [...new Set([root, word.slice(0, root.length)])];
      const forms = new Set(starts.flatMap((start) => ` ${endings}`.split(' ').map((ending) => start + ending)));
      return [...forms].filter((form) => form !== word && isKnown(form) && stem(form) === root);
    },
  };
}

// Each stemmer is behind a function, so that it is loaded only when it is called.
const languages = lazy(() => [
  language(deu, (word) => german(word), 'e em en end ende er ern es est s st ung ungen lich liche ig ige'),
  language(fra, (word) => french(word), 'e s es x é ée és ées er ez ent ant ait ir it is ation ations ement ements'),
  language(
    spa,
    (word) => spanish(word),
    'a o e as os es ar er ir an en ado ada ados adas ido ida idos idas ando iendo ación aciones',
  ),
  language(
    por,
    (word) => portuguese(word),
    'a o e as os es ar er ir am em ado ada ados adas ido ida idos idas ando endo ação ações',
  ),
  language(
    ita,
    (word) => italian(word),
    'a o e i are ere ire ano ono ato ata ati ate ito ita iti ite ando endo azione azioni',
  ),
  language(nld, (word) => dutch(word), 'e en s se ing ingen end ende heid heden'),
  language(swe, (word) => swedish(word), 'a e s en et ar er or na arna erna orna ad ade at ande'),
  language(
    rus,
    (word) => russian(word),
    'а я у ю е и ы о ь й ой ей ом ем ов ев ам ям ами ями ах ях ый ий ая ое ые ых ым ыми ого ому ую ие ия ию ии ием иях иями ть ить ать ять ет ит ут ют ат ят ает ают яет яют ал ала али ил ила или ен ена ено ены ан ана аны ется ится ются ться',
  ),
]);

/** How much of the text is looked at, in characters. */
const SAMPLE = 1500;

/** Where this share of the words are stop words of English, no other language is tried. */
const CLEARLY_ENGLISH = 0.15;

/** Undefined for English, and wherever the stop words do not tell. Many are also names, so it takes two. */
export function languageOf(text: string): Language | undefined {
  // Code spans are left out, and what is joined as in a path or an identifier stays one word.
  const words = text
    .slice(0, SAMPLE)
    .toLowerCase()
    .replace(/`[^`]*`/g, ' ')
    .split(/[\s,;:!?()"'’¿¡«»]+/);
  const english = words.filter((word) => ENGLISH_STOP_WORDS.has(word));
  if (english.length >= CLEARLY_ENGLISH * words.length) return undefined;
  const others = [...new Set(words)].filter((word) => word.length > 1 && !ENGLISH_STOP_WORDS.has(word));
  const counts = languages().map(({ stopWords }) => others.filter((word) => stopWords.has(word)).length);
  const most = Math.max(...counts);
  const isTelling = most >= Math.max(2, new Set(english).size + 1, others.length / 15);
  // One script has only one of these languages, and a short title may have no stop word.
  if (!isTelling) return /[а-я]{4}/.test(words.join(' ')) ? languages().at(-1) : undefined;
  return languages()[counts.indexOf(most)];
}
