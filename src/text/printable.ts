// biome-ignore-all lint/suspicious/noControlCharactersInRegex: finding them is this file's job

/** What a terminal would obey or XML would refuse. Tabs and line feeds stay. */
const CONTROLS = /[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]/g;

/** Replaces each control character with its visible picture: escape becomes ␛. */
export function printable(text: string): string {
  return text.replace(CONTROLS, pictureOf);
}

export function oneLine(text: string): string {
  return /[^ -~]/.test(text) ? printable(text.replace(/[\t\n\r\u2028\u2029]+/g, ' ')) : text;
}

/** Cuts by code point, so that no surrogate is left alone. */
export function shortened(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** JSON that is safe on a terminal too: `JSON.stringify` leaves DEL and the C1 controls as they are. */
export function printableJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).replace(
    /[\x7f-\x9f]/g,
    (control) => `\\u00${control.charCodeAt(0).toString(16)}`,
  );
}

/** One line of such JSON. Looking at the bytes is many times faster than searching the string. */
export function printableJsonBytes(value: unknown): Buffer {
  const json = JSON.stringify(value);
  // Appending the line feed to the string would copy it.
  const bytes = Buffer.allocUnsafe(Buffer.byteLength(json) + 1);
  bytes[bytes.write(json, bytes.length === json.length + 1 ? 'latin1' : 'utf8')] = 0x0a;
  return bytes.includes(0x7f) || bytes.includes(0xc2) ? Buffer.from(`${printableJson(value)}\n`) : bytes;
}

/** As one word of a command that a reader may paste into a shell. */
export function shellWord(text: string): string {
  return /^[\w./:-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

function pictureOf(control: string): string {
  const code = control.charCodeAt(0);
  if (code < 0x20) return String.fromCharCode(0x2400 + code);
  return code === 0x7f ? '␡' : '\ufffd';
}
