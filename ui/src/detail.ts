// All that is known of the selection, or with none of the repository.

import { type Detail, get } from "./api";
import { badge, count, h, note } from "./dom";
import { type Section, where } from "./entries";
import { type Context, type Parts, closer, listed, title } from "./overviews";
import { isSymbol } from "./picture";
import { coloured, listing } from "./source";
import { rootID } from "./state";

const [firstEntries, firstLines, linesAbove, moreLines] = [8, 24, 8, 200];

const sections: Record<string, Omit<Section, "first">> = {
  contents: { title: "Contents", counted: "Dependents" },
  central: { title: "Most used symbols", counted: "Dependents" },
  callers: { title: "Callers", counted: "Calls" },
  callees: { title: "Callees", counted: "Calls" },
  references: { title: "Other references", counted: "Uses" },
  supertypes: { title: "Supertypes" },
  subtypes: { title: "Subtypes" },
  usedBy: { title: "Used by", counted: "Uses" },
  uses: { title: "Uses", counted: "Uses" },
  tests: { title: "Tests", counted: "Uses" },
};

const verdicts: Record<string, [title: string, meaning: string]> = {
  dead: ["Why it is dead", "No entry point, test or doubt leads to it. Whatever uses it is dead too."],
  doubtful: ["Why it is doubtful", "No entry point is known to lead to it, but this may:"],
  "test-only": ["Why only tests use it", "No entry point leads to it, but a test does:"],
  live: ["Why it is live", "An entry point leads to it:"],
  unjudged: [
    "Why it is not judged",
    "Its language gives too little evidence, its package has no entry point, or it is generated, vendored, a sample or empty.",
  ],
};

function editorLink(root: string, path: string, line: number): string {
  const absolute = `${root.replaceAll("\\", "/")}/${path}`.replace(/^\//, "");
  return `vscode://file/${absolute.split("/").map(encodeURIComponent).join("/")}:${line}`;
}

const holds = ({ firstLine = 0, lastLine = 0 }: Detail, line: number) => line >= firstLine && line <= lastLine;

export async function detail(context: Context): Promise<Parts> {
  const { host, offer, lengths, signal } = context;
  const { repo, select, dead } = host.state;
  const about = await get("detail", { repo, id: select || rootID, dead, limit: lengths.most(firstEntries) }, signal);
  const line = about.overloads && !holds(about, host.state.line) ? 0 : host.state.line; // a signature stands for the implementation
  const lists = Object.entries(sections).map(([name, spec]) => {
    const list = about.lists[name];
    return list && listed(context, { ...spec, first: firstEntries }, list);
  });
  const code = about.firstLine && about.lines > 0 ? await source(context, about, about.firstLine, line) : undefined;
  const cycles = select ? about.lists["cycles"] : offer.cycles && { entries: offer.cycles, total: offer.cycles.length };
  const [name, lead] = select
    ? ["Uses that close a cycle", "What these lines use depends, in turn, on the selection."]
    : ["Cycles", "Each of these arrows is the weakest of a cycle. Select one for its lines."];
  return [
    header(context, about, line || about.line),
    ...(about.notes ?? []).map(note),
    verdict(context, about),
    !!cycles?.total && listed(context, { title: name, first: 5, counted: "Uses", lead: [h("p", { class: "lead" }, lead)] }, cycles),
    ...(isSymbol(about.kind) || line > 0 ? [code, ...lists] : [...lists, code]),
  ];
}

function header({ host, meta, offer }: Context, about: Detail, line: number | undefined): HTMLElement {
  const { select } = host.state;
  const facts = [
    about.kind === "folder" && count(about.files ?? 0, "source file"),
    !select.startsWith("key:") && count(about.lines, "line"),
    about.count && count(about.count, "dependent"),
    about.overloads && count(about.overloads.length, "signature"),
  ];
  const signature = about.overloads?.join("\n") ?? about.signature;
  const button = (key: string, text: string, click: () => void) => h("button", { class: "button", "data-key": key, click }, text);
  return h(
    "header",
    { "data-id": select },
    select && closer(host),
    h("div", { class: "kind" }, select ? about.kind : "repository", about.verdict && badge(about.verdict)),
    title(about.name),
    select && h("div", { class: "path" }, where({ path: about.path, line })),
    h("div", { class: "facts" }, facts.filter(Boolean).join(" · ")),
    signature && h("pre", { class: "signature" }, ...coloured(signature, about.language)),
    about.summary && h("p", { class: "summary", tabindex: 0 }, about.summary, about.summaryByModel && badge("by a model")),
    select &&
      h(
        "div",
        { class: "actions" },
        offer.open !== undefined && button("fold", offer.open ? "Collapse" : "Expand", () => offer.toggle?.()),
        about.kind === "route" && button("flow", "Show its flow", () => host.change({ page: "routes", route: select })),
        about.kind !== "folder" &&
          h("a", { class: "button", "data-key": "editor", href: editorLink(meta.root, about.path, line ?? 1) }, "Open in VS Code"),
      ),
  );
}

function verdict(context: Context, about: Detail): HTMLElement | undefined {
  const [name, meaning] = verdicts[about.verdict ?? ""] ?? [];
  const trail = about.lists["trail"] ?? { entries: [], total: 0 };
  return name ? listed(context, { title: name, first: Infinity, none: "", lead: [h("p", { class: "lead" }, meaning)] }, trail) : undefined;
}

/** Shows a declaration from its start, or the lines around the one that was asked for. */
async function source({ host, lengths, signal }: Context, about: Detail, start: number, line: number): Promise<HTMLElement> {
  const { repo } = host.state;
  const within = line === 0 || holds(about, line);
  // A declaration of one line, as a route's is, means little without its neighbours.
  const [top, end] = within && about.lines > 1 ? [start, start + about.lines] : [1, Infinity];
  const anchor = line || start;
  const above = Math.min(lengths.of("above", linesAbove), anchor - top);
  const below = Math.min(lengths.of("below", end === Infinity ? linesAbove : firstLines - Math.min(above, linesAbove)), end - anchor);
  const first = anchor - above;
  const { lines, total } = await get("source", { repo, path: about.path, from: first, limit: above + below }, signal);
  const marked = line || (end === Infinity ? start : 0);
  return h(
    "section",
    { "aria-label": "Source", "data-key": "Source", tabindex: -1 },
    h("h3", {}, about.overloads ? "Implementation" : "Source"),
    lengths.button("above", above, first - top, "lines above", moreLines),
    h("div", { class: "source", tabindex: 0, "data-key": "listing" }, listing(lines, first, marked, about.language)),
    lengths.button("below", below, Math.min(end, total + 1) - first - lines.length, "more lines", moreLines),
  );
}
