// The layout of the layers: in each open folder, dagre puts every part above those that it uses.

import { Graph, layout } from "@dagrejs/dagre";
import type { Arrow, Scene } from "./api";
import { type Layout, type Place, type Point, childrenOf, nested } from "./picture";
import { boxHeight, fontSize, labelOf, titleHeight } from "./tiles";

const [gap, rankGap, padding] = [10, 34, 14];
/** A row that is wider than this is broken into several. */
const widestRow = 820;

type Routed = NonNullable<Layout["arrows"]>[number];

/** Keeps every arrow that no others imply and then, as room allows, the strongest of the rest. They come strongest first. */
function chosen(arrows: Arrow[]): Arrow[] {
  const parts = new Set(arrows.flatMap(({ from, to }) => [from, to])).size;
  const needed = arrows.filter((arrow) => !arrow.closes && !arrow.implied);
  const implied = arrows
    .filter((arrow) => arrow.implied)
    .slice(0, Math.max(Math.min(1.5 * parts, 50) - needed.length, 10 - needed.length, 0));
  return [...needed, ...implied, ...arrows.filter((arrow) => arrow.closes).slice(0, 10)];
}

/** Places the ends of some arrows, and routes those. Each pair in below puts one part under another, with no arrow. */
function rank(arrows: Arrow[], places: Place[], below: [number, number][]): { w: number; h: number; routed: Routed[] } {
  const graph = new Graph({ multigraph: true }).setGraph({ nodesep: 2.4 * gap, edgesep: 11, ranksep: rankGap });
  const parts = [...new Set(arrows.flatMap(({ from, to }) => [from, to]))].sort((a, b) => a - b);
  for (const i of parts) graph.setNode(`n${i}`, { width: places[i]!.w, height: places[i]!.h });
  const edges = arrows.map(({ from, to, closes, implied }, i) => {
    const edge = { weight: closes || implied ? 1 : 3, points: [] as Point[] };
    graph.setEdge(`n${closes ? to : from}`, `n${closes ? from : to}`, edge, String(i));
    return edge;
  });
  for (const [upper, lower] of below) graph.setEdge(`n${upper}`, `n${lower}`, { weight: 1 }, "below");
  layout(graph);
  for (const i of parts) Object.assign(places[i]!, { x: graph.node(`n${i}`).x, y: graph.node(`n${i}`).y });
  const rows = new Map<number, number>(); // the height of each, by its middle
  for (const i of parts) rows.set(places[i]!.y, Math.max(rows.get(places[i]!.y) ?? 0, places[i]!.h));
  const courses = arrows.map(({ from, to, closes }, i) => ({
    ends: (closes ? [to, from] : [from, to]).map((end) => places[end]!),
    passes: edges[i]!.points.slice(1, -1).filter((point) => rows.has(point.y)),
  }));
  const routed = arrows.map((arrow, i) => {
    const points = route(courses[i]!, courses, rows);
    return { ...arrow, points: arrow.closes ? points.toReversed() : points };
  });

  const all = [...parts.map((i) => places[i]!), ...routed.flatMap((arrow) => arrow.points)] as (Point & { w?: number })[];
  const left = all.reduce((least, { x, w = 0 }) => Math.min(least, x - w / 2), Infinity);
  for (const point of all) point.x -= left;
  return { w: all.reduce((most, { x, w = 0 }) => Math.max(most, x + w / 2), 0), h: graph.graph().height!, routed };
}

/** An arrow's upper and lower box, and where it passes each row between them. */
interface Course {
  ends: Place[];
  passes: Point[];
}

/**
 * Has an arrow go straight down through each row, and bend only between rows, so that it meets no box.
 * Those that share the side of a box are spread along it, in the order of where they go.
 */
function route(course: Course, all: Course[], rows: Map<number, number>): Point[] {
  const [top, bottom] = [0, 1].map((end) => {
    const box = course.ends[end]!;
    const next = ({ ends, passes }: Course) => (passes.at(-end) ?? ends[1 - end]!).x;
    const sharing = all.filter((other) => other.ends[end] === box).sort((a, b) => next(a) - next(b));
    const [at, pitch] = [sharing.indexOf(course), Math.min((box.w - 18) / sharing.length, 14)];
    const [first, last] = [box.x - box.w / 2 + 14 + at * pitch, box.x + box.w / 2 - 14 - (sharing.length - 1 - at) * pitch];
    const x = box.h > boxHeight ? Math.min(Math.max(next(course), first), last) : box.x + (at - (sharing.length - 1) / 2) * pitch;
    return [box.h, rows.get(box.y)!].map((h) => ({ x, y: box.y + (end === 0 ? h : -h) / 2 }));
  });
  const through = course.passes.flatMap(({ x, y }) => [-1, 1].map((side) => ({ x, y: y + (side * rows.get(y)!) / 2 })));
  return [...top!, ...through, ...bottom!.toReversed()];
}

/** Says which parts to put under which, so that no row is too wide. No arrow joins two parts of one row. */
function wrapping(parts: number[], places: Place[]): [number, number][] {
  const rows = new Map<number, number[]>();
  for (const i of parts.toSorted((a, b) => places[a]!.x - places[b]!.x)) rows.set(places[i]!.y, [...(rows.get(places[i]!.y) ?? []), i]);
  return [...rows.values()].flatMap((all) => {
    const row = all.filter((i) => places[i]!.h === boxHeight);
    const depth = Math.ceil(row.reduce((sum, i) => sum + places[i]!.w + gap, 0) / widestRow);
    return row.flatMap((part, i): [number, number][] => (i % depth > 0 ? [[row[i - 1]!, part]] : []));
  });
}

/** Sets some parts in rows of a width, from a height down, and returns where they end. */
function shelve(parts: Place[], width: number, top: number): number {
  let [x, height] = [0, 0];
  for (const part of parts) {
    if (x > 0 && x + part.w > width) [x, top, height] = [0, top + height + gap, 0];
    Object.assign(part, { x: x + part.w / 2, y: top + part.h / 2 });
    [x, height] = [x + part.w + gap, Math.max(height, part.h)];
  }
  return top + height;
}

export function arrange({ nodes, arrows, crowded = [] }: Scene, font: string): Layout {
  const pen = new OffscreenCanvas(1, 1).getContext("2d")!;
  pen.font = `600 ${fontSize}px ${font}`;
  const places = nodes.map((node): Place => ({ x: 0, y: 0, w: Math.ceil(pen.measureText(labelOf(node)).width) + 20, h: boxHeight }));
  const children = childrenOf(nodes);
  const routed: Routed[] = [];
  const captions: (Place & { text: string; folder: number })[] = [];
  for (let folder = nodes.length - 1; folder >= 0; folder--) {
    if (!nodes[folder]!.open) continue;
    const own = chosen(arrows.filter((arrow) => nodes[arrow.from]!.parent === folder));
    const tied = new Set(own.flatMap(({ from, to }) => [from, to]));
    let ranked = own.length > 0 ? rank(own, places, []) : { w: 0, h: 0, routed: [] };
    const below = wrapping([...tied], places);
    if (below.length > 0) ranked = rank(own, places, below);

    const loose = children[folder]!.filter((i) => !tied.has(i));
    const area = loose.reduce((sum, i) => sum + (places[i]!.w + gap) * (places[i]!.h + gap), 0);
    const w = loose.reduce((most, i) => Math.max(most, places[i]!.w), Math.max(ranked.w, Math.sqrt(7 * area), places[folder]!.w, 180));
    const heading = (i: number) =>
      crowded.includes(folder) ? "too many to order" : nodes[i]!.test && !nodes[folder]!.test ? "tests" : "no known ties to the others";
    const shelves: { text: string; y: number }[] = [];
    let h = ranked.h;
    for (const text of new Set(loose.map(heading).sort())) {
      const parts = loose.filter((i) => heading(i) === text).map((i) => places[i]!);
      shelves.push({ text, y: h > 0 ? h + 22 : 6 });
      h = shelve(parts, w, shelves.at(-1)!.y + 14);
    }
    Object.assign(places[folder]!, { w: w + 2 * padding, h: h + titleHeight + padding });

    const [dx, dy] = [-w / 2, (titleHeight - padding - h) / 2];
    const move = (point: Point, x: number) => Object.assign(point, { x: point.x + x, y: point.y + dy });
    for (const point of [...[...tied].map((i) => places[i]!), ...ranked.routed.flatMap((arrow) => arrow.points)])
      move(point, -ranked.w / 2);
    for (const i of loose) move(places[i]!, dx);
    captions.push(...shelves.map(({ text, y }) => ({ x: 0, y: y + dy, w, h: 0, text, folder })));
    routed.push(...ranked.routed);
  }
  nested(nodes, places);
  const from = (folder: number, { x, y }: Point) => ({ x: x + places[folder]!.x, y: y + places[folder]!.y });
  return {
    places,
    arrows: routed.map((arrow) => ({ ...arrow, points: arrow.points.map((point) => from(nodes[arrow.from]!.parent, point)) })),
    captions: captions.map((caption) => ({ ...caption, ...from(caption.folder, caption) })),
  };
}
