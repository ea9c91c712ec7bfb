// What stands where a secret would, and is none.

const PLACEHOLDERS = [
  /^(?:\\?[$#%]?\{.*\}|\\?\$[({].*|\{\{.*|<.*>|<%.*|&lt;.*|\[.*\]|\[?REDACTED.*|%(?:24%7B|7B|3C).*%(?:7D|3E))$/,
  /^(?:\\?\$(?:[A-Z_][A-Z\d_]*|[A-Za-z_]+|\d|env:\w+)|%(?:\(\w+\)|\d\$|\[\d\])?[svqd]|%[A-Z_]{3,}%|__\w+__)$/,
  /^(?:[*•….?]+|x{3,}|redacted|(?:your[_-]?(?:\w+[_-])?)?(?:pass|password|passwd|pwd|pw|token))$/i,
  /^(?:[A-Z]+_)+(?:PASS|PASSWORD|TOKEN|SECRET|KEY)$/,
];

/** A variable, a format's slot, a mask, or the word itself. */
export function isPlaceholder(value: string): boolean {
  return PLACEHOLDERS.some((placeholder) => placeholder.test(value));
}

const STAND_INS = [
  /^(?:|true|false|yes|no|on|off|null|nil|none|undefined|~|x+|secret|required|optional|string|str|text|todo|tbd)$/i,
  /^(?:change[_ -]?(?:me|this|it)|(?:your|replace|insert|enter|put)(?:[_ -][a-z_ -]*|me))$|(?:[_ -]here|x{6}|\.{3})$/i,
  // A value that is filled in later: by a template, a build, a vault or a key that is kept elsewhere.
  /\$\{|\$\([A-Za-z]|\{\{|\{%|<%|#\{|\[REDACTED |^\$\$?[A-Za-z_]+(?:[.:][\w.]+)?$|^@[\w.-]+@$|^%[\w.():-]+%$/,
  /^(?:ENC[([]|\{cipher\}|\(\(|@[\w.]+[(/]|(?:env|file|vault|secret|ssm|op|arn|ref\+\w+):|(?:os\.environ|process\.env)\b)/,
];

/** A setting's value may also be a switch, a type, a request to fill it in, or a reference. */
export function isStandIn(value: string): boolean {
  return isPlaceholder(value) || STAND_INS.some((standIn) => standIn.test(value));
}
