id: delivery-after-esc
about: Observes what a plugin and a peer get through after Esc, and what removes a row that a plugin appended.
only: claude
needs: [plugin-messages, peer-messages]
variants: [{ name: plugin }, { name: peer }]
files:
  plugin/.claude-plugin/plugin.json: '{ "name": "courier", "version": "1.0.0" }'
  plugin/hooks/hooks.json: '{ "modules": ["./register.js"] }'
  # Carries out each order that `tell` leaves, so that no key has to be pressed for it.
  plugin/hooks/register.js: |
    export function register(on) {
      on("session.start", ($, event, next) => {
        let last = "";
        $.clock.every(50, async () => {
          const order = await $.fs.read("${workspace}/order");
          if (order === last) return;
          last = order;
          const [, how, text] = /^(\w+) (.*)/.exec(order);
          const message = { type: "user", content: [{ type: "text", text }] };
          const done = how === "append" ? $.session.append({ message }) : $.prompt.submit({ text });
          const outcome = await done.then((result) => result?.drop ?? "taken", (error) => error.message);
          await $.fs.write("${workspace}/outcome", outcome);
        });
        return next(event);
      });
    }
  order: ""
  tell: |
    #!/bin/sh
    rm -f outcome
    echo "$*" >next && mv next order
    until [ -s outcome ]; do sleep 0.05; done
    echo "$2: $(cat outcome)"
launch:
  - args: [--name, receiver, --allowedTools, Bash]
  - { only: variant plugin, args: [--plugin-dir, plugin] }
model:
  - { say: Noted, repeat: true }
  - { when: Run something long, run: { command: touch started && sleep 600 } }
  - { say: Noted, repeat: true }
others:
  - instance: sender
    only: variant peer
    launch:
      - args: [--name, sender]
    model:
      - call: { tool: SendMessage, input: { to: receiver, summary: First, message: idle-peer-1 } }
      - hold: second
      - call: { tool: SendMessage, input: { to: receiver, summary: Second, message: idle-peer-2 } }
      - hold: third
      - call: { tool: SendMessage, input: { to: receiver, summary: Third, message: command-peer-1 } }
      - hold: fourth
      - call: { tool: SendMessage, input: { to: receiver, summary: Fourth, message: command-peer-2 } }
      - say: All sent
steps:
  - { only: variant plugin, action: { name: probe-plugin, input: { dir: plugin } } }
  - send: Start the session
  - expect: { notified: completed }
  - checkpoint: { id: idle, running: false }
  - gesture: interrupt
  - { only: variant plugin, shell: ./tell append idle-row-1 && ./tell append idle-row-2 }
  - { only: variant plugin, shell: ./tell submit idle-prompt-1 }
  - { only: variant plugin, checkpoint: { id: idle-first, running: false } }
  - { only: variant plugin, shell: ./tell submit idle-prompt-2 }
  - { only: variant peer, instance: sender, submit: Send four messages }
  - { only: variant peer, instance: sender, wait: { held: second } }
  - { only: variant peer, checkpoint: { id: idle-first, running: false, shows: idle-peer-1 } }
  - { only: variant peer, instance: sender, release: second }
  - { only: variant peer, wait: { shows: idle-peer-2 } }
  - checkpoint: { id: idle-second, running: false }

  - send: Run something long
  - shell: until [ -e started ]; do sleep 0.05; done
  - checkpoint: { id: command, running: true }
  - gesture: interrupt
  - expect: { notified: interrupted }
  - checkpoint: { id: interrupted, running: false }
  - { only: variant plugin, shell: ./tell append command-row-1 && ./tell append command-row-2 }
  - { only: variant plugin, shell: ./tell submit command-prompt-1 }
  - { only: variant plugin, checkpoint: { id: command-first, running: false } }
  - { only: variant plugin, shell: ./tell submit command-prompt-2 }
  - { only: variant peer, instance: sender, release: third }
  - { only: variant peer, checkpoint: { id: command-first, running: false, shows: command-peer-1 } }
  - { only: variant peer, instance: sender, release: fourth }
  - { only: variant peer, instance: sender, wait: { shows: All sent, running: false } }
  - { only: variant peer, wait: { shows: command-peer-2 } }
  - checkpoint: { id: command-second, running: false }
  - observe:
      name: delivered.unprompted
      <<: &heard { type: model.request, pick: prompts.*, match: '\w+-(?:row|prompt|peer)-\d', as: set }
  - send: What have you heard
  - expect: { notified: completed }
  - observe: { name: delivered.by-the-next-prompt, <<: *heard, contains: What have you heard }
  - { only: variant plugin, observe: { name: plugin.told, type: action, pick: result.stdout, match: .+, as: list } }

  - { only: variant plugin, checkpoint: { id: before-rewind, running: false } }
  - { only: variant plugin, shell: ./tell append rewound-row-1 }
  - { only: variant plugin, submit: /rewind }
  - { only: variant plugin, wait: { shows: (current) } }
  - { only: variant plugin, keys: [Up, Enter] }
  - { only: variant plugin, wait: { shows: Restore conversation } }
  - { only: variant plugin, keys: [Enter] }
  - { only: variant plugin, checkpoint: { id: rewound, running: false, draft: What have you heard } }
  - { only: variant plugin, gesture: clear-draft }
  - { only: variant plugin, checkpoint: { id: emptied, running: false, draft: null } }
  - { only: variant plugin, send: After the rewind }
  - { only: variant plugin, expect: { notified: completed } }
  - { only: variant plugin, observe: { name: rows.after-rewind, <<: *heard, contains: After the rewind } }
  - { only: variant plugin, shell: ./tell append compacted-row-1 }
  - { only: variant plugin, submit: /compact }
  - { only: variant plugin, wait: { event: { type: transcript, where: { record.isCompactSummary: true } } } }
  - { only: variant plugin, checkpoint: { id: compacted, running: false } }
  - { only: variant plugin, send: After the compaction }
  - { only: variant plugin, expect: { notified: completed } }
  # On a busy machine the row from before the rewind can be delivered late, so it does not count.
  - only: variant plugin
    observe:
      name: rows.after-compaction
      <<: *heard
      match: '\b(?!rewound)\w+-(?:row|prompt|peer)-\d'
      contains: After the compaction
  - { only: variant plugin, shell: ./tell append cleared-row-1 }
  - { only: variant plugin, submit: /clear }
  - { only: variant plugin, checkpoint: { id: cleared, running: false, hides: After the compaction } }
  - { only: variant plugin, send: After the clearing }
  - { only: variant plugin, expect: { notified: completed } }
  - { only: variant plugin, observe: { name: rows.after-clear, <<: *heard, contains: After the clearing } }
observations:
  delivered.unprompted:
    topic: origin
    says: "After the person presses Esc, a {variant} can still reach the model before the person types again. The model gets {value}."
    when:
      "[]": After the person presses Esc, nothing that a {variant} sends reaches the model until the person types again.
    items: &messages
      idle-row-*: text that was added to the transcript while the agent was idle
      idle-prompt-*: a prompt that was submitted while the agent was idle
      idle-peer-*: a message that was sent while the agent was idle
      command-row-*: text that was added to the transcript once Esc had stopped a shell command
      command-prompt-*: a prompt that was submitted once Esc had stopped a shell command
      command-peer-*: a message that was sent once Esc had stopped a shell command
      rewound-row-*: text that was added to the transcript just before `/rewind`
      compacted-row-*: text that was added to the transcript just before `/compact`
      cleared-row-*: text that was added to the transcript just before `/clear`
  delivered.by-the-next-prompt:
    topic: origin
    says: "What a {variant} sends after the person presses Esc reaches the model by the person's next prompt. The model gets {value}."
    when:
      "[]": What a {variant} sends after the person presses Esc never reaches the model, even with the person's next prompt.
    items: *messages
  plugin.told:
    says: A plugin that appends rows and submits prompts after Esc is told {value}.
  rows.after-rewind:
    says: "After `/rewind`, the model still sees some of what a plugin added: {value}."
    when:
      "[]": After `/rewind`, the model sees nothing that a plugin added.
    items: *messages
  rows.after-compaction:
    topic: origin
    says: "After `/compact`, the model still sees some of what a plugin added: {value}."
    when:
      "[]": After `/compact`, the model sees nothing that a plugin added.
    items: *messages
  rows.after-clear:
    topic: origin
    says: "After `/clear`, the model still sees some of what a plugin added: {value}."
    when:
      "[]": After `/clear`, the model sees nothing that a plugin added.
    items: *messages
