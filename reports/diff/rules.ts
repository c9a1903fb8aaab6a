// How each change is graded. Changes are listed in this table's order.
interface Rule {
  grade: "breaking" | "notable" | "cosmetic";
  /** Whom it breaks. */
  affects: string;
  /** What to do about it. */
  advice: string;
}

const graded =
  (grade: Rule["grade"]) =>
  (affects: string, advice: string): Rule => ({ grade, affects, advice });
const [breaking, notable, cosmetic] = [graded("breaking"), graded("notable"), graded("cosmetic")];

export const RULES = {
  "dialog-default": breaking(
    "A tool that presses Enter to take the default now gives another answer.",
    "Read which option is selected, and move to the one you want by its label before you press Enter.",
  ),
  "dialog-keys": breaking(
    "A tool that picks an option by its number or its place now picks another, or none.",
    "Find the option by its label, and use the key or the place that the screen gives it.",
  ),
  "dialog-heading": breaking(
    "A tool that knows the dialog by its heading no longer sees it.",
    "Match both headings, and send no keys to a dialog that you do not know.",
  ),
  "keyboard-owner": breaking(
    "A tool that goes on typing at this point types into something else.",
    "Check that the composer has the keyboard before each input, and close what is open first.",
  ),
  "sign-gone": breaking(
    "A tool that tells working from idle by this sign can no longer tell.",
    "Accept the old sign and the new, and take the end of a turn from the agent's records.",
  ),
  "footer-rows": breaking(
    "A tool that reads the footer, or finds the composer, by counting from the last row misreads.",
    "Find the footer and the composer by what they show, and not by their distance from the last row.",
  ),
  "command-gone": breaking(
    "A script that passes it fails to start the agent.",
    "Stop passing it from this release on, and look in the help for what replaces it.",
  ),
  "tool-gone": breaking(
    "A prompt, hook or permission rule that names it no longer applies.",
    "Search your prompts, hook matchers and permission rules for the name.",
  ),
  "promise-behaviour": breaking(
    "A tool that sends input, answers approvals or waits for a turn to end gets another outcome.",
    "Handle both outcomes, or set the behaviour you need instead of relying on the default.",
  ),
  "setting-refused": breaking(
    "A tool that writes or passes the setting can no longer start the agent.",
    "Leave the setting out from this release on, or give it another value.",
  ),
  "setting-ignored": breaking(
    "A tool that relies on the setting runs without it, and may not be told.",
    "Set it at another level or with a flag, and check that it took effect.",
  ),
  credential: breaking(
    "A gateway that expects the credential refuses the request, or is sent one that it should not get.",
    "Give the credential in a way that this release sends, and check the header at the gateway.",
  ),
  "method-refused": breaking(
    "A client that calls it on a default thread gets an error, though the schema may still have it.",
    "Follow the refusal's message, or start the thread with the options that the method needs.",
  ),
  "usage-meaning": breaking(
    "A cost tracker that sums or subtracts the field gets a wrong figure, with no error.",
    "Work out your totals by the agent's version, or use a field whose meaning is unchanged.",
  ),
  "hook-effect-lost": breaking(
    "A hook that relies on it is not run, or is not obeyed.",
    "Try your hook on this release, and move it to an event, matcher or return that works.",
  ),
  sharing: breaking(
    "A tool that opens a session while another process has it gets another outcome.",
    "Close the session in the first process, or fork it.",
  ),
  "screen-moves": breaking(
    "A tool that waits for a still screen in this state waits for ever.",
    "Wait for the text that you need, or compare only the rows of the dialog.",
  ),
  "file-gone": breaking(
    "A tool that reads the file or the table finds nothing.",
    "Look for what replaces it, and prefer the agent's own interfaces to its files.",
  ),
  "kind-gone": breaking(
    "A reader or client that relies on it gets nothing.",
    "Take what it gave from another record or method, and keep reading it for older releases.",
  ),
  "kind-missing": breaking(
    "A reader that counts these, or waits for one, comes up short.",
    "Treat it as optional, and wait on a record that is written in every case.",
  ),
  "field-gone": breaking(
    "A reader of the field gets nothing, or throws.",
    "Make the field optional in your reader, with a fallback for its value.",
  ),
  "field-type": breaking("A typed reader rejects the record, and an untyped one may throw.", "Accept both types."),
  "field-required": breaking("A client that leaves the field out is refused.", "Always send the field."),
  "field-optional": breaking(
    "A typed client rejects a message that lacks the field.",
    "Make the field optional in your types, or generate them again from this release's schema.",
  ),
  "choice-gone": breaking(
    "A client that sends the value is refused, and one that waits for it never sees it.",
    "Stop sending the value from this release on, and do not wait for it.",
  ),
  "wrapper-new": breaking(
    "A reader that does not know the tag shows it as the person's own words.",
    "Strip the tag before you show the text or compare it with what you sent.",
  ),
  "verdict-worse": breaking(
    "What the scenario checks no longer holds, for our own reader and controller at least.",
    "Read the failed check, and try your own tool on that scenario before you upgrade.",
  ),
  "dialog-options": notable(
    "A tool that picks an option by its label may not find it.",
    "Match the old labels and the new.",
  ),
  wording: notable(
    "A tool that matches these rows may miss them.",
    "Match the old wording and the new, or a shorter part that both share.",
  ),
  "title-wording": notable("A tool that matches the terminal's title may miss it.", "Match the old title and the new."),
  behaviour: notable(
    "A tool that relies on the old behaviour should be tried again.",
    "Run your own tests for it against this release.",
  ),
  "hook-effect": notable(
    "A hook, or a program that the agent notifies, is run at other times or with other input.",
    "Check that yours is safe to run in the new case, and filter by its input.",
  ),
  "request-shape": notable(
    "A gateway that checks, rewrites or translates requests may refuse or drop it.",
    "Pass unknown headers and fields through, and try your gateway on this release.",
  ),
  "setting-other": notable(
    "A tool that relies on the setting, on its default or on a quiet start may act otherwise.",
    "Set what you rely on explicitly, and follow any warning.",
  ),
  "setting-unlisted": notable(
    "A tool that writes the setting may find it ignored. It may also live on under its old name.",
    "Check that it still takes effect.",
  ),
  "method-accepted": notable(
    "Nothing that exists breaks. Older releases refuse it.",
    "Check the version before you call it.",
  ),
  mcp: notable(
    "An MCP server that relies on the old behaviour should be tried again.",
    "Answer unknown methods with an error, ignore unknown fields, and try your server on this release.",
  ),
  "tool-argument": notable(
    "A hook or viewer that reads the tool's input may meet other arguments.",
    "Treat each argument as optional, and ignore those that you do not know.",
  ),
  "file-new": notable(
    "A tool that copies, cleans or watches the agent's home may miss part of its state.",
    "Decide whether your backups, mounts and clean-up should cover it.",
  ),
  "no-longer-seen": notable(
    "Perhaps nobody. No scenario sets out to cause it, so the agent may well still have it.",
    "If your tool relies on it, cause it on this release and see.",
  ),
  "kind-new": notable(
    "A reader that rejects what it does not know must learn it.",
    "Skip the kinds that you do not know.",
  ),
  "field-nullable": notable("A reader that takes the field's type from one example will meet a null.", "Accept null."),
  "value-gone": notable(
    "A reader that compares with it no longer finds a match.",
    "Compare with what stands in its place as well.",
  ),
  "value-new": notable("A reader with a closed list of values must learn it.", "Give unknown values a default case."),
  "command-new": notable(
    "Nothing that exists breaks. It cannot be passed to older releases.",
    "Check the version before you pass it.",
  ),
  "tool-new": notable(
    "A tool that lists or handles each of these will meet a new one.",
    "Decide whether your allow-lists and hook matchers should cover it.",
  ),
  "tools-offered": notable(
    "A scripted or proxied model may have to look a tool up before it calls it.",
    "Call only the tools that the request offers.",
  ),
  "feature-switch": notable(
    "A configuration that sets the switch, or relies on its default, may act otherwise.",
    "Set the switches that you rely on explicitly.",
  ),
  "default-model": notable(
    "A proxy or a price list must know the new model.",
    "Add the model to your lists, or name the model that you want.",
  ),
  "verdict-other": notable(
    "A scenario has another verdict, which is no new failure.",
    "Nothing, unless you were waiting for this scenario to work.",
  ),
  "field-new": cosmetic("Only a reader that rejects unknown fields.", "Ignore unknown fields."),
  "setting-new": cosmetic("Nobody. Older releases do not know it.", "Check the version before you set it."),
  "refusal-wording": cosmetic("Only a client that matches the error's text.", "Match the old text and the new."),
  "cache-mark": cosmetic(
    "Only a gateway that looks for `cache_control` on one kind of block.",
    "Accept it on any block.",
  ),
  "field-compatible": cosmetic("Nobody: what was sent is still accepted, and nothing new is given.", "Nothing."),
  "model-list": cosmetic("Only a tool that picks a model by its place in the list.", "Pick a model by its name."),
  redrawn: cosmetic(
    "Only a tool that matches borders, padding or where a row wraps.",
    "Join wrapped rows and drop borders before you match.",
  ),
  indent: cosmetic("Only a tool that matches a row's exact indent.", "Trim each row before you match it."),
  style: cosmetic("Only a tool that reads colours or attributes.", "Check the colours and attributes that you read."),
} satisfies Record<string, Rule>;

export type RuleId = keyof typeof RULES;
