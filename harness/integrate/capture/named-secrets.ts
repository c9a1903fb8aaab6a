// Finds the secrets that need not look random, such as a password that a person chose, by the name before them.

export interface Secret {
  value: string;
  /** The text before it, if that is how it was recognised. */
  name?: string;
}

const SECRET_WORD = [
  "pass(?:word|wd|phrase|code)|secret|token|credentials?|authorization",
  "(?:api|access|private|secret|auth|account|signing|encryption|master|license|client|app)[_ -]?key",
].join("|");
/** These are also parts of ordinary words, so they count only where a word of a name ends. */
const SHORT_WORD = "(?:(?<![a-z])(?:pwd?|psk|pin|auth|login)|(?<!by|com)pass|[_-](?:pat|dsn|key))(?![a-z])";
/** A secret word with the rest of its name, as in `PASSWORD_PROD` or `apiKey2`. */
const NAME = new RegExp(String.raw`(?:${SECRET_WORD}|${SHORT_WORD}|identified by)(?<rest>[\w-]{0,40})(?![\w-])`, "gi");
/** As in `tokenizer` and `secretary`. A plural is the same word. */
const LONGER_WORD = /^(?!s(?![a-z]))[a-z]/;
/** The end of a name that is about a secret and does not hold one: `token_count`, `passwordFile`. */
const ABOUT_A_SECRET = /(?:file|path|dir|name|type|count|len|length|limit|usage|budget|field|source)$/i;
/** With the character before it. A test can `pass`, `PWD` is a folder, and most keys open nothing. */
const HINT = /^(?:[^\w;-]?(?:[Pp]ass|PASS|pin|PWD|[Aa]uth)|.?(?:[Ll]ogin|LOGIN|[_-](?:key|KEY)).*)$/s;

/** A quote inside a word is a part of the value, unlike the one in `f(r"a")`. `\x60` is a backtick. */
const INNER_QUOTE = String.raw`(?<=\w\w)["'](?=\w)`;
const QUOTED = String.raw`[bru@]?(?<quote>["'\x60])(?<quoted>(?:(?!\k<quote>).|${INNER_QUOTE}){1,4096})\k<quote>`;
const VALUE = String.raw`(?:${QUOTED}|["'\x60]?(?<bare>(?:[^\s"'\x60]|${INNER_QUOTE}){1,4096}))`;
/** `=`, `:` and their like: in a configuration, in code (past a type), in Markdown, or in an encoded URL. */
const EQUALS = String.raw`["']?[\]*]{0,2} {0,40}(?:: ?&?[A-Za-z]{1,20} = |:=|:-|=>|%3D|[:=](?:\*\* )?) {0,40}(?:\[(?=["']))?`;

const ASSIGNED = new RegExp(`^${EQUALS}(?:(?:basic|bearer|token) )?${VALUE}`, "i");
/** A string that only punctuation or the word `value` parts from the name: `("PASSWORD", "…")`, `PASSWORD || "…"`. */
const NEXT_STRING = new RegExp(
  String.raw`^["']?[\s,(){\]|?=!]{0,60}(?:["']?\b(?<filler>is|or|value|default)\b["']?[\s:=]{1,4})?(?<!^)${QUOTED}(?!\s?:)`,
  "i",
);
/** After an option, as in `--password …`. */
const NEXT_WORD = new RegExp(`^ (?!-)${VALUE}`);
/** An element's text, or the next cell of a table. */
const NEXT_CELL = /^(?:["']?>| {1,40}[|│] )(?<quoted>[^<|│\n]{1,200})(?:<\/|[|│])/;
/** How far after a name a word that looks like a password is taken for one. */
const NEARBY = /^[^\n]{0,60}\S{0,200}(?:\n\s{0,80}(?:value: )?\S{1,200}(?= *$))?/m;

/** Places that hold a password and do not say so. */
const UNNAMED = [
  /:\/\/(?<name>[^\s:/@]{0,200}):(?!\d{1,5}\/)(?<quoted>[^\s/]{1,200}|[^\s@"']{1,200})@/g,
  /(?:-u|--user)[ =]["']?(?<name>[^\s:"']{1,200}):(?<bare>[^\s"']{1,200})/g,
  /(?<name>cookie["']? ?[:=] ?|--cookie | -b )["']?(?<quoted>[\w.-]{1,200}=(?:[^\n"']|(?<==)"){1,4096})/gi,
  /\blogin \S{1,200} (?<name>password) (?<bare>\S{1,200})/g,
  /\b(?<name>pass(?:word|phrase) is) (?<bare>[^\s"'`]{4,200})(?=["']| *$)/gim,
  new RegExp(String.raw`\b(?:sshpass|login|mongo\w*)(?: [^\n]{0,200}?)? (?<name>-p) ${VALUE}`, "g"),
  new RegExp(String.raw`\b(?:mysql|mariadb)\w* [^\n]{0,200}?(?<= )(?<name>-p)${VALUE}`, "g"),
  new RegExp(String.raw`\bredis-cli(?: [^\n]{0,200}?)? (?<name>-a) ${VALUE}`, "g"),
];

/** What stands where a secret would, in code and in the agents' own screens. */
const NOT_A_VALUE = /^(?:null|none|nil|true|false|undefined|await|REDACTED_*|\$\{\w+\}?|\$\(.*|<.*>|[^\p{L}\p{N}]*)$/iu;
const VARIABLE_NAME = /^(?:[A-Z]+(?:_[A-Z]+)+|\$[A-Z_\d]+|\$[A-Za-z_]+)$/;

export function findNamedSecrets(escaped: string): Secret[] {
  const text = unescaped(escaped);
  return [
    ...Array.from(text.matchAll(NAME), (name) => valuesAfter(name, text)).flat(),
    ...UNNAMED.flatMap((place) => Array.from(text.matchAll(place), ({ groups = {} }) => secretOf(groups))),
  ].filter(({ name, value }) => value !== name && !NOT_A_VALUE.test(value) && !VARIABLE_NAME.test(value));
}

function valuesAfter({ 0: name, index, groups }: RegExpExecArray, text: string): Secret[] {
  const rest = groups?.rest ?? "";
  if (LONGER_WORD.test(rest) || ABOUT_A_SECRET.test(rest)) return [];
  const before = text.slice(Math.max(0, index - 40), index);
  const after = text.slice(index + name.length, index + name.length + 4200);
  const isHint = HINT.test(before.slice(-1) + name) || /^(?:s|S(?![A-Za-z]))/.test(rest);
  const takesNextWord = /(?:(?<![\w-])--?|\bENV )[\w-]*$/.test(before);
  const places = isHint ? [] : [ASSIGNED, NEXT_STRING, NEXT_CELL, ...(takesNextWord ? [NEXT_WORD] : [])];
  const named = places.flatMap((place) => {
    const found = place.exec(after)?.groups;
    return found ? secretOf({ ...found, name: found.filler ?? name }) : [];
  });
  const nearby = NEARBY.exec(after)?.[0].split(/[\s"'`<>()[\]{}|,;:=]+/) ?? [];
  return [...named, ...nearby.filter(looksLikePassword).map((value) => secretOf({ bare: value }))];
}

/** A word with a digit or a sign in it, that is no path, version, address, quantity or name from code. */
function looksLikePassword(word: string): boolean {
  const isMixed =
    /^.{6,32}$/.test(word) && /[A-Za-z]{2}/.test(word) && /\d|\w[!@#$%^&*]+\w|[A-Za-z][@#$%^&]$/.test(word);
  return (
    isMixed &&
    !/^[/~.$%-]|^(?:sha|base|oauth|utf)-?\d+\.?$|\d\.\d|\.[a-z]{1,5}\.?$|^\d+[a-z]{1,3}$|^[A-Z\d]+(?:_[A-Z\d]+)+$/.test(
      word,
    )
  );
}

/** Tool arguments are JSON inside a string, once or twice over, and a tool's output may have colours. */
function unescaped(text: string): string {
  return text
    .replace(/(?:\x1b|\\{1,8}u001b)\[[\d;:]{0,40}m/g, "")
    .replace(/\t|\\{1,8}t/g, " ")
    .replace(/\\{1,8}[nr]/g, "\n")
    .replace(/\\{1,8}(["'/])/g, "$1");
}

function secretOf({ name, quoted, bare = "" }: Record<string, string | undefined>): Secret {
  // A value without quotes ends before the next parameter of a URL, and before the punctuation of what holds it.
  return { name, value: quoted?.trim() ?? bare.replace(/&[\w-]+=.*|<\/.*|[.,;)\]}]{1,8}$/, "") };
}
