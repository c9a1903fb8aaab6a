import { homedir } from "node:os";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { createRedactor, createTextRedactor } from "./redact.js";

const paths = { root: "/tmp/ac-k3x9qz" };
const on = (user, host, folders = [[`/home/${user}`, "/HOME"]]) => ({
  paths,
  binaries: [],
  machine: { users: [user], hosts: [host], folders },
});
const distinctive = on("zebedee", "zebedee-t480", [
  ["/home/zebedee", "/HOME"],
  ["/home/zebedee/.cache/agent-compat", "/CACHE"],
  ["/srv/my project", "/CWD"],
]);
const TOKEN = "9f8e7d6c5b4a39281706f5e4";

const action = (result) => ({ t: 0, type: "action", name: "x", result });
const frame = (ansi, cols = 40) => ({ t: 0, type: "frame", ansi, cols, rows: 5, cursor: null, title: null });

test.each([
  ["/private/tmp/ac-k3x9qz/work", "/private/tmp/ac-000000/work"],
  ["projects/-tmp-ac-k3x9qz-work/a.jsonl", "projects/-tmp-ac-000000-work/a.jsonl"],
  ["/home/zebedee/.cache/agent-compat/x:/home/zebedee.", "/CACHE/x:/HOME."],
  ["file:///srv/my%20project/a and /srv/my project", "file:///CWD/a and /CWD"],
  ['"a\\n/srv/my project" \x1b[1m/home/zebedee', '"a\\n/CWD" \x1b[1m/HOME'],
  ["Zebedee's ZEBEDEE-T480, -home-zebedee-src, zebedees", "user's host, -home-user-src, zebedees"],
  [`Authorization: Bearer ${TOKEN}`, "Authorization: Bearer REDACTED"],
  [`sk-ant-api03-${TOKEN} MY_TOKEN="${TOKEN}"`, 'REDACTED MY_TOKEN="REDACTED"'],
  [`eyJ${TOKEN}.eyJ${TOKEN}.${TOKEN} npm_${"a".repeat(36)}`, "REDACTED REDACTED"],
  [`Bearer ${"a1".repeat(5000)}`, "Bearer REDACTED"],
  [`a bearer authentication. task-${TOKEN} npm_config_x`, `a bearer authentication. task-${TOKEN} npm_config_x`],
])("text (%#)", (text, expected) => {
  expect(createTextRedactor(distinctive)(text)).toBe(expected);
  expect(createRedactor(distinctive)(action({ [text]: [text] }))).toEqual(action({ [expected]: [expected] }));
});

test("a field named for a secret loses it, and the input is untouched", () => {
  const event = action({ peerToken: "x", api_key: "x", input_tokens: 3, tokens: "many" });
  const { result } = createRedactor(distinctive)(event);
  expect(result).toEqual({ peerToken: "REDACTED", api_key: "REDACTED", input_tokens: 3, tokens: "many" });
  expect(event.result.peerToken).toBe("x");
});

describe.each(["root", "user", "test", "codex", "main", "max", "runner", "claude-code"])("the name %s", (name) => {
  const context = on(name, name, []);

  test("stays where it is a word", () => {
    const text = `${name} said @a/${name}@1.2.3, ${name}@latest, /tmp/ac-000000/home/${name} and .${name}/${name}.ts`;
    const event = action({ role: name, gitBranch: name, [name]: { text } });
    expect(createRedactor(context)(event)).toEqual(event);
  });

  test("goes where it stands as a name", () => {
    const text = `${name}@${name}:~$ /Users/${name}/a -home-${name}-a USER=${name} HOSTNAME=${name}`;
    expect(createRedactor(context)(action({ text, userName: name, serverName: name })).result).toEqual({
      text: "user@host:~$ /Users/user/a -home-user-a USER=user HOSTNAME=host",
      userName: "user",
      serverName: "host",
    });
  });
});

test("a name that no list holds still leaves a record's vocabulary alone", () => {
  const event = action({ status: "pending" });
  expect(createRedactor(on("pending", "x"))(event)).toEqual(event);
});

test("short folders go only where they are the folder", () => {
  const folders = ["/", "/tmp", "/usr/bin", "/review"].map((path) => [path, "/CWD"]);
  const context = on("root", "x", [["/boss", "/HOME"], ...folders]);
  const kept = "/ a/b /tmp/x /usr/bin/env /review /bossed /boss-x /var/boss ./boss";
  expect(createTextRedactor(context)(`${kept} /review/a /boss/a (/boss)`)).toBe(`${kept} /CWD/a /HOME/a (/HOME)`);
});

test("this machine's own names and folders are found", () => {
  vi.stubEnv("USER", "canary7");
  vi.stubEnv("AGENT_COMPAT_CACHE", "/mnt/some/cache");
  const context = { paths, binaries: ["/mnt/my/build/agent"] };
  const text = createTextRedactor(context)(
    `canary7 /mnt/some/cache/a /mnt/my/build/agent ${homedir()}/a ${process.cwd()}/a`,
  );
  vi.unstubAllEnvs();
  expect(text).toBe("user /CACHE/a /BIN/agent /HOME/a /PACKAGE/a");
});

describe("a frame keeps its columns and styles", () => {
  test.each([
    ["│ /home/zebedee/src │", "│ /HOME________/src │"],
    ["\x1b[1mzebe\x1b[0;32mdee\x1b[0m ok", "\x1b[1muser\x1b[0;32m___\x1b[0m ok"],
    ["/tmp/ac-k3\nx9qz/work", "/tmp/ac-00\n0000/work"],
    ["│ /tmp/ac-k3  │\n│ \x1b[2mx9qz/work │", "│ /tmp/ac-00  │\n│ \x1b[2m0000/work │"],
    ["by zebedee\nnext /srv/my project", "by user___\nnext /CWD___________"],
    ["/srv/my\n  project/a", "/CWD___\n  _______/a"],
  ])("%j", (ansi, expected) => {
    expect(createRedactor(distinctive)(frame(ansi))).toEqual(frame(expected));
  });

  test("a token goes on over a full row only", () => {
    const redact = createRedactor(distinctive);
    expect(redact(frame("Bearer 12345\n67890abc\nnext", 12)).ansi).toBe("Bearer REDAC\nTED_____\nnext");
  });

  test("with wide characters in a name, and in its title", () => {
    const redact = createRedactor(on("山田𠮷", "x"));
    expect(redact({ ...frame("/home/山田𠮷/a|"), title: "/home/山田𠮷" })).toEqual({
      ...frame("/HOME_______/a|"),
      title: "/HOME",
    });
  });

  test("wherever styles and wraps fall, and a second pass changes nothing", () => {
    const redact = createRedactor(distinctive);
    const words = fc.constantFrom("zebedee", "/home/zebedee/a", "/tmp/ac-k3x9qz", "zebedee-t480", "word", "›");
    const texts = fc.array(words, { minLength: 1 }).map((all) => all.join(", "));
    const property = fc.property(
      texts,
      fc.integer({ min: 3, max: 30 }),
      fc.integer({ min: 2, max: 9 }),
      (text, cols, n) => {
        const ansi = [...text].map((c, i) => (i && i % cols === 0 ? "\n" : "") + (i % n ? "" : "\x1b[1m") + c).join("");
        const once = redact(frame(ansi, cols));
        const layout = (styled) => styled.replace(/(\x1b\[1m|\n)|./g, (_, kept) => kept ?? "x");
        expect(layout(once.ansi)).toBe(layout(ansi));
        expect(once.ansi.replace(/\x1b\[1m|\n/g, "")).not.toMatch(/zebedee|k3x9qz|t480/);
        expect(redact(once)).toEqual(once);
        expect(redact(redact(action(text)))).toEqual(redact(action(text)));
      },
    );
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
