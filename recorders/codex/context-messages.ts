/**
 * Codex passes context to the model as user messages of its own making. Newer releases label each part; these are the
 * openings that tell them apart where there is no label.
 */
const OPENING = new RegExp(
  `^\\s*(?:${[
    "<(?:environment_context|user_instructions|turn_aborted|skill|recommended_plugins|subagent_notification)>",
    "# AGENTS\\.md instructions",
    "You are performing a CONTEXT CHECKPOINT",
    "Another language model started to solve",
  ].join("|")})`,
);

export const isCodexContext = (text: string): boolean => OPENING.test(text);
