// A scene made ready to draw, and what the views have in common.

import { type Arrow, type EdgeRow, type Relation, type Scene, type SceneNode, relations } from "./api";
import { type Colour, type Theme, hues } from "./theme";

export interface Point {
  x: number;
  y: number;
}

/** A rectangle, or the circle within it, by its centre. */
export interface Place extends Point {
  w: number;
  h: number;
}

export interface Edge {
  from: number;
  to: number;
  weight: number;
}

export interface Layout {
  places: Place[];
  /** The arrows that are drawn, each with the points that it passes. */
  arrows?: (Arrow & { points: Point[] })[];
  captions?: (Place & { text: string })[];
}

/** One drawing's inputs. Places are in the pixels of the screen. */
export interface Frame {
  pen: CanvasRenderingContext2D;
  theme: Theme;
  picture: Picture;
  places: Place[];
  scale: number;
  hovered: number;
  inView(place: Place): boolean;
  /** The layout, once its nodes have come to rest, and where on the screen a point of it is. */
  layout: Layout | undefined;
  project(point: Point): Point;
  /** A view adds the names that it writes outside their nodes, so that a click on one finds its node. */
  labels: (Place & { node: number })[];
}

export interface View {
  /** Gives each node a place. Equal scenes get equal places, so that a URL restores the view. */
  arrange(scene: Scene): Promise<Layout>;
  /** Returns how many edges it drew. */
  draw(frame: Frame): number;
  touches(place: Place, x: number, y: number): boolean;
}

export const inBox = (box: Place, x: number, y: number) => Math.abs(box.x - x) <= box.w / 2 && Math.abs(box.y - y) <= box.h / 2;

/** What a node can count of itself and all that it holds, the gravest first. */
const marks = { broken: "dead", findings: "dead", changed: "match", matches: "match", doubts: "doubt", affected: "accent" } as const;

export function marksOf(node: SceneNode): [count: number, colour: Colour][] {
  return Object.entries(marks).flatMap(([name, colour]): [number, Colour][] => {
    const n = node[name as keyof typeof marks];
    return n ? [[n, colour]] : [];
  });
}

/** The colour of a node's verdict, or else of its folder. */
export function colourOf({ theme, picture }: Frame, i: number): string {
  const { dead, doubtful } = picture.nodes[i]!;
  return dead ? theme.dead : doubtful ? theme.doubt : theme.hue(picture.hue[i]!);
}

/** No drawing has more edges than this: more are slow to paint and cannot be read. */
export const mostEdges = 400;

const types = new Set(["class", "struct", "interface", "enum", "type", "object", "extension"]);

export const isType = (kind: string) => types.has(kind);
export const isSymbol = (kind: string) => kind !== "folder" && kind !== "file";

/** The letter that stands for a kind in a list. */
export function glyph(kind: string): string {
  if (isType(kind)) return "T";
  return (
    {
      function: "ƒ",
      method: "ƒ",
      constructor: "ƒ",
      macro: "ƒ",
      folder: "/",
      file: "≡",
      library: "↗",
      unknown: "?",
      route: "⇥",
      event: "↯",
      job: "↻",
      template: "≡",
    }[kind] ?? "="
  );
}

/** Lists, for each node, the nodes directly inside it. */
export function childrenOf(nodes: readonly { parent: number }[]): number[][] {
  const children = nodes.map((): number[] => []);
  nodes.forEach((node, i) => children[node.parent]?.push(i));
  return children;
}

/** Moves each place, which is measured from the centre of its parent, to where it is in the picture. */
export function nested(nodes: SceneNode[], places: Place[]): Place[] {
  for (const [i, place] of places.entries()) {
    const parent = places[nodes[i]!.parent];
    place.x += parent?.x ?? 0;
    place.y += parent?.y ?? 0;
  }
  return places;
}

/** A test's use counts for little, or tests would drown the product's own structure. */
const worth: Record<Relation, number> = { imports: 1, calls: 1, inherits: 1, references: 1, tests: 0.05 };

function weigh(rows: EdgeRow[], hidden: Relation[]): Edge[] {
  const factors = relations.map((relation) => (hidden.includes(relation) ? 0 : worth[relation]));
  return rows
    .map((row) => ({ from: row[0], to: row[1], weight: factors.reduce((sum, factor, i) => sum + factor * row[i + 2]!, 0) }))
    .filter((edge) => edge.weight > 0)
    .sort((a, b) => b.weight - a.weight);
}

/**
 * Topmost folders take the hues in the order of their size. An open folder further in takes one unlike
 * its parent's, its open siblings' and those of the three largest. All else takes its parent's.
 */
function huesOf(nodes: SceneNode[], topmost: number[]): number[] {
  const hue = nodes.map(() => 0);
  const size = (i: number) => (nodes[i]!.test ? 0 : (nodes[i]!.lines ?? 0));
  const folders = topmost.filter((i) => nodes[i]!.kind === "folder").sort((a, b) => size(b) - size(a));
  for (const [rank, i] of folders.entries()) hue[i] = 1 + (rank % (hues - 1));
  const taken = new Map<number, number[]>();
  for (const [i, { kind, parent, open, folder = 0 }] of nodes.entries()) {
    if (parent <= 0) continue;
    let own = hue[parent]!;
    if (kind === "folder" && open) {
      const used = taken.get(parent) ?? [own, 1, 2, 3];
      own = 1 + (folder % (hues - 1));
      for (let tries = 1; tries < hues && used.includes(own); tries++) own = 1 + (own % (hues - 1));
      taken.set(parent, [...used, own]);
    }
    hue[i] = own;
  }
  return hue;
}

export class Picture {
  readonly nodes: SceneNode[];
  readonly children: number[][];
  readonly hue: number[];
  /** The strongest first: those of the selection if there is one, or else all. */
  readonly edges: Edge[];
  /** The selected node, or -1. The root cannot be selected. */
  readonly selected: number;
  /** Whether each node stands out, or steps back for the search, the dead code or the selection. */
  readonly lit: boolean[];
  readonly index: Map<string, number>;
  /** The nodes by how much their names deserve room. */
  readonly byRank: number[];

  constructor(
    readonly scene: Scene,
    asked: { hide: Relation[]; marked: boolean; grey: boolean },
  ) {
    const nodes = (this.nodes = scene.nodes);
    this.children = childrenOf(nodes);
    this.hue = asked.grey ? nodes.map(() => 0) : huesOf(nodes, this.children[0]!);
    this.selected = scene.selected > 0 ? scene.selected : -1;
    this.edges = weigh(this.selected > 0 ? scene.focus : scene.edges, asked.hide);
    this.index = new Map(nodes.map((node, i) => [node.id, i]));

    const near = new Set(this.selected > 0 ? this.edges.flatMap((edge) => [edge.from, edge.to]) : []);
    const plain = this.selected < 0 && !asked.marked;
    this.lit = nodes.map(
      (n, i) => plain || near.has(i) || this.holds(this.selected, i) || Boolean(n.dead || n.doubtful) || marksOf(n).length > 0,
    );
    const rank = nodes.map((n, i) => (i === this.selected ? 1e9 : 0) + (this.lit[i] ? 1e8 : 0) + (n.test ? 0 : 1 + n.dependents));
    this.byRank = [...nodes.keys()].sort((a, b) => rank[b]! - rank[a]!);
  }

  holds(outer: number, inner: number): boolean {
    while (inner > outer) inner = this.nodes[inner]!.parent;
    return outer >= 0 && inner === outer;
  }
}
