// The layers: a box for each folder, above those that it uses, with arrows between the parts of each open folder.

import type { Scene } from "./api";
import { inWorker } from "./offload";
import { arrow, arrowhead, fill, measure, stroke, tallies } from "./paint";
import { type Edge, type Frame, type Layout, type Place, type View, colourOf, inBox, mostEdges } from "./picture";
import { fontSize, labelOf, titleHeight } from "./tiles";

export class LayerView implements View {
  touches = inBox;

  arrange(scene: Scene): Promise<Layout> {
    return inWorker("ranks", scene);
  }

  draw(frame: Frame): number {
    const { picture, places, layout } = frame;
    const seen = [...places.keys()].filter((i) => i > 0 && frame.inView(places[i]!));
    const closed = seen.filter((i) => !picture.nodes[i]!.open);
    const [arrows, edges] = [layout?.arrows ?? [], picture.edges.slice(0, mostEdges)];
    for (const i of seen) if (picture.nodes[i]!.open) drawBox(frame, i);
    for (const caption of layout?.captions ?? []) drawCaption(frame, caption);
    for (const each of arrows) drawArrow(frame, each);
    for (const edge of edges.toReversed()) drawEdge(frame, edge);
    for (const i of closed) drawBox(frame, i);
    for (const i of seen) drawName(frame, i);
    for (const i of closed) tallies(frame, i, { x: places[i]!.x + places[i]!.w / 2 + 5, y: places[i]!.y - places[i]!.h / 2 });
    return picture.selected > 0 ? edges.length : arrows.length;
  }
}

function drawBox(frame: Frame, i: number): void {
  const { pen, theme, picture, places, scale, hovered } = frame;
  const { x, y, w, h } = places[i]!;
  const { open, test, kind, matches } = picture.nodes[i]!;
  const [colour, alpha] = [colourOf(frame, i), picture.lit[i] || open ? 1 : 0.35];
  pen.beginPath();
  pen.roundRect(x - w / 2, y - h / 2, w, h, (open ? 10 : kind === "folder" ? 6 : 14) * scale);
  fill(pen, open ? theme.paper : theme.card);
  fill(pen, colour, open ? 0.06 : (kind === "folder" && !test ? 0.2 : 0.05) * alpha);
  if (i === picture.selected) stroke(pen, theme.ink, 2);
  else if (matches && !open) stroke(pen, theme.match, 2);
  else stroke(pen, colour, 1, i === hovered ? 1 : (open || test ? 0.45 : 0.8) * alpha);
}

/** Names shrink less than their boxes, for as long as they fit. */
function drawName({ pen, theme, picture, places, scale }: Frame, i: number): void {
  const { x, y, w, h } = places[i]!;
  const node = picture.nodes[i]!;
  if (scale < 0.25 && !node.open) return;
  const size = node.open ? Math.max(fontSize * scale, 9) : Math.max(fontSize * scale, Math.min(1.2 * fontSize * scale, 11));
  pen.font = `${node.kind === "folder" ? 600 : 400} ${size.toFixed(1)}px ${theme.sans}`;
  pen.globalAlpha = 1;
  pen.fillStyle = node.open || (picture.lit[i] && !node.test) ? theme.ink : theme.faint;
  pen.textAlign = node.open ? "left" : "center";
  if (node.open) pen.fillText(labelOf(node), x - w / 2 + 12 * scale, y - h / 2 + (titleHeight / 2 + 1) * scale, w - 16 * scale);
  else pen.fillText(labelOf(node), x, y + 0.5, w - 6 * scale);
}

function drawCaption({ pen, theme, scale, project }: Frame, caption: Place & { text: string }): void {
  if (scale < 0.4) return;
  const [{ x, y }, half] = [project(caption), (caption.w * scale) / 2];
  const font = (pen.font = `${Math.max(11 * scale, 9).toFixed(1)}px ${theme.sans}`);
  pen.beginPath();
  pen.moveTo(x - half + measure(pen, font, caption.text) + 8, y);
  pen.lineTo(x + half, y);
  stroke(pen, theme.faint, 1, 0.3);
  [pen.globalAlpha, pen.fillStyle, pen.textAlign] = [1, theme.faint, "left"];
  pen.fillText(caption.text, x - half, y);
}

/** The arrows of what the pointer is on stand out, and all step back for those of a selection. */
function drawArrow({ pen, theme, picture, scale, hovered, project }: Frame, each: NonNullable<Layout["arrows"]>[number]): void {
  const points = each.points.map(project);
  const weight = Math.min(Math.log10(each.uses) / 3, 1);
  const pointed = each.from === hovered || each.to === hovered;
  const colour = each.closes ? theme.dead : !pointed ? theme.faint : each.to === hovered ? theme.inward : theme.outward;
  const alpha = pointed ? 1 : picture.selected > 0 ? 0.12 : each.closes ? 0.9 : 0.55 + 0.35 * weight;
  const [tip, size] = [points.at(-1)!, Math.min(Math.max(8 * scale, 5.5), 10)];
  const sign = Math.sign(tip.y - points[0]!.y);
  const before = { x: tip.x, y: tip.y - 0.8 * size * sign };
  const shaft = points.map((point) => ((point.y - before.y) * sign > 0 ? before : point));
  pen.beginPath();
  pen.moveTo(shaft[0]!.x, shaft[0]!.y);
  for (let i = 1; i < shaft.length; i++) {
    const [a, b] = [shaft[i - 1]!, shaft[i]!];
    pen.bezierCurveTo(a.x, b.y - 0.25 * (b.y - a.y), b.x, a.y + 0.25 * (b.y - a.y), b.x, b.y);
  }
  if (each.closes) pen.setLineDash([4, 3]);
  stroke(pen, colour, each.closes ? 1.3 : 1 + 1.3 * weight * Math.min(scale, 1), alpha);
  pen.setLineDash([]);
  arrowhead(pen, before, tip, colour, size, pointed || picture.selected < 0 ? 1 : alpha);
}

/** Joins the selection to another box by their facing sides. Uses in the two directions do not share a line. */
function drawEdge(frame: Frame, edge: Edge): void {
  const [from, to] = [frame.places[edge.from]!, frame.places[edge.to]!];
  const stacked = Math.abs(to.y - from.y) > (from.h + to.h) / 2;
  const [along, across, length, breadth] = stacked ? (["y", "x", "h", "w"] as const) : (["x", "y", "w", "h"] as const);
  const sign = Math.sign(to[along] - from[along]);
  const port = (box: Place, other: Place, side: number) => ({
    x: 0,
    y: 0,
    [along]: box[along] + (side * box[length]) / 2,
    [across]: box[across] + 0.35 * box[breadth] * Math.tanh((other[across] - box[across]) / 300) + 4 * sign,
  });
  const [start, end] = [port(from, to, sign), port(to, from, -sign)];
  const reach = (end[along] - start[along]) / 2;
  arrow(frame, edge, [start, { ...start, [along]: start[along] + reach }, { ...end, [along]: end[along] - reach }, end]);
}
