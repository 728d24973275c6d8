// The flow of one route, from left to right: a column for each stage, and wires between them.

import { type Entry, type Flow, type Step, asFailure, get } from "./api";
import { type Child, badge, failed, figure, h, note, patch, svg } from "./dom";
import { Lengths, where } from "./entries";
import type { Host } from "./state";

/** A step's height with the gap below it, as in the style sheet, and the width of the wires between two columns. */
const [pitch, gutter] = [62, 24];
const [firstSteps, moreSteps] = [5, 50];

interface Column {
  title: string;
  /** Null is a wire that only passes through. */
  steps: (Entry | null)[];
  /** For each step, the row of the column before that leads to it. Without these, all of that column do. */
  from?: number[];
}

/** The columns that have something. The handler's own effects pass the column of its calls by a wire. */
function columnsOf({ clients, tests, middleware, handler, calls, effects, listeners }: Flow): Column[] {
  const direct = calls.length > 0 && effects.some((effect) => !effect.after);
  const called = direct ? [null, ...calls] : calls;
  const rowOf = (steps: (Entry | null)[], { after }: Step) =>
    Math.max(
      steps.findIndex((step) => step?.id === after),
      0,
    );
  const sorted = effects.toSorted((a, b) => rowOf(called, a) - rowOf(called, b));
  const heard = listeners.toSorted((a, b) => rowOf(sorted, a) - rowOf(sorted, b));
  const askers = [...clients, ...tests.map((test) => ({ ...test, kind: "test" }))];
  const columns = [
    { title: "Middleware", steps: middleware },
    { title: "Handler", steps: [handler] },
    { title: "Calls", steps: called },
    { title: "Leads to", steps: sorted, from: sorted.map((effect) => rowOf(called, effect)) },
    { title: "Which runs", steps: heard, from: heard.map((listener) => rowOf(sorted, listener)) },
  ];
  return [{ title: "Clients and tests", steps: askers }, ...columns.filter((column) => column.steps.length > 0)];
}

const possible = (step: Entry | null | undefined) => step?.confidence === "possible";

/** The wires from the steps shown of one column to those of the next. */
function wires(left: Column, right: Column): SVGElement {
  const y = (row: number) => row * pitch + 28;
  const path = (d: string, step: Entry | null | undefined, head: boolean) =>
    svg("path", { d, class: possible(step) ? "possible" : undefined, "marker-end": head ? "url(#tip-of-wire)" : undefined });
  const [middle, end] = [gutter / 2 - 2, gutter - 1];
  const shared = right.from ? [] : left.steps.map((step, row) => path(`M0 ${y(row)}H${middle}V${y(Math.max(row - 1, 0))}`, step, false));
  const own = right.steps.map((step, row) => {
    // What follows from a step that is not shown hangs on the button that shows it.
    const from = right.from && Math.min(right.from[row]!, left.steps.length);
    const d =
      from === undefined
        ? `M${middle} ${y(Math.max(row - 1, 0))}V${y(row)}`
        : `M0 ${y(from)}C${middle} ${y(from)} ${middle - 6} ${y(row)} ${end - 6} ${y(row)}`;
    return left.steps.length > 0 && path(`${d}H${step ? end : gutter}`, step, step !== null);
  });
  return svg(
    "svg",
    { class: "wires", width: gutter, height: pitch * Math.max(left.steps.length + 0.5, right.steps.length), "aria-hidden": true },
    ...shared,
    ...own,
  );
}

/** A long name loses its owner or its folder, and may break between its words. */
function breakable({ name, kind }: Entry): Child[] {
  const isCode = !["file", "route", "event", "job", "template"].includes(kind);
  const own = name.length <= 22 ? name : kind === "template" ? name.replace(/.*\//, "") : isCode ? name.replace(/.*\./, "") : name;
  return own.split(/(?<=[^_][._/-])|(?<=[a-z])(?=[A-Z])/).flatMap((word) => [word, h("wbr")]);
}

export class FlowView {
  private shown: { id: string; flow: Flow; lengths: Lengths } | undefined;

  constructor(
    private readonly element: HTMLElement,
    private readonly host: Host,
  ) {}

  async load(signal: AbortSignal): Promise<void> {
    const { repo, route: id } = this.host.state;
    if (!id) return void ([this.element.hidden, this.shown] = [true, undefined]);
    try {
      const flow = await get("flow", { repo, id }, signal);
      signal.throwIfAborted();
      this.shown = { id, flow, lengths: this.shown?.id === id ? this.shown.lengths : new Lengths(() => this.draw()) };
      this.draw();
    } catch (error) {
      signal.throwIfAborted();
      const retry = () => this.host.change({}, false);
      patch(this.element, h("header", {}, this.closer()), failed(asFailure(error), retry));
    }
    this.element.hidden = false;
  }

  private closer(): HTMLElement {
    const click = () => this.host.change({ route: "", select: "", line: 0 });
    return h("button", { class: "close", "aria-label": "Close the flow", "data-key": "close", click }, "×");
  }

  private draw(): void {
    const { flow, lengths } = this.shown!;
    const full = columnsOf(flow);
    const columns = full.map((column) => ({ ...column, steps: column.steps.slice(0, lengths.of(column.title, firstSteps)) }));
    const drawn = columns.flatMap(({ title, steps }, i) => {
      const total = full[i]!.steps.filter(Boolean).length;
      const column = h(
        "section",
        { "aria-label": title, "data-key": title, tabindex: -1 },
        h("h3", {}, title, total > 1 && h("span", {}, figure(total))),
        h(
          "ul",
          {},
          ...steps.map((step) => (step ? h("li", {}, this.step(step, title)) : h("li", { class: "through", "aria-hidden": true }))),
        ),
        total === 0 && h("p", { class: "facts" }, "None known"),
        lengths.button(title, steps.length, full[i]!.steps.length - steps.length, "more", moreSteps),
      );
      return i > 0 ? [wires(columns[i - 1]!, columns[i]!), column] : [column];
    });
    const name = h("button", { "data-key": "route", title: where(flow.route), click: () => this.host.jump(flow.route) }, flow.route.name);
    const scrolled = this.element.querySelector(".columns")?.scrollLeft ?? 0;
    patch(
      this.element,
      h(
        "header",
        {},
        this.closer(),
        h("h2", {}, name, possible(flow.route) && badge("possible")),
        h("span", { class: "key" }, "dashed steps are guesses"),
      ),
      h("div", { class: "columns" }, ...drawn),
      ...(flow.notes ?? []).map(note),
    );
    this.element.querySelector(".columns")!.scrollLeft = scrolled;
  }

  private step(step: Entry, column: string): HTMLElement {
    const { select, line } = this.host.state;
    const tagged = column === "Leads to" || step.kind === "test";
    const place = step.via ? `through ${step.via}` : where({ ...step, path: step.path.split("/").at(-1)! });
    return h(
      "button",
      {
        class: possible(step) ? "step possible" : "step",
        "data-key": [column, step.id, step.line].join(" "),
        "aria-current": step.id === select && (step.line ?? 0) === line,
        title: `${step.name}\n${where(step)}`,
        click: () => this.host.jump(step),
      },
      h("span", { class: "name" }, ...breakable(step)),
      h("small", {}, possible(step) && h("em", {}, "possible "), tagged && h("b", {}, `${step.kind} `), place),
    );
  }
}
