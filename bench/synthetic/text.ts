import { Random } from './random.js';

const VOCABULARY = 50_000;
const TOPIC_WORDS = 40;

const WORDS = (() => {
  const random = new Random(7);
  const syllable = () =>
    random.pick([...'bcdfgklmnprtvz']) + random.pick([...'aeiou']) + random.pick(['', '', 'n', 'r', 'l']);
  return Array.from({ length: VOCABULARY }, (_, rank) => syllable() + syllable() + (rank > 300 ? syllable() : ''));
})();

const FILLERS = ['the', 'a', 'when', 'is', 'to', 'of', 'and', 'should', 'in', 'not'];

/** Writes about one topic: mostly in the skewed vocabulary of the whole repository, partly in the topic's own words. */
export class Writer {
  constructor(
    readonly random: Random,
    private readonly topic: number,
  ) {}

  word(): string {
    const { random } = this;
    const rank = random.chance(0.35)
      ? 500 + ((this.topic * 7919 + random.zipf(TOPIC_WORDS) * 613) % (VOCABULARY - 500))
      : random.zipf(VOCABULARY);
    return WORDS[rank]!;
  }

  words(count: number): string {
    return Array.from({ length: count }, () => this.word()).join(' ');
  }

  sentence(): string {
    const words = Array.from({ length: 6 + this.random.below(12) }, () =>
      this.random.chance(0.35) ? this.random.pick(FILLERS) : this.word(),
    );
    return `${capitalised(words.join(' '))}.`;
  }

  paragraph(bytes: number): string {
    let text = this.sentence();
    while (text.length < bytes) text += ` ${this.sentence()}`;
    return text;
  }

  document(bytes: number): string {
    let text = `# ${capitalised(this.words(4))}\n`;
    while (text.length < bytes) text += `\n## ${capitalised(this.words(3))}\n\n${this.paragraph(400)}\n`;
    return text;
  }

  /** Like real code, a function goes back to the same few names. */
  code(bytes: number): string {
    const { random } = this;
    const shared = Array.from({ length: 6 }, () => this.identifier());
    let text = `import { ${shared[0]}, ${shared[1]} } from '../${this.word()}/${this.word()}.js';\n`;
    while (text.length < bytes) {
      const names = [...shared, this.identifier(), this.identifier(), this.identifier(), this.identifier()];
      const name = () => random.pick(names);
      text += `\n/** ${this.sentence()} */\nexport function ${this.identifier()}(${name()}: string, ${name()}: number) {\n`;
      for (let lines = 2 + random.below(14); lines > 0 && text.length < bytes; lines--) {
        text += random.chance(0.3)
          ? `  if (${name()} > ${random.below(100)}) {\n    return ${name()}.${name()}('${this.word()}');\n  }\n`
          : `  const ${name()} = ${name()}(${name()}, ${name()});\n`;
      }
      text += '}\n';
    }
    return text;
  }

  private identifier(): string {
    return this.word() + Array.from({ length: this.random.below(3) }, () => capitalised(this.word())).join('');
  }
}

function capitalised(text: string): string {
  return text[0]!.toUpperCase() + text.slice(1);
}
