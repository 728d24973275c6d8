// An application's routes: the table with its filters, above the flow of the one that is chosen.

import { type Answers, type Meta, type Route, edition, get } from "./api";
import { byID, count, figure, note, patch } from "./dom";
import { FlowView } from "./flow";
import type { Host } from "./state";
import { Table } from "./table";

const typingPause = 120;
const noRoutes = "No route is known here. docs/applications.md lists the frameworks that jarvis knows, and how to describe another.";

const isUntested = ({ tests }: Route) => tests.sure === 0 && tests.possible === 0;

export class Routes {
  private readonly input = byID<HTMLInputElement>("filter");
  private readonly table = new Table(byID("table"), ({ id, handler }) => {
    this.host.change({ route: id, select: handler.id ?? "", line: handler.line ?? 0 });
  });
  private readonly flow: FlowView;
  private listed: { asked: string; untested: boolean; answer: Answers["routes"] } | undefined;
  private marked = "";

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
      this.table.focus(0);
    });
    byID("untested").addEventListener("click", () => host.change({ untested: !host.state.untested }));
  }

  async load(signal: AbortSignal): Promise<Meta> {
    const { repo, filter, untested, route } = this.host.state;
    if (document.activeElement !== this.input) this.input.value = filter;
    byID("untested").ariaPressed = String(untested);
    const [meta, asked, last] = [await get("meta", { repo }, signal), JSON.stringify([repo, filter]), this.listed];
    const stands = last?.asked === asked && edition(last.answer.meta) === edition(meta);
    const answer = stands ? last.answer : await get("routes", { repo, q: filter.trim() }, signal);
    signal.throwIfAborted();
    if (!stands || last.untested !== untested) {
      if (last?.asked !== asked || last.untested !== untested) byID("rows").scrollTop = 0;
      this.listed = { asked, untested, answer };
      this.list(answer);
    }
    const current = this.table.mark(route);
    await this.flow.load(signal);
    if (this.marked !== route) requestAnimationFrame(() => current?.scrollIntoView({ block: "nearest" }));
    this.marked = route;
    return meta;
  }

  private list({ routes, notes = [] }: Answers["routes"]): void {
    const { filter, untested } = this.host.state;
    const lacking = routes.filter(isUntested);
    const shown = untested ? lacking : routes;
    this.table.list(shown);
    const empty = routes.length > 0 ? "A test reaches each of these routes." : filter.trim() ? "No route fits that." : noRoutes;
    byID("no-rows").textContent = shown.length === 0 ? empty : "";
    patch(byID("route-notes"), ...notes.map(note));
    byID("route-counts").textContent = `${count(routes.length, "route")} · ${figure(lacking.length)} untested`;
  }
}
