// The repositories page: a card for each, below the graph of which requires which.

import { type Answers, type Dependency, type Status, edition, get } from "./api";
import { type Child, badge, count, figure, focusIn, h, note, put, refocus, svg, worded } from "./dom";
import { shorten } from "./paint";
import { format, parse } from "./state";
import { hues } from "./theme";

const [mostSkipped, mostNamed] = [200, 3];
const box = { w: 170, h: 34, across: 270, down: 52 };

const linkTo = (repo: string) => format({ ...parse(""), repo });

/** Puts each repository one column to the right of all that require it. A cycle is cut where it closes. */
function columnsOf(edges: Dependency[]): string[][] {
  const depths = new Map<string, number>();
  const depth = (repo: string): number => {
    if (!depths.has(repo)) {
      depths.set(repo, -1);
      depths.set(repo, 1 + Math.max(-1, ...edges.filter((edge) => edge.to === repo).map((edge) => depth(edge.from))));
    }
    return depths.get(repo)!;
  };
  const columns: string[][] = [];
  for (const repo of new Set(edges.flatMap((edge) => [edge.from, edge.to]))) (columns[depth(repo)] ??= []).push(repo);
  return columns;
}

function diagram(edges: Dependency[]): SVGElement {
  const columns = columnsOf(edges);
  const rows = Math.max(...columns.map((column) => column.length));
  const places = new Map<string, { x: number; y: number }>();
  for (const [i, column] of columns.entries()) {
    for (const [j, repo] of column.entries())
      places.set(repo, { x: 1 + i * box.across, y: (j + (rows - column.length + 2) / 2) * box.down });
  }
  const arrows = edges.map(({ from, to, packages }) => {
    const [a, b] = [places.get(from)!, places.get(to)!];
    const [left, right] = [a.x + box.w, b.x - 2];
    const lift = b.x - a.x === box.across ? 0 : box.down * (a.y > b.y ? -0.8 : 0.8); // around what lies between
    const d = `M${left} ${a.y}C${left + 50} ${a.y - lift} ${right - 50} ${b.y - lift} ${right} ${b.y}`;
    return svg(
      "path",
      { d, class: "requires", "marker-end": "url(#head)" },
      svg("title", {}, `${from} requires ${packages.join(", ")} of ${to}`),
    );
  });
  const boxes = [...places].map(([repo, { x, y }]) =>
    svg(
      "a",
      { href: linkTo(repo), "aria-label": repo },
      svg("rect", { x, y: y - box.h / 2, width: box.w, height: box.h, rx: 8 }),
      svg("text", { x: x + box.w / 2, y }, shorten(repo, 22)),
    ),
  );
  const head = svg("marker", { id: "head", viewBox: "0 0 8 8", refX: 7, refY: 4, markerWidth: 6, markerHeight: 6, orient: "auto" });
  head.append(svg("path", { d: "M0 0L8 4L0 8z" }));
  return svg("svg", { width: (columns.length - 1) * box.across + box.w + 2, height: (rows + 0.8) * box.down }, head, ...arrows, ...boxes);
}

function languages({ languages: all }: Status): Child[] {
  if (all.length === 0) return [];
  const swatch = (i: number, share?: number) => {
    const element = h("i");
    element.style.background = `var(--hue-${1 + (i % (hues - 1))})`;
    if (share) element.style.flexGrow = String(share);
    return element;
  };
  const cells = (tag: "th" | "td", ...texts: string[]) => texts.map((text) => h(tag, {}, text));
  const rows = all.map(({ name, files, lines, parseErrors, scipFiles }, i) => {
    const coverage = scipFiles > 0 ? `${Math.floor((100 * scipFiles) / files)}%` : "none";
    return h("tr", {}, h("td", {}, swatch(i), name), ...cells("td", figure(files), figure(lines), figure(parseErrors), coverage));
  });
  return [
    h("div", { class: "shares" }, ...all.map(({ lines }, i) => swatch(i, lines))),
    h("table", {}, h("tr", {}, ...cells("th", "Language", "Files", "Lines", "Parse errors", "SCIP")), ...rows),
  ];
}

const meanings: Record<string, string> = {
  partial: "Partial: some files of the working tree are not in the index, so answers may lack what they hold.",
  degraded: "Degraded: a SCIP indexer failed, so jarvis's own resolver answers for its language.",
  failed: "Failed: there is no usable index, or the checkout is gone.",
};

/** Says what a status means, with its notes, and any other files that make the index partial. */
function explanation({ status, skipped, pendingFiles, notes = [] }: Status): Child {
  const causes = status === "partial" ? skipped.filter((skip) => skip.remedy && !notes.join().includes(skip.path)) : [];
  const lines = [...new Set(causes.map((skip) => skip.reason))].map((reason) => {
    const files = causes.filter((skip) => skip.reason === reason);
    const more = files.length > mostNamed ? ` and ${figure(files.length - mostNamed)} more` : "";
    const paths = files.slice(0, mostNamed).map((skip) => skip.path);
    return `${paths.join(", ")}${more}: ${reason}; ${files[0]!.remedy}.`;
  });
  if (status === "partial" && pendingFiles > 0) lines.push("New files are added when the repository is next opened or asked about.");
  const items = [...notes, ...lines].map((line) => h("li", {}, ...worded(line)));
  return (meanings[status] || items.length > 0) && h("div", { class: "note" }, meanings[status], h("ul", {}, ...items));
}

function card(status: Status): HTMLElement {
  const { repo, indexing, skipped, freshness } = status;
  const facts = [
    count(status.files, "file"),
    `${status.bytes < 1e6 ? `${Math.round(status.bytes / 1e3)} kB` : `${(status.bytes / 1e6).toFixed(1)} MB`} of index`,
    status.commit?.slice(0, 7),
    status.generatedAt && `updated ${new Date(status.generatedAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}`,
    status.pendingFiles && `${count(status.pendingFiles, "file")} changed since`,
  ];
  const troubles = status.indexers.filter((run) => run.problem || run.missing);
  const folded = (summary: string, lines: Child[][]) =>
    lines.length > 0 &&
    h(
      "details",
      {},
      h("summary", { "data-key": repo + summary }, summary),
      h("ul", { tabindex: 0 }, ...lines.map((line) => h("li", {}, ...line))),
    );
  const causesFirst = skipped.toSorted((a, b) => Number(!a.remedy) - Number(!b.remedy));
  const skips = causesFirst.slice(0, mostSkipped).map(({ path, reason }): Child[] => [h("code", {}, path), ` ${reason}`]);
  if (skipped.length > mostSkipped) skips.push([`${figure(skipped.length - mostSkipped)} more are in /api/status`]);
  return h(
    "article",
    { "aria-label": repo },
    h(
      "h2",
      {},
      h("a", { href: linkTo(repo), "data-key": repo }, repo),
      badge(status.status.replace("_", " ")),
      freshness && freshness !== "unknown" && badge(freshness),
    ),
    h("div", { class: "path" }, status.root),
    h("div", { class: "facts" }, facts.filter(Boolean).join(" · ")),
    explanation(status),
    indexing && note(progress(indexing)),
    ...languages(status),
    folded(
      `${count(troubles.length, "SCIP indexer")} missing or failed`,
      troubles.map((run) => [h("code", {}, run.indexer), ` ${[run.project, run.problem, run.recovery].filter(Boolean).join(" · ")}`]),
    ),
    folded(count(skipped.length, "skipped file"), skips),
  );
}

export function progress({ stage, done, total }: NonNullable<Status["indexing"]>): string {
  return total > 0 ? `Indexing: ${stage}, ${figure(done)} of ${count(total, "file")}` : `Indexing: ${stage}`;
}

export class Repositories {
  private readonly graph = h("section", { class: "dependencies", "aria-label": "Dependencies" });
  private readonly cards = h("div", { class: "cards" });
  /** The cards by their content, so that one that has not changed stays as the user has unfolded it. */
  private made = new Map<string, HTMLElement>();
  private editions: string | undefined;

  constructor(element: HTMLElement) {
    put(element, this.graph, this.cards);
  }

  /** Lists the repositories at once, and again when each has been compared with its working tree. */
  async load(signal: AbortSignal): Promise<Status[]> {
    if (this.made.size === 0) this.list((await get("repos", {}, signal)).repos);
    const { repos } = await get("repos", { check: true }, signal);
    this.list(repos);
    const editions = repos.map(edition).join();
    if (editions !== this.editions) this.join(await get("dependencies", {}, signal));
    this.editions = editions;
    return repos;
  }

  private list(repos: Status[]): void {
    const keys = repos.map((status) => JSON.stringify(status));
    if (keys.length > 0 && keys.join() === [...this.made.keys()].join()) return;
    this.made = new Map(keys.map((key, i) => [key, this.made.get(key) ?? card(repos[i]!)]));
    const empty = h("p", {}, "No repository is indexed. Run ", h("code", {}, "jarvis index"), " in a project's folder.");
    const focus = focusIn(this.cards);
    put(this.cards, ...this.made.values(), repos.length === 0 && empty);
    refocus(this.cards, focus);
  }

  private join({ edges, notes = [] }: Answers["dependencies"]): void {
    const caption =
      edges.length > 0
        ? "An arrow points to the repository whose package is required."
        : "No indexed repository requires a package of another.";
    put(
      this.graph,
      h("h2", {}, "Dependencies"),
      h("div", { class: "facts" }, caption),
      edges.length > 0 && diagram(edges),
      ...notes.map(note),
    );
  }
}
