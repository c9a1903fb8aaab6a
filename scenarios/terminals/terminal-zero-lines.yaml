id: terminal-zero-lines
about: A read with no scrollback gives the visible screen, all of it and nothing above it, and sends no input.
ready: false
size: 91x29
files:
  # Scrolls, and then moves to the alternate screen, where only input could show a terminal what lies above.
  scroll.cjs: |
    const { stdin, stdout } = process;
    const rows = (name) => Array.from({ length: 100 }, (_, index) => `${name} ${index + 1}`).join("\r\n");
    stdin.setRawMode(true).on("data", (bytes) => {
      require("node:fs").appendFileSync("received", bytes);
      if (bytes.includes("a")) stdout.write("\x1b[?1049h\x1b[?1000h\x1b[?1006h\x1b[H" + rows("alternate"));
      if (bytes.includes("z")) stdout.write(" done");
    });
    stdout.write(rows("main"));
steps:
  - respawn: { argv: [node, scroll.cjs] }
  - checkpoint: { id: main, surface: unknown, shows: main 100 }
  - expect:
      check: visible-screen
      agent: &screen { type: frame, pick: ansi, match: '^(\w+ \d+) *(?:\n[^\n]+){28}$', as: last }
      equals: main 72
  - expect: { file: received, exists: false }
  - type: a
  - checkpoint: { id: alternate, surface: unknown, shows: alternate 100 }
  - expect: { check: visible-screen, agent: *screen, equals: alternate 72 }
  # Whatever the reads had sent would have arrived before this.
  - type: z
  - wait: { shows: done }
  - expect: { file: received, content: az }
