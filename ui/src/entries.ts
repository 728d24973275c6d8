// Lists of folders, files and symbols.

import type { Entry, List } from "./api";
import { type Child, badge, figure, h } from "./dom";
import { glyph } from "./picture";

const confidences: Record<string, string> = {
  exact: "From a compiler's data",
  resolved: "Bound through scopes, imports and types",
  possible: "A guess: it may be something else",
};

export function where({ path, line }: Pick<Entry, "path" | "line">): string {
  return line ? `${path}:${line}` : path;
}

/** The parts of a line. Its count is shown if there is a word for what it counts. */
export function entryParts(entry: Entry, counted = ""): Child[] {
  const place = where(entry);
  const remark = entry.via ? `through ${entry.via}` : entry.note;
  return [
    h("span", { class: "glyph", title: entry.kind, "aria-hidden": true }, glyph(entry.kind)),
    h(
      "span",
      { class: "what" },
      h("span", { class: "name", title: entry.name }, entry.name),
      place &&
        place !== entry.name &&
        h("small", { class: "place", title: place }, entry.place && `${entry.place} at\u00a0`, h("span", {}, h("bdi", {}, place))),
      remark && h("small", { class: "remark" }, remark),
    ),
    counted && entry.count ? h("span", { class: "count", title: counted }, figure(entry.count)) : undefined,
    entry.confidence && badge(entry.confidence, confidences[entry.confidence]),
  ];
}

/** How much of each list is shown, which grows as the user asks for more. */
export class Lengths {
  private readonly asked = new Map<string, number>();

  constructor(private readonly grown: () => void) {}

  of(name: string, first: number): number {
    return this.asked.get(name) ?? first;
  }

  /** The limit of a request that covers all the lists. */
  most(first: number): number {
    return Math.max(first, ...this.asked.values());
  }

  /** A button that lengthens a list, if there is more of it. */
  button(name: string, shown: number, left: number, words = "more", step = 100): HTMLElement | undefined {
    const click = () => {
      this.asked.set(name, shown + step);
      this.grown();
    };
    return left > 0 ? h("button", { class: "more", "data-key": `more ${name}`, click }, `${figure(left)} ${words}`) : undefined;
  }
}

export interface Section {
  title: string;
  /** How many lines it has at first. */
  first: number;
  /** What the count on its lines is of. */
  counted?: string;
  /** What it says if it is empty. */
  none?: string;
  /** What comes between its title and its lines. */
  lead?: Child[];
}

export function section(spec: Section, list: List, lengths: Lengths, jump: (entry: Entry) => void): HTMLElement {
  const { title, first, counted, none = "none", lead = [] } = spec;
  const entries = list.entries.slice(0, lengths.of(title, first));
  const line = (entry: Entry) => {
    const key = [title, entry.id, entry.line].join(" ");
    const parts = entryParts(entry, counted);
    return h(
      "li",
      {},
      entry.id
        ? h("button", { class: "entry", "data-key": key, click: () => jump(entry) }, ...parts)
        : h("div", { class: "entry" }, ...parts),
    );
  };
  return h(
    "section",
    { "aria-label": title, "data-key": title, tabindex: -1 },
    h("h3", {}, title, h("span", {}, list.total > 0 ? figure(list.total) : none)),
    ...lead,
    h("ul", {}, ...entries.map(line)),
    lengths.button(title, entries.length, list.total - entries.length),
  );
}
