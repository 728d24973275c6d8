// The canvas: its camera, the motion from one picture to the next, and what the pointer is on.

import { interpolateZoom } from "d3-interpolate";
import { select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import { type Frame, type Layout, type Picture, type Place, type Point, type View, inBox } from "./picture";
import type { Camera } from "./state";
import { type Theme, readTheme } from "./theme";

const [leastScale, legibleScale, restingScale, mostScale] = [0.01, 0.62, 1.15, 6];
const duration = matchMedia("(prefers-reduced-motion: reduce)").matches ? 1 : 380;

export interface Listener {
  /** The node is -1 for the background. */
  clicked(node: number): void;
  doubleClicked(node: number): void;
  hovered(node: number, x: number, y: number): void;
  /** The user has moved the camera. */
  moved(camera: Camera): void;
  drew(picture: Picture, edges: number): void;
  resized(): void;
}

interface Showing extends Layout {
  view: View;
  picture: Picture;
}

/** Gives the eased progress, from 0 to 1, of a motion that starts now. */
function motion(): () => number {
  const start = performance.now();
  return () => 1 - (1 - Math.min((performance.now() - start) / duration, 1)) ** 3;
}

export class Stage {
  showing: Showing | undefined;

  private theme: Theme = readTheme();
  private readonly pen: CanvasRenderingContext2D;
  private readonly zoomer = zoom<HTMLCanvasElement, unknown>().scaleExtent([leastScale, mostScale]).clickDistance(4);
  private onScreen: Place[] = [];
  private labels: Frame["labels"] = [];
  private hovered = -1;
  private requested = false;
  private morph: { from: Place[]; progress(): number } | undefined;
  private flight: { at(t: number): Camera; progress(): number } | undefined;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly listener: Listener,
  ) {
    this.pen = canvas.getContext("2d", { alpha: false })!;
    this.zoomer.on("zoom", (event: D3ZoomEvent<HTMLCanvasElement, unknown>) => {
      if (!event.sourceEvent) return;
      this.flight = undefined;
      this.hover(-1);
      this.redraw();
      listener.moved(this.camera());
    });
    select(canvas).call(this.zoomer).on("dblclick.zoom", null);
    canvas.addEventListener("click", (event) => listener.clicked(this.nodeAt(event)));
    canvas.addEventListener("dblclick", (event) => listener.doubleClicked(this.nodeAt(event)));
    canvas.addEventListener("pointermove", (event) => this.hover(event.buttons ? -1 : this.nodeAt(event), event));
    canvas.addEventListener("pointerleave", () => this.hover(-1));
    new ResizeObserver(() => {
      listener.resized();
      this.redraw();
    }).observe(canvas);
  }

  restyle(): void {
    this.theme = readTheme();
    this.redraw();
  }

  /** Shows a picture, and reports whether it follows on from the last. A new node grows out of what held it. */
  show(next: Showing): boolean {
    const last = this.showing;
    const follows = last?.view === next.view && last.picture.scene.meta.repo === next.picture.scene.meta.repo;
    if (!follows) this.morph = undefined;
    else if (last.places !== next.places) {
      const from: Place[] = [];
      for (const { id, parent } of next.picture.nodes) {
        from.push(last.places[last.picture.index.get(id) ?? -1] ?? { ...from[parent]!, w: 0, h: 0 });
      }
      this.morph = { from, progress: motion() };
    }
    this.showing = next;
    this.hover(-1);
    this.redraw();
    return follows;
  }

  camera(): Camera {
    const transform = zoomTransform(this.canvas);
    return [...transform.invert([this.canvas.clientWidth / 2, this.canvas.clientHeight / 2]), transform.k];
  }

  /** The camera that shows a node, and what it is tied to if that stays legible. For the root it shows everything. */
  framing(node: number): Camera {
    const { picture } = this.showing!;
    const open = picture.children[node]!.length > 0;
    const tied = node === picture.selected && !open ? picture.edges.flatMap((edge) => [edge.from, edge.to]) : [];
    const wide = this.fitting(node === 0 && open ? picture.children[0]! : [node, ...tied]);
    if (node === 0) return [wide[0], wide[1], Math.min(wide[2], 1.3 * restingScale)];
    const [x, y, room] = wide[2] > legibleScale ? wide : this.fitting([node]);
    return [x, y, Math.min(0.92 * room, restingScale)];
  }

  /** The camera that shows everything or, if no name could then be read, the top of it. */
  opening(): Camera {
    const [x, y, scale] = this.framing(0);
    if (scale > 0.52) return [x, y, scale];
    const top = y - this.showing!.places[0]!.h / 2;
    return [x, top + this.canvas.clientHeight / 2 / legibleScale, legibleScale];
  }

  private fitting(nodes: number[]): Camera {
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const i of nodes) {
      const { x, y, w, h } = this.showing!.places[i]!;
      [left, right] = [Math.min(left, x - w / 2), Math.max(right, x + w / 2)];
      [top, bottom] = [Math.min(top, y - h / 2), Math.max(bottom, y + h / 2)];
    }
    const room = Math.min((this.canvas.clientWidth - 96) / (right - left), (this.canvas.clientHeight - 64) / (bottom - top));
    return [(left + right) / 2, (top + bottom) / 2, room];
  }

  /** The camera that is so many times closer than the present one will be. */
  closer(factor: number): Camera {
    const [x, y, scale] = this.flight?.at(1) ?? this.camera();
    return [x, y, scale * factor];
  }

  look([x, y, wanted]: Camera, gently: boolean): void {
    const scale = Math.min(Math.max(wanted, leastScale), mostScale);
    this.flight = undefined;
    if (gently) {
      const [fromX, fromY, fromScale] = this.camera();
      const span = Math.max(this.canvas.clientWidth, 1);
      const path = interpolateZoom([fromX, fromY, span / fromScale], [x, y, span / scale]);
      this.flight = { at: (t) => [path(t)[0], path(t)[1], span / path(t)[2]], progress: motion() };
    } else this.place([x, y, scale]);
    this.redraw();
  }

  /** The nearest node without visible parts that lies in a direction from another, or from the middle of the view. */
  neighbour(of: number, dx: number, dy: number): number {
    const { picture, places } = this.showing!;
    const [x, y] = places[of] ? [places[of].x, places[of].y] : this.camera();
    let [best, least] = [-1, Infinity];
    for (const [i, place] of places.entries()) {
      const ahead = (place.x - x) * dx + (place.y - y) * dy;
      const cost = Math.abs(ahead) + 2.5 * Math.abs((place.x - x) * dy - (place.y - y) * dx);
      if (i > 0 && picture.children[i]!.length === 0 && (ahead > 1 || of < 0) && cost < least) [best, least] = [i, cost];
    }
    return best;
  }

  /** Reports whether a node is well inside the view. */
  sees(node: number): boolean {
    const { x = -1, y = -1 } = this.onScreen[node] ?? {};
    return x > 40 && y > 40 && x < this.canvas.clientWidth - 40 && y < this.canvas.clientHeight - 40;
  }

  private place([x, y, scale]: Camera): void {
    const middle = zoomIdentity.translate(this.canvas.clientWidth / 2, this.canvas.clientHeight / 2);
    select(this.canvas).property("__zoom", middle.scale(scale).translate(-x, -y));
  }

  private nodeAt({ offsetX, offsetY }: MouseEvent): number {
    const label = this.labels.findLast((box) => inBox(box, offsetX, offsetY));
    return label?.node ?? this.onScreen.findLastIndex((place, i) => i > 0 && this.showing?.view.touches(place, offsetX, offsetY));
  }

  private hover(node: number, event?: MouseEvent): void {
    this.listener.hovered(node, event?.offsetX ?? 0, event?.offsetY ?? 0);
    if (node === this.hovered) return;
    this.hovered = node;
    this.canvas.classList.toggle("pointing", node > 0);
    this.redraw();
  }

  private redraw(): void {
    if (this.requested) return;
    this.requested = true;
    requestAnimationFrame(() => {
      this.requested = false;
      this.draw();
    });
  }

  private draw(): void {
    const { canvas, pen, theme, showing } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    const [across, down] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
    if (width === 0) return;
    if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.globalAlpha = 1;
    pen.fillStyle = theme.paper;
    pen.fillRect(0, 0, width + 1, height + 1);
    if (!showing) return;

    const [flown, t] = [this.flight?.progress() ?? 1, this.morph?.progress() ?? 1];
    if (this.flight) this.place(this.flight.at(flown));
    const { k, x, y } = zoomTransform(canvas);
    this.onScreen = showing.places.map((to, i) => {
      const from = this.morph?.from[i] ?? to;
      const mix = (side: keyof Place) => k * (from[side] + (to[side] - from[side]) * t);
      return { x: x + mix("x"), y: y + mix("y"), w: mix("w"), h: mix("h") };
    });
    if (flown === 1) this.flight = undefined;
    if (t === 1) this.morph = undefined;
    const moving = Boolean(this.flight ?? this.morph);
    if (moving) this.redraw();
    canvas.ariaBusy = String(moving);

    pen.textBaseline = "middle";
    const inView = (p: Place) => Math.abs(p.x - width / 2) < (width + p.w) / 2 && Math.abs(p.y - height / 2) < (height + p.h) / 2;
    const project = (p: Point) => ({ x: x + k * p.x, y: y + k * p.y });
    const [{ picture }, { onScreen: places, hovered }, labels] = [showing, this, (this.labels = [])];
    const layout = this.morph ? undefined : showing;
    this.listener.drew(picture, showing.view.draw({ pen, theme, picture, places, scale: k, hovered, inView, layout, project, labels }));
  }
}
