// Strokes that the views share.

import { figure } from "./dom";
import { type Edge, type Frame, type Place, type Point, marksOf } from "./picture";

const widths = new Map<string, number>();

/** Measures a text in the pen's font, which the caller names because reading it back is slow. */
export function measure(pen: CanvasRenderingContext2D, font: string, text: string): number {
  if (widths.size > 50_000) widths.clear();
  let width = widths.get(font + text);
  if (width === undefined) widths.set(font + text, (width = pen.measureText(text).width));
  return width;
}

/** Cuts the middle out of a text, whose ends say the most. */
export function shorten(text: string, most: number): string {
  if (text.length <= most) return text;
  const tail = Math.max(Math.floor((most - 1) / 2), 0);
  return `${text.slice(0, Math.max(most - 1 - tail, 0))}…${text.slice(text.length - tail)}`;
}

export function disc(pen: CanvasRenderingContext2D, x: number, y: number, r: number): void {
  pen.beginPath();
  pen.arc(x, y, Math.max(r, 0), 0, 2 * Math.PI);
}

export function fill(pen: CanvasRenderingContext2D, colour: string, alpha = 1): void {
  pen.globalAlpha = alpha;
  pen.fillStyle = colour;
  pen.fill();
}

export function stroke(pen: CanvasRenderingContext2D, colour: string, width: number, alpha = 1): void {
  pen.globalAlpha = alpha;
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke();
}

/** An edge's weight beside that of the strongest, from 0 to 1. */
export function strength({ picture }: Frame, edge: Edge): number {
  return Math.log(1 + edge.weight) / Math.log(1 + Math.max(picture.edges[0]!.weight, 8));
}

/** Draws an edge of the selection: a curve in the colour of its direction, with an arrowhead. */
export function arrow(frame: Frame, edge: Edge, [start, first, second, end]: [Point, Point, Point, Point]): void {
  const { pen, theme, picture } = frame;
  const colour = edge.to === picture.selected ? theme.inward : theme.outward;
  const weight = strength(frame, edge);
  const alpha = (0.6 + 0.35 * weight) * (picture.edges.length > 60 ? 0.6 : 1);
  pen.beginPath();
  pen.moveTo(start.x, start.y);
  pen.bezierCurveTo(first.x, first.y, second.x, second.y, end.x, end.y);
  stroke(pen, colour, 0.9 + 1.3 * weight, alpha);
  arrowhead(pen, second, end, colour, 8);
}

export function arrowhead(pen: CanvasRenderingContext2D, from: Point, tip: Point, colour: string, size: number, alpha = 1): void {
  const angle = Math.atan2(tip.y - from.y, tip.x - from.x);
  pen.beginPath();
  pen.moveTo(tip.x, tip.y);
  for (const turn of [-0.42, 0.42]) pen.lineTo(tip.x - size * Math.cos(angle + turn), tip.y - size * Math.sin(angle + turn));
  fill(pen, colour, alpha);
}

/** Draws a node's counts as pills, in a row that ends at a point, and returns that row. */
export function tallies({ pen, theme, picture }: Frame, i: number, { x, y }: Point): Place {
  const end = x;
  for (const [n, colour] of marksOf(picture.nodes[i]!).toReversed()) {
    const font = (pen.font = `600 10px ${theme.sans}`);
    const width = Math.max(measure(pen, font, figure(n)) + 8, 15);
    pen.beginPath();
    pen.roundRect(x - width, y - 7.5, width, 15, 7.5);
    fill(pen, theme[colour]);
    pen.fillStyle = theme.paper;
    pen.textAlign = "center";
    pen.fillText(figure(n), x - width / 2, y + 0.5);
    x -= width + 2;
  }
  return { x: (x + end) / 2, y, w: end - x, h: 13 };
}
