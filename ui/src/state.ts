// What the page shows, all of which is kept in the URL's fragment.

import { type Entry, type Relation, encode, relations } from "./api";
import { isSymbol } from "./picture";

export const pages = ["layers", "graph", "modules", "routes", "changes", "repositories"] as const;
export type Page = (typeof pages)[number];
export const rootID = "./";

/** The point in the middle of the view, and the magnification. */
export type Camera = [x: number, y: number, scale: number];

export interface State {
  page: Page;
  repo: string;
  select: string;
  /** The line of the selection's file that was asked for, or 0. */
  line: number;
  q: string;
  dead: boolean;
  hide: Relation[];
  /** These depart from the first view, which the server chooses. */
  open: string[];
  close: string[];
  /** The route whose flow is drawn, and what narrows the table of routes. */
  route: string;
  filter: string;
  untested: boolean;
  /** What the working tree is compared with. Empty means HEAD. */
  base: string;
  /** Without one, the whole picture is fitted. */
  camera: Camera | undefined;
}

/** What a part of the page may do to the state. */
export interface Host {
  readonly state: State;
  /** Changes the state without showing it. A step can be undone with the browser's Back. */
  record(change: Partial<State>, step: boolean): void;
  change(change: Partial<State>, step?: boolean): void;
  /** Selects an entry at its line, and brings it into view. */
  jump(entry: Entry): void;
}

export function parse(fragment: string): State {
  const query = new URLSearchParams(fragment.replace(/^#/, ""));
  const [x = NaN, y = NaN, scale = NaN] = (query.get("at") ?? "").split(",").map(Number);
  return {
    page: pages.find((page) => page === query.get("view")) ?? "layers",
    repo: query.get("repo") ?? "",
    select: query.get("select") ?? "",
    line: Math.max(Number.parseInt(query.get("line") ?? "") || 0, 0),
    route: query.get("route") ?? "",
    filter: query.get("filter") ?? "",
    untested: query.get("untested") === "1",
    base: query.get("base") ?? "",
    q: query.get("q") ?? "",
    dead: query.get("dead") === "1",
    hide: relations.filter((relation) => query.getAll("hide").includes(relation)),
    open: query.getAll("open"),
    close: query.getAll("close"),
    camera: Number.isFinite(x + y + scale) && scale > 0 ? [x, y, scale] : undefined,
  };
}

export function format({ page, repo, camera, line, ...rest }: State): string {
  const at = camera ? [Math.round(camera[0]), Math.round(camera[1]), camera[2].toPrecision(3)].join() : "";
  return `#${encode({ view: page, repo, ...rest, line: line > 0 && line, at })}`;
}

type Folding = Pick<State, "open" | "close">;

export function fold(state: Folding, ids: string[], opened: boolean): Folding {
  const without = (list: string[]) => list.filter((id) => !ids.includes(id));
  const [open, close] = [without(state.open), without(state.close)];
  (opened ? open : close).push(...ids);
  return { open, close };
}

/** The ids of all that must be open for an entry to show, in a view that opens files or not. */
export function holders({ path, kind }: Entry, files: boolean): string[] {
  const folders = path.split("/").slice(0, -1);
  const ids = folders.map((_, i) => `${folders.slice(0, i + 1).join("/")}/`);
  return files && isSymbol(kind) ? [...ids, path] : ids;
}
