// The rows of the table of routes. Each run of rows keeps its room, and has elements only while it is near the view.

import type { Route, Tally } from "./api";
import { badge, figure, h, patch } from "./dom";
import { where } from "./entries";
import { byPrefix } from "./prefixes";

const runLength = 25;

function tally({ sure, possible }: Tally, none: string): HTMLElement {
  const doubt =
    possible > 0 &&
    h(
      "span",
      { class: "maybe", title: `${figure(possible)} possible` },
      `${sure > 0 ? " +" : ""}${figure(possible)}`,
      h("span", {}, " possible"),
    );
  return h("td", { class: "number" }, sure > 0 && figure(sure), doubt, sure + possible === 0 && h("span", { class: "none" }, none));
}

function row({ id, method, path, possible, handler, clients, tests }: Route): HTMLElement {
  return h(
    "tr",
    { "data-route": id },
    h(
      "td",
      {},
      h(
        "button",
        { class: "route", "data-key": id, tabindex: -1, title: path },
        h("b", { "data-method": method }, method),
        " ",
        h("span", {}, path),
        possible && badge("possible", "A part of the path is not known"),
      ),
    ),
    h("td", { title: where(handler) }, handler.name, " ", h("small", {}, where(handler))),
    tally(clients, "–"),
    tally(tests, "none"),
  );
}

interface Run {
  /** The prefix and the place in it, which outlast an edit. */
  key: string;
  routes: Route[];
}

export class Table {
  private runs = new Map<Element, Run>();
  private readonly near = new Set<string>();
  private readonly watcher: IntersectionObserver;
  private chosen = "";

  constructor(
    private readonly table: HTMLElement,
    choose: (route: Route) => void,
  ) {
    this.watcher = new IntersectionObserver((seen) => this.scrolled(seen), { root: table.parentElement, rootMargin: "500px" });
    table.addEventListener("click", ({ target }) => {
      const line = (target as Element).closest("tr");
      const route = line && this.runs.get(line.parentElement!)?.routes.find(({ id }) => id === line.dataset["route"]);
      if (route) choose(route);
    });
    table.addEventListener("keydown", (event) => {
      const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!by) return;
      event.preventDefault();
      this.focus(this.buttons().indexOf(event.target as HTMLElement) + by);
    });
  }

  focus(at: number): void {
    this.buttons()[at]?.focus();
  }

  private buttons(): HTMLElement[] {
    return [...this.table.querySelectorAll<HTMLElement>(".route")];
  }

  list(routes: Route[]): void {
    const [runs, focused] = [new Map<Element, Run>(), document.activeElement?.getAttribute("data-key")];
    for (const [prefix, group] of byPrefix(routes)) {
      for (let first = 0; first < group.length; first += runLength) {
        const run = { key: `${first} ${prefix}`, routes: group.slice(first, first + runLength) };
        const heading = h("th", { colspan: 4, scope: "rowgroup" }, prefix, h("span", {}, figure(group.length)));
        const body = h("tbody", { "data-run": run.key }, first === 0 && h("tr", { class: "prefix" }, heading));
        body.style.setProperty("--rows", String(run.routes.length + Number(first === 0)));
        if (runs.size === 0 || this.near.has(run.key) || run.routes.some(({ id }) => id === focused)) body.append(...run.routes.map(row));
        runs.set(body, run);
      }
    }
    const made = [...runs.values()];
    patch(this.table, this.table.children[0], ...runs.keys());
    this.runs = new Map([...this.table.children].slice(1).map((body, i) => [body, made[i]!]));
    this.watcher.disconnect();
    for (const body of this.runs.keys()) this.watcher.observe(body);
  }

  /** Marks a route, which is then the table's stop for Tab, and returns its row. */
  mark(id = this.chosen): Element | undefined {
    this.chosen = id;
    for (const [body, run] of this.runs) if (run.routes.some((route) => route.id === id)) this.fill(body, run);
    const buttons = this.buttons();
    const current = buttons.find((button) => button.dataset["key"] === id);
    for (const button of buttons) {
      button.ariaCurrent = button === current ? "true" : null;
      button.tabIndex = button === (current ?? buttons[0]) ? 0 : -1;
    }
    return current?.closest("tr") ?? undefined;
  }

  private fill(body: Element, { routes }: Run): void {
    if (!body.querySelector(".route")) body.append(...routes.map(row));
  }

  private scrolled(seen: IntersectionObserverEntry[]): void {
    for (const { target: body, isIntersecting } of seen) {
      const run = this.runs.get(body);
      if (!run) continue;
      this.near[isIntersecting ? "add" : "delete"](run.key);
      if (isIntersecting) this.fill(body, run);
      else if (!body.querySelector(':focus, [tabindex="0"]')) for (const line of body.querySelectorAll("[data-route]")) line.remove();
    }
    this.mark();
  }
}
