import { basename, dirname, extname, join } from "node:path";
import { type Command, Option } from "commander";
import { CompatError, EXIT_CODES } from "../../../recorders/error.js";
import { type Documents, FORMATS } from "../../../reports/formats.js";
import { renderMarkdown, renderStepSummary } from "../../../reports/markdown.js";
import { NOTICE } from "../../../reports/pages/pages.js";
import { printable } from "../../../reports/printable.js";
import type { Report } from "../../../reports/result.schema.js";
import { counted } from "../../../reports/wording.js";
import type { Selection } from "../../corpus/select.js";
import { framesFiles } from "../../releases/facts/frames.js";
import { indexedAgents, loadFacts } from "../../releases/history/load.js";
import { reportFromFixtures } from "../../releases/report/from-fixtures.js";
import { releaseNotes, terminalFindings } from "../../releases/report/notes.js";
import { PAGES_FOLDER, pagesOf, stalePages, updatePages } from "../../releases/report/pages.js";
import { writeSite } from "../../releases/report/site.js";
import { portableReport, writeDocuments } from "../../releases/report/write.js";
import { exitCodeFor } from "../exit-code.js";
import { note, print, printJson } from "../output.js";
import { addSelection, chooseFixtures, type SelectionOptions } from "../selection.js";
import { targetFlag } from "../target.js";

/** The formats that give one document. Each takes the report with portable paths, and with this machine's. */
const DOCUMENTS = {
  markdown: async (portable, local) => ({
    "report.md": renderMarkdown(portable, await terminalFindings(local.results)),
  }),
  json: async (portable) => FORMATS.json(portable),
  junit: async (portable) => ({ "junit.xml": (await import("../../../reports/junit.js")).renderJunit(portable) }),
  github: async (portable) => ({ "summary.md": renderStepSummary(portable) }),
} satisfies Record<string, (portable: Report, local: Report) => Promise<Documents>>;

type Format = "pages" | "html" | keyof typeof DOCUMENTS;

const BY_EXTENSION: Record<string, Format> = { ".md": "markdown", ".json": "json", ".xml": "junit" };

interface Options extends SelectionOptions {
  format?: Format;
  out?: string;
  check?: boolean;
}

export function define(command: Command): void {
  const formats = new Option("--format <format>", "pages by default, or markdown if only some fixtures are selected");
  addSelection(command)
    .addOption(formats.choices(["pages", "html", ...Object.keys(DOCUMENTS)]))
    .option(
      "--out <path>",
      `a folder, or a file with the format's extension (default: ${PAGES_FOLDER} for pages, .agent-compat/site for html, else standard output)`,
    )
    .option("--check", "write nothing, and exit 1 if the pages are stale")
    .action(async (paths: string[], options: Options) => {
      const format = formatOf(paths, options);
      const selection = await chooseFixtures(paths, options);
      if (format === "pages") await pages(selection, options);
      else if (format === "html") await site(selection, paths, options);
      else await document(format, selection, options);
    });
}

function formatOf(paths: string[], options: Options): Format {
  const { json, out, check } = options;
  const narrowed = paths.length > 0 || options.scenario !== undefined || targetFlag(options) !== undefined;
  const implied = check
    ? "pages"
    : (BY_EXTENSION[extname(out ?? "")] ?? (json ? "json" : narrowed ? "markdown" : "pages"));
  const format = options.format ?? implied;
  const refuse = (problem: string, hint: string) => new CompatError("usage", problem, { hint });
  if (check && format !== "pages")
    throw refuse(`--check is for the pages, not for --format ${format}.`, "Leave one out.");
  if (format === "html" && /\.html?$/i.test(out ?? "")) {
    throw refuse("The site is a folder of files, so --out cannot name a single page.", "Give --out a folder.");
  }
  if (narrowed && format === "pages") {
    throw refuse(
      "The pages cover a whole corpus, so they take no path, version or scenario.",
      "Name the corpus with --corpus, or use --format markdown.",
    );
  }
  if (json && format !== "json" && format in DOCUMENTS && out === undefined) {
    throw refuse(`--json and --format ${format} both want standard output.`, "Leave one out, or add --out.");
  }
  return format;
}

async function pages({ files, corpus }: Selection, { out = PAGES_FOLDER, check, json }: Options): Promise<void> {
  const { unreadable, ...releases } = await releaseNotes(files);
  if (unreadable[0]) {
    for (const { reason } of unreadable) note(`error: ${reason}`);
    throw new CompatError(
      unreadable[0].kind,
      `${counted(unreadable.length, "fixture")} could not be read, so the pages were left alone.`,
      {
        hint: "Restore or remove those fixtures, and run this again.",
      },
    );
  }
  const documents = { ...pagesOf(releases, corpus?.directory), ...framesFiles(releases, NOTICE) };
  const stale = check ? stalePages(out, documents) : await updatePages(out, documents);
  if (check && stale.length > 0) process.exitCode = EXIT_CODES.check;
  if (json) return printJson({ folder: out, pages: Object.keys(documents), stale });
  const total = counted(Object.keys(documents).length, "page");
  if (stale.length === 0) return print(`The ${total} in ${out} are up to date.`);
  const removed = stale.filter(({ state }) => state === "extra").length;
  if (!check)
    return print(
      `Wrote ${stale.length - removed} of the ${total} in ${out}${removed > 0 ? `, and removed ${removed}` : ""}.`,
    );
  for (const { page, state } of stale) print(printable(`${state}: ${join(out, page)}`));
  print('The pages are stale. Run "agent-compat report" with the same options but --check, and commit what it writes.');
}

async function site({ files }: Selection, paths: string[], { corpus, out, json }: Options): Promise<void> {
  // As with `when`, fixtures that are named are searched alone, and otherwise the published facts are searched too.
  const named = corpus !== undefined || paths.length > 0;
  const facts = named ? undefined : await Promise.all(indexedAgents().map((agent) => loadFacts(agent)));
  const { page, unreadable } = await writeSite(files, out, facts);
  process.exitCode = exitCodeFor([], unreadable);
  for (const { reason } of unreadable) note(`error: ${reason}`);
  if (json) printJson({ page });
  else print(`Wrote the site. Open ${printable(page)} in a browser.`);
}

async function document(format: keyof typeof DOCUMENTS, selection: Selection, { out, json }: Options): Promise<void> {
  const { report, unreadable } = await reportFromFixtures(selection);
  const portable = portableReport(report, out);
  const documents: Documents = await DOCUMENTS[format](portable, report);
  process.exitCode = exitCodeFor(report.results, unreadable);
  for (const { reason } of unreadable) note(`error: ${reason}`);
  if (out === undefined) return print(Object.values(documents).join("\n"));
  note(`Wrote ${(await writeTo(out, documents)).join(", ")}.`);
  if (json) printJson(portable);
}

function writeTo(out: string, documents: Documents): Promise<string[]> {
  const [only] = Object.entries(documents);
  const namesFile = only && extname(out) === extname(only[0]);
  return namesFile ? writeDocuments(dirname(out), { [basename(out)]: only[1] }) : writeDocuments(out, documents);
}
