id: terminal-paste
about: Pasted bytes arrive unchanged, and a paste-end marker inside the text cannot end the paste.
ready: false
texts:
  long: { repeat: 0123456789é, length: 5000 }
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
  - paste: "-n one\ntwo\r\nthree\t日本語 🙂 'a' \"b\" \\n $HOME #{pane_id} \e[1m;"
  - paste: ${long}
  - paste: "before\e[201~\rafter"
  - type: THE-END
  - checkpoint: { id: received, surface: unknown, shows: THE-END }
  - expect:
      file: received
      content: "\e[200~-n one\ntwo\r\nthree\t日本語 🙂 'a' \"b\" \\n $HOME #{pane_id} \e[1m;\e[201~\
        \e[200~${long}\e[201~\
        \e[200~before␛[201~\rafter\e[201~THE-END"
