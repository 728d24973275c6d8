// Keeps the picture in step with the state, and turns gestures into changes of it.

import { type Entry, type List, type Meta, type Parameters, type Relation, type Scene, edition, get } from "./api";
import { byID, count, h, put } from "./dom";
import { GraphView } from "./graph";
import { LayerView } from "./layers";
import { explain, report } from "./legend";
import { ModuleView } from "./modules";
import type { Offer } from "./overviews";
import { type Layout, Picture, type View } from "./picture";
import { Stage } from "./stage";
import { type Camera, type Host, type Page, type State, fold, holders, rootID } from "./state";

/** The id of the box that lists the affected routes, which stands for no file, and how many it lists. */
const [routesID, mostRoutes] = ["routes:", 10];

/** Adds a box with the routes that a change affects. */
function addRoutes(scene: Scene, { entries, total }: List, selected: string): void {
  if (total === 0) return;
  const parent = scene.nodes.length;
  scene.nodes.push({ id: routesID, name: "Affected routes", kind: "file", parent: 0, dependents: 0, children: total, affected: total });
  for (const { id = routesID, name } of entries.slice(0, mostRoutes)) {
    if (id === selected) [scene.selected, scene.focus] = [scene.nodes.length, []];
    scene.nodes.push({ id, name, kind: "route", parent, dependents: 0, affected: 1 });
  }
}

export class Explorer {
  readonly stage: Stage;

  private readonly views: Partial<Record<Page, View>> = {
    layers: new LayerView(),
    graph: new GraphView(),
    modules: new ModuleView(),
    changes: new ModuleView(),
  };
  private arranged: { key: string; layout: Promise<Layout> } | undefined;
  /** The id of what the camera goes to, once it is shown. */
  private aim = "";

  constructor(private readonly host: Host) {
    const idOf = (node: number) => this.stage.showing?.picture.nodes[node]?.id.replace(routesID, "") ?? "";
    this.stage = new Stage(byID("canvas"), {
      clicked: (node) => this.select(idOf(node)),
      doubleClicked: (node) => this.toggle(idOf(node)),
      hovered: (node, x, y) => this.describe(node, x, y),
      moved: (camera) => host.record({ camera }, false),
      drew: (picture, edges) => report(host.state, picture, edges),
      resized: () => this.restoreCamera(false),
    });
  }

  select(id: string): void {
    if (id !== this.host.state.select) this.host.change({ select: id, line: 0 });
  }

  /** Has the camera go to something in the next picture. */
  aimAt(id: string): void {
    this.aim = id;
  }

  /** Selects something, opens all that hides it, and goes there. */
  jump(entry: Entry): void {
    const { state } = this.host;
    const picture = this.stage.showing?.picture;
    const hiding = state.page === "routes" || state.page === "changes" ? [] : holders(entry, state.page !== "layers");
    const closed = hiding.filter((holder) => !picture?.nodes[picture.index.get(holder) ?? -1]?.open);
    this.aim = entry.id ?? "";
    this.host.change({ select: this.aim, line: entry.line ?? 0, ...fold(state, closed, true) });
  }

  private opens(node: number): boolean {
    const { id, kind, children } = this.stage.showing?.picture.nodes[node] ?? {};
    return Boolean(children) && id !== rootID && id !== routesID && (kind === "folder" || this.host.state.page !== "layers");
  }

  toggle(id: string): void {
    const { nodes = [], index } = this.stage.showing?.picture ?? {};
    const at = index?.get(id) ?? -1;
    if (!this.opens(at)) return;
    const { open, parent } = nodes[at]!;
    this.aim = open ? nodes[parent]!.id : id;
    this.host.change({ select: id, line: 0, ...fold(this.host.state, [id], !open) });
  }

  /** Closes what holds the selection. */
  ascend(): void {
    const { nodes = [], selected = -1 } = this.stage.showing?.picture ?? {};
    const parent = nodes[nodes[selected]?.parent ?? -1];
    if (parent?.open) this.toggle(parent.id);
    else if (parent && parent.id !== routesID) this.select(parent.id);
  }

  walk(dx: number, dy: number): void {
    const { picture, places } = this.stage.showing ?? {};
    if (!picture || !places) return;
    const next = this.stage.neighbour(picture.index.get(this.host.state.select) ?? picture.selected, dx, dy);
    if (next < 0) return;
    if (!this.stage.sees(next)) this.look([places[next]!.x, places[next]!.y, this.stage.camera()[2]]);
    this.host.change({ select: picture.nodes[next]!.id, line: 0 }, false);
  }

  /** Shows the whole picture. Without a camera, the layers may show only their top. */
  fit(): void {
    this.look(this.host.state.page === "layers" && this.stage.showing ? this.stage.framing(0) : undefined);
  }

  look(camera: Camera | undefined): void {
    this.host.record({ camera }, false);
    this.restoreCamera(true);
  }

  /** Shows the state. With the routes that a change affects, it shows that change. */
  async load(signal: AbortSignal, routes?: List): Promise<{ meta: Meta; offer: Offer }> {
    const { state } = this.host;
    const { page, repo, open, close, select } = state;
    const view = this.views[page]!;
    const marks: Parameters = routes ? { base: state.base || "HEAD" } : { q: state.q, dead: state.dead };
    const scene = await get(
      "scene",
      { repo, open, close, select, ...marks, boxes: view instanceof ModuleView, layers: page === "layers" },
      signal,
    );
    if (routes) addRoutes(scene, routes, select);
    const key = JSON.stringify([edition(scene.meta), page, scene.nodes.map((node) => node.id)]);
    if (this.arranged?.key !== key) this.arranged = { key, layout: view.arrange(scene) };
    const layout = await this.arranged.layout.catch((error: unknown) => {
      this.arranged = undefined;
      throw error;
    });
    signal.throwIfAborted();

    const marked = Boolean(routes ?? (state.q.trim() || state.dead));
    const picture = new Picture(scene, { hide: hidden(state, scene), marked, grey: Boolean(routes) });
    const last = this.stage.showing;
    const follows = this.stage.show({ view, picture, ...layout });
    const target = picture.index.get(this.aim) ?? (this.aim ? picture.selected : -1);
    const [before, after] = [last?.places[last.picture.selected], layout.places[picture.selected]];
    const camera = this.host.state.camera;
    if (target >= 0) this.host.record({ camera: target > 0 ? this.stage.framing(target) : undefined }, false);
    else if (follows && camera && before && after && edition(last!.picture.scene.meta) !== edition(scene.meta)) {
      // An edit has moved the selection, and the camera goes with it.
      this.host.record({ camera: [camera[0] + after.x - before.x, camera[1] + after.y - before.y, camera[2]] }, false);
    }
    this.aim = "";
    this.restoreCamera(follows);
    explain(state, picture);

    const selected = picture.nodes[picture.index.get(select) ?? -1];
    byID("announcer").textContent = selected ? `${selected.kind} ${selected.name}` : "";
    const folds =
      selected && this.opens(picture.selected) && (selected.open || picture.children[picture.selected]!.length !== selected.children);
    const toggle = () => this.toggle(this.host.state.select);
    return {
      meta: scene.meta,
      offer: { open: folds ? Boolean(selected.open) : undefined, toggle, cycles: select ? undefined : cycles(scene) },
    };
  }

  private restoreCamera(gently: boolean): void {
    const { stage } = this;
    if (!stage.showing) return;
    stage.look(this.host.state.camera ?? (stage.showing.view === this.views.layers ? stage.opening() : stage.framing(0)), gently);
  }

  private describe(at: number, x: number, y: number): void {
    const [tip, node] = [byID("tip"), this.stage.showing?.picture.nodes[at]];
    tip.hidden = !node || Boolean(node.open);
    if (!node || node.open) return;
    const facts = [
      node.id !== routesID && node.kind,
      node.kind === "folder" && count(node.files ?? 0, "file"),
      node.dependents > 0 && count(node.dependents, "dependent"),
      ...(["dead", "doubtful", "broken", "changed", "affected"] as const).filter((mark) => node[mark]),
    ];
    put(
      tip,
      h("b", {}, node.name),
      h("small", {}, facts.filter(Boolean).join(" · ")),
      this.opens(at) && h("small", {}, "Double-click to expand"),
    );
    tip.style.translate = `${Math.max(Math.min(x + 14, byID("canvas").clientWidth - tip.offsetWidth - 8), 0)}px ${y + 16}px`;
  }
}

/** The layers show what tests use only for a selection that has no other edges. */
function hidden({ page, hide }: State, { focus }: Scene): Relation[] {
  if (page !== "layers") return page === "changes" ? [] : hide;
  return focus.some((row) => row.slice(2, -1).some(Boolean)) ? ["tests"] : [];
}

/** Lists the arrows that close cycles, the strongest first. Each selects the part that it leaves. */
function cycles({ nodes, arrows }: Scene): Entry[] {
  const closing = arrows.filter((arrow) => arrow.closes).sort((a, b) => b.uses - a.uses);
  return closing.map(({ from, to, uses }) => {
    const { id, name, kind, parent } = nodes[from]!;
    return { id, kind, name: `${name} → ${nodes[to]!.name}`, path: parent > 0 ? nodes[parent]!.id : "", count: uses };
  });
}
