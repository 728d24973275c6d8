// Ways to read what the canvas shows.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";

export interface Point {
  x: number;
  y: number;
}

interface Sketch {
  texts: (Point & { text: string })[];
  /** The tip of each arrowhead, the way that it points, and its colour. */
  heads: (Point & { dx: number; dy: number; colour: string })[];
}

/** Runs in the page, and notes the texts and the filled triangles of the latest drawing. */
export function record(): void {
  const sketch: Sketch = { texts: [], heads: [] };
  let corners: Point[] = [];
  const watch = (method: string, note: (pen: CanvasRenderingContext2D, ...args: never[]) => unknown) => {
    const all = CanvasRenderingContext2D.prototype as unknown as Record<string, (...args: never[]) => unknown>;
    const original = all[method]!;
    all[method] = function (this: CanvasRenderingContext2D, ...args) {
      note(this, ...args);
      return original.apply(this, args);
    };
  };
  watch("setTransform", () => Object.assign(sketch, { texts: [], heads: [] }));
  watch("fillText", (_, text: string, x: number, y: number) => sketch.texts.push({ text, x, y }));
  watch("beginPath", () => (corners = []));
  for (const method of ["moveTo", "lineTo"]) watch(method, (_, x: number, y: number) => corners.push({ x, y }));
  watch("fill", (pen) => {
    const [tip, a, b] = corners;
    if (tip && a && b)
      sketch.heads.push({ ...tip, dx: tip.x - (a.x + b.x) / 2, dy: tip.y - (a.y + b.y) / 2, colour: String(pen.fillStyle) });
  });
  Object.assign(window, { sketch });
}

export const sketch = (page: Page) => page.evaluate(() => (window as unknown as { sketch: Sketch }).sketch);

/** Where a text is written. */
export async function label(page: Page, text: string): Promise<Point> {
  const { texts } = await sketch(page);
  const found = texts.find((written) => written.text === text);
  assert.ok(found, `${text} is not among ${texts.map((written) => written.text).join(", ")}`);
  return { x: found.x, y: found.y };
}

export const written = (page: Page, text: string) =>
  page.waitForFunction((wanted) => (window as unknown as { sketch: Sketch }).sketch.texts.some((it) => it.text === wanted), text);

/** The arrowheads that have a colour of the style sheet. */
export async function heads(page: Page, colour: string): Promise<Sketch["heads"]> {
  const value = await page.evaluate((name) => getComputedStyle(document.body).getPropertyValue(name).trim(), colour);
  return (await sketch(page)).heads.filter((head) => head.colour === value);
}

export const drawing = (page: Page) => page.locator("#canvas").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());

/** Finds a pixel of the canvas that has exactly a colour of the style sheet: the middle one of all that do. */
export function spot(page: Page, colour: string) {
  return page.locator("#canvas").evaluate((canvas: HTMLCanvasElement, name) => {
    const wanted = parseInt(getComputedStyle(canvas).getPropertyValue(name).trim().slice(1), 16);
    const { data } = canvas.getContext("2d")!.getImageData(0, 0, canvas.width, canvas.height);
    const found: number[] = [];
    for (let i = 0; i < data.length; i += 4) if (((data[i]! << 16) | (data[i + 1]! << 8) | data[i + 2]!) === wanted) found.push(i / 4);
    const middle = found[found.length >> 1];
    return middle === undefined ? undefined : { x: middle % canvas.width, y: Math.floor(middle / canvas.width) };
  }, colour);
}
