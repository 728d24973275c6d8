// The graph view: discs sized by their dependents, in a ring for each open folder or file.

import type { Scene } from "./api";
import { inWorker } from "./offload";
import { arrow, disc, fill, measure, shorten, strength, stroke, tallies } from "./paint";
import { type Edge, type Frame, type Layout, type Place, type Point, type View, colourOf, isType, marksOf, mostEdges } from "./picture";

const mostLabels = 220;
const mostDimLabels = 45;
const mostTallies = 150;

export class GraphView implements View {
  arrange(scene: Scene): Promise<Layout> {
    return inWorker("forces", scene);
  }

  touches(place: Place, x: number, y: number): boolean {
    return Math.hypot(place.x - x, place.y - y) <= place.w / 2 + 4;
  }

  draw(frame: Frame): number {
    const { picture, places } = frame;
    const seen = picture.byRank.filter((i) => i > 0 && frame.inView(places[i]!));
    const rings = seen.filter((i) => picture.nodes[i]!.open).sort((a, b) => a - b);
    const discs = seen.filter((i) => !picture.nodes[i]!.open);
    const room = picture.selected > 0 ? mostEdges : Math.min(mostEdges, 40 + 2 * discs.length);
    const edges = picture.edges.filter((edge) => frame.inView(places[edge.from]!) || frame.inView(places[edge.to]!)).slice(0, room);
    for (const i of rings) drawRing(frame, i);
    for (const i of discs) if (!picture.lit[i]) drawDisc(frame, i);
    for (const edge of edges.toReversed()) (picture.selected > 0 ? drawArrow : drawEdge)(frame, edge);
    for (const i of discs) if (picture.lit[i]) drawDisc(frame, i);
    drawLabels(frame, rings, discs, drawTallies(frame, discs));
    return edges.length;
  }
}

function drawRing(frame: Frame, i: number): void {
  const { pen, theme, picture, places, hovered } = frame;
  const { x, y, w } = places[i]!;
  const colour = colourOf(frame, i);
  disc(pen, x, y, w / 2);
  if (picture.nodes[i]!.parent > 0) fill(pen, theme.paper); // or the tints would mix to grey
  fill(pen, colour, 0.06);
  if (i === picture.selected) stroke(pen, colour, 2);
  else stroke(pen, colour, 1, i === hovered ? 0.7 : 0.3);
}

/** The outermost node that holds one end of an edge and not the other. */
function cluster({ picture }: Frame, end: number, other: number): number {
  while (end > 0 && !picture.holds(picture.nodes[end]!.parent, other)) end = picture.nodes[end]!.parent;
  return end;
}

const between = (a: Point, b: Point, t: number): Point => ({ x: a.x + (b.x - a.x) * t, y: a.y + (b.y - a.y) * t });

function rim(of: Place, towards: Point): Point {
  return between(of, towards, (of.w / 2 + 2) / (Math.hypot(towards.x - of.x, towards.y - of.y) || 1));
}

/** An edge of the selection runs from rim to rim. Its bend lies between the two, or the head would point back out of a ring. */
function drawArrow(frame: Frame, edge: Edge): void {
  const [from, to] = [frame.places[edge.from]!, frame.places[edge.to]!];
  const bent = (a: Point, b: Point, t: number): Point => {
    const { x, y } = between(a, b, t);
    return { x: x + (b.y - a.y) * 0.09, y: y - (b.x - a.x) * 0.09 };
  };
  const [near, far] = [rim(from, to), rim(to, from)];
  const [first, second] = [bent(near, far, 1 / 3), bent(near, far, 2 / 3)];
  arrow(frame, edge, [rim(from, first), first, second, rim(to, second)]);
}

/** Edges between the same two clusters are drawn towards one line, and so form a bundle. */
function drawEdge(frame: Frame, edge: Edge): void {
  const { pen, theme, picture, places } = frame;
  const [from, to] = [places[edge.from]!, places[edge.to]!];
  const [source, target] = [places[cluster(frame, edge.from, edge.to)]!, places[cluster(frame, edge.to, edge.from)]!];
  const control = (t: number): Point => {
    const { x, y } = between(between(from, to, t), between(source, target, t), 0.7);
    return { x: x + (to.y - from.y) * 0.09, y: y - (to.x - from.x) * 0.09 };
  };
  const [first, second] = [control(1 / 3), control(2 / 3)];
  const weight = strength(frame, edge) ** 2;
  const dimmed = !picture.lit[edge.from] || !picture.lit[edge.to];
  pen.beginPath();
  pen.moveTo(from.x, from.y);
  pen.bezierCurveTo(first.x, first.y, second.x, second.y, to.x, to.y);
  stroke(pen, theme.hue(picture.hue[edge.from]!), Math.max(1, 2.2 * weight), (0.13 + 0.42 * weight) * (dimmed ? 0.3 : 1));
}

function drawDisc(frame: Frame, i: number): void {
  const { pen, theme, picture, places, hovered } = frame;
  const node = picture.nodes[i]!;
  const { x, y, w } = places[i]!;
  const r = Math.max(w / 2, 1.5);
  const colour = colourOf(frame, i);
  const alpha = picture.lit[i] ? 1 : 0.27;
  if (r < 3) {
    pen.globalAlpha = alpha;
    pen.fillStyle = node.matches ? theme.match : colour;
    pen.fillRect(x - r, y - r, 2 * r, 2 * r);
  } else {
    disc(pen, x, y, r);
    if (isType(node.kind)) {
      pen.beginPath();
      pen.roundRect(x - 0.9 * r, y - 0.9 * r, 1.8 * r, 1.8 * r, 0.35 * r);
    }
    fill(pen, theme.paper);
    const solid = node.test && !node.dead ? 0.4 * alpha : alpha;
    if (node.kind === "folder") {
      stroke(pen, colour, 1.5, solid);
      disc(pen, x, y, r - Math.min(3.5, r / 2.5));
    }
    fill(pen, colour, solid);
  }
  if (i === picture.selected || i === hovered || (node.matches && r >= 3)) {
    disc(pen, x, y, r * (isType(node.kind) ? 1.15 : 1) + 3.5);
    stroke(pen, i === picture.selected ? theme.ink : node.matches ? theme.match : theme.faint, 2);
  }
}

/** Names the rings, and then as many discs as have room, the most important first. */
function drawLabels({ pen, theme, picture, places, scale, labels }: Frame, rings: number[], discs: number[], pills: Place[]): void {
  const taken: Place[] = [];
  const claim = (box: Place) =>
    !taken.some((other) => Math.abs(other.x - box.x) * 2 < other.w + box.w && Math.abs(other.y - box.y) * 2 < other.h + box.h) &&
    taken.push(box) > 0;
  pen.textAlign = "center";
  pen.lineJoin = "round";

  let font = (pen.font = `600 12px ${theme.sans}`);
  for (const i of rings) {
    const { x, y, w } = places[i]!;
    const node = picture.nodes[i]!;
    const text = shorten(node.name, 36) + (node.kind === "folder" ? "/" : "");
    const box = { x, y: y - w / 2, w: measure(pen, font, text) + 16, h: 20 };
    if (w < 36 || !claim(box)) continue;
    labels.push({ ...box, node: i });
    const colour = theme.hue(picture.hue[i]!);
    pen.beginPath();
    pen.roundRect(x - box.w / 2, box.y - 10, box.w, 20, 10);
    fill(pen, theme.card);
    stroke(pen, colour, 1, 0.6);
    pen.globalAlpha = 1;
    pen.fillStyle = theme.ink;
    pen.fillText(text, x, box.y + 0.5);
  }

  font = pen.font = `${scale > 1.1 ? 12 : 11}px ${theme.sans}`;
  pen.strokeStyle = theme.paper;
  pen.lineWidth = 3;
  const candidates = discs.filter((i, rank) => picture.lit[i] || rank < mostDimLabels).slice(0, 3 * mostLabels);
  for (const i of candidates) {
    const { x, y, w } = places[i]!;
    if (w > 13 && picture.lit[i]) taken.push({ x, y, w: 0.7 * w, h: 0.7 * w });
  }
  taken.push(...pills);
  const limit = taken.length + mostLabels;
  for (const i of candidates) {
    const { x, y, w } = places[i]!;
    const node = picture.nodes[i]!;
    const chosen = i === picture.selected;
    if (taken.length >= limit || (w < 4 && !chosen)) continue;
    const text = shorten(node.name, 26) + (node.kind === "folder" ? "/" : "");
    const [offset, width] = [w / 2 + (chosen || node.matches ? 13 : 9), measure(pen, font, text) + 6];
    const spots = [offset, -offset].map((dy) => ({ x, y: y + dy, w: width, h: 13 }));
    const box = spots.find(claim) ?? (chosen && spots[0]);
    if (!box) continue;
    labels.push({ ...box, node: i });
    pen.globalAlpha = 1;
    pen.fillStyle = picture.lit[i] && !node.test ? theme.ink : theme.faint;
    pen.strokeText(text, x, box.y);
    pen.fillText(text, x, box.y);
  }
}

/** Says how many findings and matches each closed node hides, and returns the room that this takes. */
function drawTallies(frame: Frame, discs: number[]): Place[] {
  const { picture, places } = frame;
  const marked = discs.filter((i) => picture.nodes[i]!.children && marksOf(picture.nodes[i]!).length > 0);
  return marked.slice(0, mostTallies).map((i) => {
    const { x, y, w } = places[i]!;
    return tallies(frame, i, { x: x + 0.36 * w + 14, y: y - 0.36 * w - 5 });
  });
}
