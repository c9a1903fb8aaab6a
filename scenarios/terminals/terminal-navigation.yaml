id: terminal-navigation
about: PageUp, Ctrl+End and one wheel step arrive as the right bytes, with no paste framing. A key's name is only text.
ready: false
size: 91x29
files:
  # Asks for bracketed paste and mouse reports, as the agents do, and shows all that it receives.
  show-input.cjs: |
    const { stdin, stdout } = process;
    const visible = (text) => text.replace(/[^!-~]/gu, (each) => `{${each.codePointAt(0).toString(16)}}`);
    stdin.setRawMode(true).setEncoding("utf8").on("data", (text) => {
      require("node:fs").appendFileSync("received", text);
      stdout.write(visible(text));
    });
    stdout.write("\x1b[?2004h\x1b[?1000h\x1b[?1006h\x1b[2J\x1b[HReceived: ");
steps:
  - respawn: { argv: [node, show-input.cjs] }
  - wait: { shows: "Received:" }
  - keys: [PageUp, Ctrl+End]
  - wheel: up
  - wheel: down
  # Only `keys` presses a key, and typed text cannot hold a control character.
  - type: PageUp
  - type: .
  - checkpoint: { id: received, surface: unknown, shows: PageUp. }
  - expect: { file: received, content: "\e[5~\e[1;5F\e[<64;46;15M\e[<65;46;15MPageUp." }
