import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { agentRecorder } from "../../../recorders/agents.js";
import { codex } from "../../../recorders/codex/recorder.js";
import { subjectFor } from "../../controller/driver.js";
import { recorded } from "../../judge/replay/corpus.testkit.js";
import { redactCapture } from "./redact.js";

const redacted = (events) => redactCapture(events, codex, subjectFor("codex", "0.159.2").profile, []);

let serial = 0;
/** Made up, and never written out, so that no scanner takes this file for a leak. */
const random = (length) =>
  createHash("shake256", { outputLength: length * 2 })
    .update(String(serial++))
    .digest("base64")
    .replace(/\W/g, "")
    .slice(0, length - 1)
    .concat("7");
const secret = (before, length, after = "") => {
  const value = random(length);
  return [`${before}…${after}`, before + value + after, value];
};
const exactly = (before, value, after = "") => [`${before}…${after}`, before + value + after, value];
const marker = (word) => `-----${word} RSA PRIVATE KEY-----`;
function privateKey(label, before, after) {
  const rows = [random(64), random(64), after.length > 0 ? `${random(18)}==` : random(64)];
  return [label, [...before, ...rows, ...after].join("\n"), rows.join("")];
}

const SECRETS = [
  secret("sk-ant-api03-", 93, "AA"),
  secret("sk-proj-", 120),
  exactly("AKIA", random(16).toUpperCase()),
  secret("aws_secret_access_key = ", 40),
  secret("AWS_SESSION_TOKEN=", 300),
  secret("AIza", 35),
  secret("GOCSPX-", 28),
  secret("ya29.", 90),
  secret("glpat-", 20),
  secret("sk_live_", 24),
  secret("rk_test_", 99),
  secret("whsec_", 32),
  secret("hf_", 34),
  secret("ghp_", 36),
  secret("npm_", 36),
  secret("lin_api_", 40),
  secret("shpat_", 32),
  secret(`SG.${random(22)}.`, 43),
  secret("https://hooks.slack.com/services/T0123ABCD/B0123ABCD/", 24),
  secret(`eyJ${random(20)}.eyJ${random(40)}.`, 43),
  secret("postgres://app:", 14, "@db.internal:5432/app"),
  secret("redis://:", 14, "@cache"),
  secret("https://deploy:", 14, "@example.org/repo.git"),
  secret("Authorization: Basic ", 22, "=="),
  secret('-H "authorization: Bearer ', 30, '"'),
  secret("X-Api-Key: ", 32),
  secret("Cookie: theme=dark; sid=", 26),
  secret("Set-Cookie: session=", 26, "; HttpOnly"),
  secret('api_key = "', 24, '"'),
  secret("clientSecret: '", 24, "',"),
  secret('{"refresh_token": "', 24, '"}'),
  secret("export DB_PASS=", 12),
  secret("AccountKey=", 60, ";EndpointSuffix=core"),
  secret("password: ", 10),
  exactly("password: ", "swordfish"),
  exactly('passphrase = "', "correct horse battery", '"'),
  exactly("my password is ", "Tr0ub4dor&3"),
  secret("psql --password=", 12),
  secret("gh --token ", 20),
  secret("curl -u ada:", 12, " localhost"),
  secret("mysql -u root -p", 12),
  secret("https://example.org/a?access_token=", 30, "&page=2"),
  secret("aws configure set aws_secret_access_key ", 40),
  secret("STRIPE_KEY=", 30),
  secret('{"auth": "', 30, '=="}'),
  secret("password = `", 12, "`"),
  secret('password: str = "', 12, '"'),
  secret('password=b"', 12, '"'),
  secret("password: $", 12),
  secret(`password: ${random(7)}'`, 8),
  secret('api_keys = ["', 24, '"]'),
  secret('setPassword("', 14, '")'),
  secret("**Password:** ", 14),
  secret("password: |\n  ", 14),
  secret("- name: DB_PASSWORD\n  value: ", 14),
  secret("https://", 40, "@example.org/a.git"),
  secret(`amqp://app:${random(7)}/`, 7, "@queue/a"),
  secret('Cookie: a=1; sid="', 24, '"'),
  secret("curl -b 'sid=", 24, "'"),
  secret("next=%2F%3Faccess_token%3D", 30),
  secret("Uid=app;Pwd=", 10, ";"),
  secret("sshpass -p ", 12, " ssh a"),
  secret("<password>", 12, "</password>"),
  secret("", 24),
  secret("https://chat.example.org/api/webhooks/1093/", 68),
  exactly("AGE-SECRET-KEY-1", random(58).toUpperCase()),
  exactly("use ", "7c9e6679-7425-40de-944b-e07fc1f90ae7", " for staging"),
  exactly("<data k='", "f02368517076282c", "'/>"),
  exactly("it is ", "k#9Vq!x2@Zr7&Lp"),
  exactly("DB_PASSWORD_PROD=", "swordfish"),
  exactly("API_KEY_2=", "letmein"),
  exactly('openai_key = "', "Winter2026", '"'),
  exactly("define('DB_PASSWORD', '", "dragonfly", "');"),
  exactly('{"name":"DB_PASSWORD","value":"', "changeme", '"}'),
  exactly('os.getenv("API_KEY", "', "opensesame", '")'),
  exactly("CREATE USER a IDENTIFIED BY '", "tigerlily", "';"),
  exactly("| password | ", "bluebird", " |"),
  exactly("smtp.login('ada', '", "Sunshine1", "')"),
  privateKey("a private key", [marker("BEGIN")], [marker("END")]),
  privateKey("the head of a private key", [marker("BEGIN")], []),
  privateKey("the tail of a private key", [], [marker("END")]),
];

const frame = (ansi, cols) => ({ t: 0, type: "frame", ansi, cols, rows: 40, cursor: null, title: null });
const row = (record) => ({ t: 0, type: "transcript", file: "a.jsonl", record });

/** As the agents wrap a prompt: at `breaks`, and inside a word that is longer than a row. */
function wrapped(text, cols, breaks) {
  const rows = text.split("\n").flatMap((line) => {
    const lines = [""];
    for (let word of line.split(breaks)) {
      if (lines.at(-1) && (lines.at(-1) + word).trimEnd().length > cols - 3) lines.push("");
      for (; word.trimEnd().length > cols - 3; word = word.slice(cols - 3))
        lines.splice(-1, 0, word.slice(0, cols - 3));
      lines.push(lines.pop() + word);
    }
    return lines;
  });
  return frame(rows.map((each) => `  \x1b[2m${each.trimEnd()}\x1b[0m`).join("\n"), cols);
}

const prose = (text, words) => (text.includes("\n") ? text : `${"try ".repeat(words)}${text}`);
const WRAPS = {
  "by the terminal": (text, cols) => frame(text.match(new RegExp(`.{1,${cols}}`, "g")).join("\n"), cols),
  "at spaces": (text, cols) => wrapped(text, cols, /(?<= )/),
  "at spaces, hyphens and slashes": (text, cols) => wrapped(text, cols, /(?<=[ /-])/),
};

test.each([
  ["a record", (text) => row({ text })],
  ["a tool's arguments", (text) => row({ arguments: JSON.stringify({ cmd: text }) })],
  ["JSON in a tool's arguments", (text) => row({ arguments: JSON.stringify({ cmd: JSON.stringify(text) }) })],
  ...Object.entries(WRAPS).flatMap(([how, wrap]) =>
    [
      [50, 7],
      [50, 10],
      [70, 14],
      [91, 1],
    ].map(([cols, words]) => [
      `${cols} columns wrapped ${how}, after ${words} words`,
      (text) => wrap(prose(text, words), cols),
    ]),
  ),
])("no six characters of a secret are left in %s", (_, place) => {
  const { timeline } = redacted(SECRETS.map(([, text]) => place(text)));
  const survivors = SECRETS.flatMap(([label, , value], at) => {
    const left = JSON.stringify(timeline[at]);
    const pieces = Array.from({ length: value.length - 5 }, (_, start) => value.slice(start, start + 6));
    return pieces.some((piece) => left.includes(piece)) ? [[label, left]] : [];
  });
  expect(survivors).toEqual([]);
});

test.each(["password:\t", "PASSWORD\t= ", "\x1b[1mpassword\x1b[0m: ", "\x1b[32mglpat-"])(
  "a secret after %j is taken out of a tool's output",
  (before) => {
    const [, text, value] = secret(before, 20);
    const { timeline } = redacted([row({ text }), row({ output: JSON.stringify(text) })]);
    expect(JSON.stringify(timeline)).not.toContain(value);
  },
);

test("code that handles passwords keeps its names", () => {
  const text = "login({ password: readPassword })\nreadPasswords()\nself.password = password\npassword = None";
  const { timeline } = redacted([row({ text })]);
  expect(timeline[0].record.text).toBe(text.replace(": readPassword", ": REDACTED"));
});

test("a secret counts once, however often and wherever it shows", () => {
  const [[, key], , [, other]] = SECRETS;
  const events = [wrapped(`use ${key} now`, 70, /(?<=[ -])/), frame(key.slice(0, 40), 91), row({ key, other })];
  expect(redacted(events).secrets).toBe(2);
});

test("a value that is an ordinary word goes only where it follows its name", () => {
  const { timeline } = redacted([row({ type: "string", text: "password: string; name: string" })]);
  expect(timeline[0].record).toEqual({ type: "string", text: "password: REDACTED; name: string" });
});

test.each([
  "getUserProfileByIdAsync XMLHttpRequest node_modules/@types/node/index.d.ts x86_64-unknown-linux-gnu",
  "claude-sonnet-4-5-20250929 gpt-5.1-codex-max 2026-12-25T10:11:12.345Z 1798761600000 drwxr-xr-x 7aa274f",
  "Token usage: total=1,204 input=1,100; max_tokens: 4096; token_count = 12; PWD=/srv/app; 3 tests pass: all",
  "Geschwindigkeitsbegrenzung configuración bibliothèque 設定ファイル",
])("%s stays", (text) => {
  expect(redacted([row({ text })])).toEqual({ timeline: [row({ text })], secrets: 0 });
});

test("the agent's own ids stay, also where they are wrapped, and an id in a tool's input goes", () => {
  const [own, other] = ["01b7ef4d-bb01-419b-b2a7-79bfd3283d83", "7c9e6679-7425-40de-944b-e07fc1f90ae7"];
  const screen = wrapped(`resume it with ${own}`, 40, /(?<=[ -])/);
  const { timeline } = redacted([screen, row({ turn_id: own, input: { id: other } })]);
  expect(timeline).toEqual([screen, row({ turn_id: own, input: { id: "REDACTED" } })]);
});

test("a setting that a record gives as a name and a value goes", () => {
  const [{ record }] = redacted([row({ input: [{ name: "DB_PASSWORD", value: "Winter2026" }] })]).timeline;
  expect(record.input).toEqual([{ name: "DB_PASSWORD", value: "REDACTED" }]);
});

test.each([
  ["codex", "0.159.2"],
  ["claude", "2.1.285"],
])("the screens and transcript of a session of %s read the same afterwards", async (agent, version) => {
  const { fixture, ours } = await recorded(agent, "rich-turn", version);
  // A scenario's markers are random, and so would go.
  const shown = fixture.timeline.filter(({ type }) => type === "frame" || type === "transcript");
  const before = JSON.parse(JSON.stringify(shown).replace(/MK[A-Z]{6}/g, "MARKINGS"));
  function read(events) {
    const reader = ours.profile.transcriptReader();
    for (const { record } of events.filter(({ type }) => type === "transcript")) reader.push(record);
    return [reader.read(), events.filter(({ type }) => type === "frame").map((each) => ours.profile.readScreen(each))];
  }
  expect(read(redactCapture(before, agentRecorder(agent), ours.profile, []).timeline)).toEqual(read(before));
});
