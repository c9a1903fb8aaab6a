/** Shorter names collide with words and with random ids too often. */
const DISTINCTIVE_LENGTH = 6;

/** Usual names of accounts and machines, and the vocabulary of the agents' screens and records. */
const WORDS = new Set(
  `account action active admin administrator agent agents alpine android answer anthropic apple approval archlinux
  assistant automation backend bridge build builder channel circleci claude client code coder codespace codespaces codex
  command compat completed composer computer config console container content context control controller daemon debian
  default deploy desktop dev developer docker engineer example fedora fixture github gitlab guest harness herdr home
  host jenkins laptop linux local localdomain localhost machine macbook main manager master message model network nobody
  node openai operator output permission person plugin private process profile project prompt proxy public python
  question record recorder remote replay report request response result review root runner sandbox scenario screen
  script server service session shared source status student system terminal test tester testing thinking thread
  ubuntu unknown user username vagrant version vscode window work worker working workspace workstation`.split(/\s+/),
);

/** Whether a user or host name is likely to occur in a recording without meaning the user or the host. */
export function isOrdinary(name: string): boolean {
  if (name.length < DISTINCTIVE_LENGTH || /^\d+$/.test(name)) return true;
  return name.split(/[-_.]/).every((word) => WORDS.has(word.toLowerCase()));
}
