// What the panel lists when nothing is selected: the results of a search, or the dead code.

import { type Entry, type List, type Meta, get } from "./api";
import { h, note } from "./dom";
import { type Lengths, type Section, section } from "./entries";
import type { Host } from "./state";

/** What the picture adds to the panel. */
export interface Offer {
  /** Whether the selection is open. It is not set if the selection cannot be opened. */
  open?: boolean | undefined;
  toggle?(): void;
  /** The arrows in view that close cycles. */
  cycles?: Entry[] | undefined;
}

export interface Context {
  host: Host;
  meta: Meta;
  offer: Offer;
  lengths: Lengths;
  signal: AbortSignal;
}

export type Parts = (HTMLElement | false | undefined)[];

export const title = (text: string) => h("h2", { "data-key": "title", tabindex: -1 }, text);

export function closer(host: Host): HTMLElement {
  const click = () => host.change({ select: "", line: 0 });
  return h("button", { class: "close", "aria-label": "Clear the selection", "data-key": "close", click }, "×");
}

export function listed({ host, lengths }: Context, spec: Section, list: List): HTMLElement {
  return section(spec, list, lengths, (entry) => host.jump(entry));
}

export async function results(context: Context): Promise<Parts> {
  const { repo, q } = context.host.state;
  const found = await get("search", { repo, q, limit: context.lengths.most(50) }, context.signal);
  return [h("header", {}, h("div", { class: "kind" }, "search"), title(q)), listed(context, { title: "Results", first: 50 }, found)];
}

export async function deadCode(context: Context): Promise<Parts> {
  const dead = await get("dead", { repo: context.host.state.repo, limit: context.lengths.most(20) }, context.signal);
  const { unjudged, unjudgedLanguages, notes = [] } = dead;
  const none = unjudged || unjudgedLanguages ? "none in what is judged" : "none";
  const list = (name: string, meaning: string, first: number, entries: List) =>
    listed(context, { title: name, first, none, lead: [h("p", { class: "lead" }, meaning)] }, entries);
  return [
    h("header", {}, title("Dead code"), h("p", { class: "facts" }, "Select anything to see why it is dead, or how it is reached.")),
    unjudged && note(`Not judged, for want of an entry point: ${unjudged.join(", ")}.`),
    unjudgedLanguages && note(`Not judged, since the evidence is too thin: ${unjudgedLanguages.join(", ")}.`),
    ...notes.map(note),
    list("Dead", "No entry point, test or doubt leads to it.", 20, dead),
    list("Doubtful", "Something that references do not show may use it.", 8, dead.doubtful),
    list("Used only by tests", "No entry point leads to it.", 8, dead.testOnly),
  ];
}
