/** A text's lines, counted from 0. */
export class SourceLines {
  private readonly starts: number[] = [];

  constructor(readonly text: string) {
    for (let at = 0; at < text.length; at = text.indexOf('\n', at) + 1 || text.length) this.starts.push(at);
  }

  get count(): number {
    return this.starts.length;
  }

  startOf(line: number): number {
    return this.starts[line] ?? this.text.length;
  }

  trimmed(line: number): string {
    return this.text.slice(this.startOf(line), this.startOf(line + 1)).trim();
  }

  lineAt(offset: number): number {
    let low = 0;
    for (let high = this.starts.length - 1; low < high; ) {
      const middle = (low + high + 1) >> 1;
      if (this.starts[middle]! <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}
