// The module view's layout: files as boxes of rows, packed into the boxes of their folders.

import type { Scene } from "./api";
import { type Place, childrenOf } from "./picture";

export const column = 196;
export const header = 30;
export const row = 19;
const gap = 14;
/** Between a file's columns, where edges run. */
const gutter = 26;

interface Box {
  left: number;
  top: number;
  w: number;
  h: number;
}

/** Drops each box where it comes to lie highest within a width, and returns the extent of all. */
function pack(boxes: Box[], width: number): { w: number; h: number } {
  let skyline = [{ left: 0, top: 0 }]; // each step reaches to the next
  const extent = { w: 0, h: 0 };
  for (const box of boxes) {
    box.top = Infinity;
    for (const [i, { left }] of skyline.entries()) {
      if (left + box.w > width) break;
      let top = 0;
      for (let j = i; j < skyline.length && skyline[j]!.left < left + box.w + gap; j++) top = Math.max(top, skyline[j]!.top);
      if (top < box.top) Object.assign(box, { left, top });
    }
    const right = box.left + box.w + gap;
    skyline = [
      ...skyline.filter((step) => step.left < box.left),
      { left: box.left, top: box.top + box.h + gap },
      { left: right, top: skyline.findLast((step) => step.left <= right)!.top },
      ...skyline.filter((step) => step.left > right),
    ];
    extent.w = Math.max(extent.w, box.left + box.w);
    extent.h = Math.max(extent.h, box.top + box.h);
  }
  return extent;
}

function fillFolder(inner: Box[], aspect: number): { w: number; h: number } {
  const area = inner.reduce((sum, box) => sum + (box.w + gap) * (box.h + gap), 0);
  const least = inner.reduce((most, box) => Math.max(most, box.w), 0);
  const widest = inner.toSorted((a, b) => b.w - a.w);
  // Of a few widths, that one wins whose result is largest on a screen of the aspect.
  const widths = (inner.length > 300 ? [1] : [0.85, 1, 1.15, 1.3, 1.5]).map((k) => Math.max(least, k * Math.sqrt(area * aspect)));
  const costs = widths.map((width) => {
    const { w, h } = pack(widest, width);
    return Math.max(w, h * aspect) ** 2 + 2 * w * h;
  });
  const extent = pack(widest, widths[costs.indexOf(Math.min(...costs))]!);
  for (const box of inner) Object.assign(box, { left: box.left + gap, top: box.top + header + 4 });
  return { w: extent.w + 2 * gap, h: extent.h + header + 4 + gap };
}

function fillFile(rows: Box[], hasMore: boolean, w: number): { w: number; h: number } {
  const columns = Math.max(Math.round(Math.sqrt(rows.length / 14)), 1);
  const depth = Math.ceil(rows.length / columns);
  for (const [i, box] of rows.entries()) {
    Object.assign(box, { left: Math.floor(i / depth) * (w + gutter), top: header + 4 + (i % depth) * row, w, h: row });
  }
  return { w: columns * (w + gutter) - gutter, h: header + (depth > 0 ? 8 : 0) + (depth + Number(hasMore)) * row };
}

export function arrange({ nodes }: Scene): Place[] {
  const children = childrenOf(nodes);
  const boxes = nodes.map((): Box => ({ left: 0, top: 0, w: column, h: header + row + 4 }));
  for (let at = nodes.length - 1; at >= 0; at--) {
    const node = nodes[at]!;
    const foldersFirst = children[at]!.toSorted((a, b) => Number(nodes[b]!.kind === "folder") - Number(nodes[a]!.kind === "folder"));
    const inner = foldersFirst.map((i) => boxes[i]!);
    const w = nodes[children[at]![0] ?? -1]?.kind === "route" ? 2 * column + gap : column;
    if (node.kind === "file") Object.assign(boxes[at]!, fillFile(inner, inner.length < (node.children ?? 0), w));
    else if (node.open) Object.assign(boxes[at]!, fillFolder(inner, 1.35));
  }
  return boxes.map((box, i) => {
    const parent = boxes[nodes[i]!.parent];
    box.left += parent?.left ?? 0;
    box.top += parent?.top ?? 0;
    return { x: box.left + box.w / 2, y: box.top + box.h / 2, w: box.w, h: box.h };
  });
}
