// The graph's layout: one force simulation for each open folder or file, from the inside out.
//
// Siblings are first arranged as if all were closed, which depends on nothing else that is
// open, and are then swollen to their real size. So expanding a node moves its neighbours
// aside and does not shuffle them, and clusters never overlap.

import { type SimulationNodeDatum, forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";
import { packEnclose, packSiblings } from "d3-hierarchy";
import type { Scene, SceneNode } from "./api";
import { type Layout, childrenOf, isSymbol, nested } from "./picture";

/** More siblings than this are packed by size: forces would take seconds and show nothing. */
const crowd = 400;
/** The room around a node, for its name. */
const margin = 15;
/** Each sibling is held by so many of its strongest ties. With all of them, everything pulls to the middle. */
const springs = 3;

interface Body extends SimulationNodeDatum {
  node: number;
  x: number;
  y: number;
  r: number;
}

interface Tie {
  a: number;
  b: number;
  weight: number;
}

function radii(nodes: SceneNode[]): number[] {
  const most = nodes[0]?.files ?? 1;
  return nodes.map(({ kind, dependents }) => {
    if (isSymbol(kind)) return Math.min(4 + 1.6 * Math.sqrt(dependents), 22);
    return (kind === "folder" ? 8 : 5.5) + 34 * Math.sqrt(dependents / Math.max(most, 250));
  });
}

/** Lifts each edge to the two siblings that hold its ends, and lists the sums by their parent. */
function siblingTies({ nodes, edges }: Scene): Map<number, Tie[]> {
  const sums = new Map<number, Tie>();
  for (const [from, to, ...counts] of edges) {
    let [a, b] = [Math.min(from, to), Math.max(from, to)];
    while (a !== b && nodes[a]!.parent !== nodes[b]!.parent) {
      if (nodes[a]!.parent > nodes[b]!.parent) a = nodes[a]!.parent;
      else b = nodes[b]!.parent;
    }
    const tie = sums.get(a * nodes.length + b) ?? { a, b, weight: 0 };
    tie.weight += counts.reduce((sum, n) => sum + n);
    if (a !== b) sums.set(a * nodes.length + b, tie);
  }
  const byParent = new Map(nodes.map((_, i): [number, Tie[]] => [i, []]));
  for (const tie of [...sums.values()].sort((p, q) => q.weight - p.weight || p.a - q.a || p.b - q.b)) {
    byParent.get(nodes[tie.a]!.parent)!.push(tie);
  }
  return byParent;
}

function strongest(ties: Tie[]): { source: number; target: number }[] {
  const held = new Map<number, number>();
  const hold = (node: number) => held.set(node, (held.get(node) ?? 0) + 1).get(node)!;
  return ties.filter(({ a, b }) => Math.min(hold(a), hold(b)) <= springs).map(({ a, b }) => ({ source: a, target: b }));
}

/** Arranges siblings, which start at their closed size, and leaves them at their full one. */
function settle(bodies: Body[], ties: Tie[], full: (body: Body) => number, wide: boolean): void {
  if (bodies.length > crowd) {
    for (const body of bodies) body.r = full(body);
    packSiblings(bodies.toSorted((a, b) => b.r - a.r));
    return;
  }
  const pull = wide ? 0.045 : 0.1;
  const collide = forceCollide<Body>((body) => body.r).iterations(2);
  const links = forceLink<Body, { source: number; target: number }>(strongest(ties)).id((body) => body.node);
  const simulation = forceSimulation(bodies)
    .stop()
    .alphaDecay(0.035)
    .force("links", links.distance(70))
    .force("charge", forceManyBody().strength(-70))
    .force("x", forceX().strength(pull))
    .force("y", forceY().strength(0.1))
    .force("collide", collide)
    .tick(110);

  const closed = bodies.map((body) => body.r);
  const swelling = 50;
  simulation.force("links", null).force("charge", null).alphaDecay(0).alpha(0.25);
  for (let step = 1; step <= swelling; step++) {
    bodies.forEach((body, i) => (body.r = closed[i]! + ((full(body) - closed[i]!) * step) / swelling));
    collide.radius((body) => body.r);
    simulation.tick();
  }
  simulation.alphaDecay(0.07).tick(70);
}

export function arrange(scene: Scene): Layout {
  const { nodes } = scene;
  const [children, ties, closed] = [childrenOf(nodes), siblingTies(scene), radii(nodes)];
  const places = closed.map((r) => ({ x: 0, y: 0, w: 2 * r, h: 2 * r }));
  for (let at = nodes.length - 1; at >= 0; at--) {
    if (children[at]!.length === 0) continue;
    const bodies = children[at]!.map((node) => ({ node, x: NaN, y: NaN, r: closed[node]! + margin }));
    settle(bodies, ties.get(at)!, (body) => places[body.node]!.w / 2 + margin, at === 0);
    const ring = packEnclose(bodies);
    for (const body of bodies) Object.assign(places[body.node]!, { x: body.x - ring.x, y: body.y - ring.y });
    places[at]!.w = places[at]!.h = 2 * (ring.r + 4);
  }
  return { places: nested(nodes, places) };
}
