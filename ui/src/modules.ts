// The module view: a box for each file with its symbols inside, and the edges of the selection.

import type { Scene } from "./api";
import { arrange, header, row } from "./boxes";
import { count, figure } from "./dom";
import { arrow, fill, measure, shorten, stroke, tallies } from "./paint";
import { type Edge, type Frame, type Layout, type Place, type View, colourOf, glyph, inBox, isSymbol, marksOf, mostEdges } from "./picture";

/** Below this scale a row is a bar, since its text could not be read. */
const legible = 0.55;

export class ModuleView implements View {
  arrange(scene: Scene): Promise<Layout> {
    return Promise.resolve({ places: arrange(scene) });
  }

  touches = inBox;

  draw(frame: Frame): number {
    const { pen, theme, picture, places, scale } = frame;
    const seen = [...places.keys()].filter((i) => i > 0 && frame.inView(places[i]!));
    const boxes = seen.filter((i) => !isSymbol(picture.nodes[i]!.kind));
    const rows = seen.filter((i) => isSymbol(picture.nodes[i]!.kind));
    const lit = new Set(picture.nodes.flatMap((node, i) => (picture.lit[i] ? [i, node.parent] : [])));
    const edges = picture.edges.slice(0, mostEdges);
    for (const i of boxes) drawBox(frame, i, lit.has(i));
    pen.textAlign = "left";
    pen.font = `${(11.5 * scale).toFixed(1)}px ${theme.mono}`;
    const letter = pen.measureText("m").width;
    if (row * scale > 2) for (const i of rows) drawRow(frame, i, letter);
    for (const edge of edges.toReversed()) drawEdge(frame, edge);
    if (header * scale > 7) drawTitles(frame, boxes, lit);
    return edges.length;
  }
}

function drawBox(frame: Frame, i: number, lit: boolean): void {
  const { pen, theme, picture, places, scale, hovered } = frame;
  const node = picture.nodes[i]!;
  const { x, y, w, h } = places[i]!;
  const [left, top, corner] = [x - w / 2, y - h / 2, w < 30 ? 0 : 7 * scale];
  const touch = !node.open && (node.broken ? theme.dead : node.changed ? theme.match : node.affected && theme.accent);
  const colour = touch || colourOf(frame, i);
  const alpha = lit ? 1 : 0.4;
  pen.beginPath();
  pen.roundRect(left, top, w, h, corner);
  if (node.kind === "folder") fill(pen, colour, node.open ? 0.055 : 0.2 * alpha);
  else fill(pen, theme.card, alpha);
  if (i === picture.selected) stroke(pen, theme.ink, 2);
  else if (node.matches && !node.open) stroke(pen, theme.match, 2);
  else if (w >= 30) stroke(pen, colour, 1, i === hovered ? 0.9 : 0.4 * alpha);
  if (node.kind === "file") {
    pen.beginPath();
    pen.roundRect(left, top, w, header * scale, node.children ? [corner, corner, 0, 0] : corner);
    fill(pen, colour, (node.test ? 0.1 : 0.22) * alpha);
  }
}

function drawRow(frame: Frame, i: number, letter: number): void {
  const { pen, theme, picture, places, scale, hovered } = frame;
  const node = picture.nodes[i]!;
  const { x, y, w, h } = places[i]!;
  const left = x - w / 2;
  const own = marksOf(node)[0]?.[1];
  const mark = own ? theme[own] : node.dead || node.doubtful ? colourOf(frame, i) : undefined;
  if (mark || i === hovered || i === picture.selected) {
    pen.beginPath();
    pen.rect(left + 1, y - h / 2, w - 2, h);
    fill(pen, mark ?? theme.faint, 0.14);
    if (i === picture.selected) stroke(pen, theme.ink, 1.5);
  }
  const alpha = picture.lit[i] ? 1 : 0.42;
  const most = Math.floor((w - 32 * scale) / letter);
  pen.fillStyle = mark ?? colourOf(frame, i);
  if (scale < legible) {
    pen.globalAlpha = (mark ? 1 : 0.45) * alpha;
    pen.fillRect(left + 10 * scale, y - 2.5 * scale, Math.min(node.name.length * 7 * scale, w - 20 * scale), 5 * scale);
    return;
  }
  pen.globalAlpha = alpha;
  pen.fillText(node.broken ? "!" : node.changed ? "±" : glyph(node.kind), left + 10 * scale, y);
  pen.globalAlpha = 1;
  pen.fillStyle = node.dead ? theme.dead : picture.lit[i] ? theme.ink : theme.faint;
  const name = node.name.length > most && node.kind !== "route" ? node.name.replace(/^[^.]+\./, ".") : node.name; // its owner is the first to go
  pen.fillText(shorten(name, most), left + 24 * scale, y);
}

function drawTitles(frame: Frame, boxes: number[], lit: Set<number>): void {
  const { pen, theme, picture, places, scale } = frame;
  const write = (font: string, i: number, text: string, y: number) => {
    const { x, w } = places[i]!;
    const [width, room] = [measure(pen, font, text), w - 18 * scale];
    pen.fillText(width > room ? shorten(text, Math.floor((text.length * room) / width) - 1) : text, x - w / 2 + 10 * scale, y, room);
  };
  let font = (pen.font = `600 ${Math.max(12.5 * scale, Math.min(10, header * scale - 1)).toFixed(1)}px ${theme.sans}`);
  pen.globalAlpha = 1;
  for (const i of boxes) {
    pen.fillStyle = lit.has(i) || picture.children[i]!.some((child) => lit.has(child)) ? theme.ink : theme.faint;
    const { name, kind } = picture.nodes[i]!;
    const cramped = kind === "file" && measure(pen, font, name) > places[i]!.w - 18 * scale;
    write(
      font,
      i,
      kind === "folder" ? `${name}/` : cramped ? name.replace(/(?<=.)\.\w+$/, "") : name,
      places[i]!.y - places[i]!.h / 2 + (header / 2 + 1) * scale,
    );
  }
  font = pen.font = `${Math.max(11.5 * scale, 8).toFixed(1)}px ${theme.sans}`;
  pen.fillStyle = theme.faint;
  for (const i of boxes) {
    const { kind, open, children = 0, files = 0, lines = 0 } = picture.nodes[i]!;
    const hidden = children - picture.children[i]!.length;
    if (open || hidden === 0 || scale < (kind === "folder" ? 0.4 : legible)) continue;
    const text = kind === "folder" ? `${count(files, "file")} · ${count(lines, "line")}` : `+ ${figure(hidden)} more`;
    write(font, i, text, places[i]!.y + places[i]!.h / 2 - (row / 2 + 5) * scale);
  }
  for (const i of boxes) {
    const { x, y, w, h } = places[i]!;
    if (!picture.nodes[i]!.open) tallies(frame, i, { x: x + w / 2 - 4, y: y - h / 2 });
  }
}

/** Joins the facing sides of two boxes, or their right sides if one is above the other. */
function drawEdge(frame: Frame, edge: Edge): void {
  const { places, scale } = frame;
  const [from, to] = [places[edge.from]!, places[edge.to]!];
  const apart = Math.abs(to.x - from.x) > (from.w + to.w) / 2 + 1;
  const leaves = apart ? Math.sign(to.x - from.x) : 1;
  const enters = apart ? -leaves : 1;
  const port = (box: Place, side: number) => ({
    x: box.x + (side * box.w) / 2,
    y: box.y - box.h / 2 + Math.min(box.h, header * scale) / 2,
  });
  const [start, end] = [port(from, leaves), port(to, enters)];
  const reach = Math.max(apart ? Math.abs(end.x - start.x) / 2 : Math.abs(end.y - start.y) / 6, 26 * scale);
  arrow(frame, edge, [start, { x: start.x + leaves * reach, y: start.y }, { x: end.x + enters * reach, y: end.y }, end]);
}
