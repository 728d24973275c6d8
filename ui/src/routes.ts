// The table of an application's routes, above the flow of the one that is chosen.

import { type Answers, type Meta, type Route, type Tally, edition, get } from "./api";
import { badge, byID, count, figure, h, note, patch } from "./dom";
import { Lengths, where } from "./entries";
import { FlowView } from "./flow";
import { byPrefix } from "./prefixes";
import type { Host } from "./state";

const [firstRows, typingPause] = [150, 120];

const untested = ({ tests }: Route) => tests.sure === 0 && tests.possible === 0;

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

export class Routes {
  private readonly input = byID<HTMLInputElement>("filter");
  private readonly table = byID("table");
  private readonly flow: FlowView;
  private lengths = this.newLengths();
  private answer: { asked: string; table: Answers["routes"] } | undefined;
  /** Stands for all that the rows were made from. */
  private drawn = "";
  private marked = "";
  /** Lengthens the table as its end comes into view. */
  private readonly end = new IntersectionObserver(
    (seen) => seen.find((it) => it.isIntersecting)?.target.dispatchEvent(new Event("click")),
    {
      root: byID("rows"),
      rootMargin: "600px",
    },
  );

  constructor(private readonly host: Host) {
    this.flow = new FlowView(byID("flow"), host);
    let timer = 0;
    this.input.addEventListener("input", () => {
      clearTimeout(timer);
      timer = window.setTimeout(() => host.change({ filter: this.input.value }, false), typingPause);
    });
    this.input.addEventListener("keydown", (event) => {
      if (event.key !== "ArrowDown" && event.key !== "Enter") return;
      event.preventDefault();
      this.buttons()[0]?.focus();
    });
    byID("untested").addEventListener("click", () => host.change({ untested: !host.state.untested }));
    this.table.addEventListener("click", ({ target }) => {
      const id = (target as Element).closest("tr")?.dataset["route"];
      const { handler } = this.answer?.table.routes.find((route) => route.id === id) ?? {};
      if (id && handler) host.change({ route: id, select: handler.id ?? "", line: handler.line ?? 0 });
    });
    this.table.addEventListener("keydown", (event) => {
      const [by, all] = [{ ArrowDown: 1, ArrowUp: -1 }[event.key], this.buttons()];
      if (!by) return;
      event.preventDefault();
      all[all.indexOf(event.target as HTMLElement) + by]?.focus();
    });
  }

  private newLengths(): Lengths {
    return new Lengths(() => this.draw());
  }

  private buttons(): HTMLElement[] {
    return [...this.table.querySelectorAll<HTMLElement>(".route")];
  }

  async load(signal: AbortSignal): Promise<Meta> {
    const { repo, filter } = this.host.state;
    if (document.activeElement !== this.input) this.input.value = filter;
    byID("untested").ariaPressed = String(this.host.state.untested);
    const [meta, asked] = [await get("meta", { repo }, signal), JSON.stringify([repo, filter])];
    if (this.answer?.asked !== asked || edition(this.answer.table.meta) !== edition(meta)) {
      const table = await get("routes", { repo, q: filter.trim() }, signal);
      signal.throwIfAborted();
      if (this.answer?.asked !== asked) [this.lengths, byID("rows").scrollTop] = [this.newLengths(), 0];
      this.answer = { asked, table };
    }
    const current = this.draw();
    await this.flow.load(signal);
    if (this.marked !== this.host.state.route) requestAnimationFrame(() => current?.scrollIntoView({ block: "nearest" }));
    this.marked = this.host.state.route;
    return this.answer.table.meta;
  }

  /** Returns the row of the chosen route. */
  private draw(): Element | undefined {
    const { asked, table } = this.answer!;
    const { filter, route } = this.host.state;
    const lacking = table.routes.filter(untested);
    const groups = byPrefix(this.host.state.untested ? lacking : table.routes);
    const all = groups.flatMap(([, routes]) => routes);
    const chosen = all.findIndex(({ id }) => id === route);
    const length = Math.max(this.lengths.of("rows", firstRows), Math.ceil((chosen + 1) / firstRows) * firstRows);
    const stamp = JSON.stringify([asked, edition(table.meta), this.host.state.untested, length]);
    if (stamp !== this.drawn) {
      this.drawn = stamp;
      this.drawRows(groups, length);
      const more = this.lengths.button("rows", length, all.length - length, "more", firstRows);
      const empty = filter.trim() ? "No route fits that." : lacking.length < table.routes.length ? "A test reaches every route." : noRoutes;
      patch(byID("after-rows"), more, all.length === 0 && h("p", { class: "empty" }, empty));
      patch(byID("route-notes"), ...(table.notes ?? []).map(note));
      this.end.disconnect();
      for (const button of byID("after-rows").querySelectorAll("button")) this.end.observe(button);
      byID("route-counts").textContent = `${count(table.routes.length, "route")} · ${figure(lacking.length)} untested`;
    }
    const buttons = this.buttons();
    for (const button of buttons) {
      const [current, stop] = [button.dataset["key"] === route, button === buttons[Math.max(chosen, 0)]];
      if (button.hasAttribute("aria-current") !== current) button.ariaCurrent = current ? "true" : null;
      if ((button.tabIndex === 0) !== stop) button.tabIndex = stop ? 0 : -1;
    }
    return buttons[chosen]?.closest("tr") ?? undefined;
  }

  private drawRows(groups: [string, Route[]][], length: number): void {
    const bodies: HTMLElement[] = [];
    for (const [prefix, routes] of groups) {
      if (length <= 0) break;
      const heading = h("th", { colspan: 4, scope: "rowgroup" }, prefix, h("span", {}, figure(routes.length)));
      bodies.push(h("tbody", {}, h("tr", {}, heading), ...routes.slice(0, length).map(row)));
      length -= routes.length;
    }
    patch(this.table, this.table.children[0], ...bodies);
  }
}

const noRoutes = "No route is known here. docs/applications.md lists the frameworks that jarvis knows, and how to describe another.";
