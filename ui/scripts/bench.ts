// Measures the page on a folder: the time to the first picture, and the longest block in each interaction.
//
//   npm run bench -- FOLDER [SYMBOL]
//   npm run bench -- --routes          on a generated application of 1,000 routes, with an edit that affects them all
//
// RUNS sets the number of runs, and JARVIS_DATA_DIR a data directory that keeps the index.

import { join, resolve } from "node:path";
import type { Browser, Page } from "playwright-core";
import { Machine, checkout, jump, launch, settled } from "../test/session";

const runs = Number(process.env["RUNS"] ?? 5);
const [given, named] = process.argv.slice(2);
if (!given) throw new Error("usage: npm run bench -- FOLDER [SYMBOL], or -- --routes");
const generated = given === "--routes";
const machine = new Machine(generated ? undefined : process.env["JARVIS_DATA_DIR"]);
const folder = generated ? join(machine.root, "application") : resolve(process.env["INIT_CWD"] ?? ".", given);
const symbol = named ?? (generated ? "load" : "ListenAndServe");

/** Writes 100 routers of ten routes. Each route has a client and calls one function, which is then broken; half have a test. */
function generate(): void {
  const ten = (line: (i: number) => string) => Array.from({ length: 10 }, (_, i) => line(i)).join("");
  const files: Record<string, string> = {
    "requirements.txt": "fastapi\nrequests\npytest\n",
    "server/store.py": "def load(key):\n    pass\n",
    "server/app.py": "from fastapi import FastAPI\napp = FastAPI()\n",
  };
  for (let n = 0; n < 100; n++) {
    files["server/app.py"] += `from server.area${n % 10} import part${n}\napp.include_router(part${n}.router, prefix="/api/part${n}")\n`;
    files[`server/area${n % 10}/part${n}.py`] =
      "from fastapi import APIRouter\nfrom server.store import load\nrouter = APIRouter()\n" +
      ten((i) => `@router.get("/thing${i}/{key}")\ndef thing${i}(key):\n    return load(key)\n`);
    files[`client/part${n}.py`] =
      `import requests\n${ten((i) => `def get${i}():\n    requests.get("http://localhost/api/part${n}/thing${i}/1")\n`)}`;
    files[`tests/test_part${n}.py`] =
      `from client import part${n}\n${ten((i) => (i % 2 ? "" : `def test_${i}():\n    part${n}.get${i}()\n`))}`;
  }
  checkout(folder, files).write("server/store.py", "def load(key, user):\n    pass\n");
}

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  dur?: number;
  tdur?: number;
  args: { name?: string };
}

/** The longest task on the page's main thread, in milliseconds of wall time and of the thread's own. */
async function longestBlock(browser: Browser, page: Page, act: () => Promise<unknown>): Promise<[wall: number, cpu: number]> {
  await browser.startTracing(page, { categories: ["toplevel"] });
  await act();
  await settled(page);
  const { traceEvents } = JSON.parse((await browser.stopTracing()).toString()) as { traceEvents: TraceEvent[] };
  const main = new Set(traceEvents.filter((event) => event.args.name === "CrRendererMain").map((event) => `${event.pid} ${event.tid}`));
  const tasks = traceEvents.filter((event) => event.name.endsWith("RunTask") && main.has(`${event.pid} ${event.tid}`));
  if (tasks.length === 0) throw new Error("Chromium's trace has no task of the page");
  const longest = (of: "dur" | "tdur") => tasks.reduce((most, task) => Math.max(most, task[of] ?? 0), 0) / 1000;
  return [longest("dur"), longest("tdur")];
}

async function firstPicture(page: Page, url: string): Promise<number> {
  await page.goto(url);
  await page.locator("#counts:not(:empty)").waitFor();
  await settled(page);
  return page.evaluate(() => performance.timeOrigin + performance.getEntriesByName("picture")[0]!.startTime);
}

function interactions(page: Page): [string, () => Promise<unknown>][] {
  const press =
    (...keys: string[]) =>
    async () => {
      for (const key of keys) {
        await page.keyboard.press(key);
        await settled(page);
      }
    };
  const roam = async () => {
    await page.mouse.move(300, 300);
    await page.mouse.move(700, 500, { steps: 8 });
    await page.mouse.down();
    await page.mouse.move(500, 400, { steps: 8 });
    await page.mouse.up();
    for (const delta of [-200, -200, 300, 300]) await page.mouse.wheel(0, delta);
  };
  const expand = async () => {
    await page.locator('[aria-label="Contents"] .entry').first().click();
    await settled(page);
    await page.focus("#canvas");
    await press("Enter")();
  };
  const searchWidely = async () => {
    await page.fill("#search", "e");
    await page.locator("#result-0").waitFor();
    await settled(page);
    await press("Escape")();
  };
  const click = (selector: string) => () => page.locator(selector).first().click();
  const filter = (text: string) => async () => {
    await page.fill("#filter", text);
    await page.waitForURL((url) => url.hash.includes("filter=") === (text !== ""));
  };
  const scrollToEnd = async () => {
    await page.hover("#rows");
    for (let i = 0; i < 12; i++) await page.mouse.wheel(0, 3000);
    await page.locator("#table tbody:last-child .route").first().waitFor();
  };
  const application: ReturnType<typeof interactions> = [
    ["Routes: open", press("r")],
    ["Routes: scroll to the last", scrollToEnd],
    ["Routes: select one, for its flow", click("#table tbody:last-child .route")],
    ["Routes: open a step", click('[aria-label="Calls"] .step')],
    ["Routes: untested only", click("#untested")],
    ["Routes: all again", click("#untested")],
    ["Routes: filter", filter("part1")],
    ["Routes: clear the filter", filter("")],
    ["Changes: open", click("#to-changes")],
    ["Changes: 100 more broken lines", click('[aria-label="Broken"] .more')],
    ["Changes: open a broken line", click('[aria-label="Broken"] .entry')],
  ];
  return [
    ["Layers: hover, drag and wheel", roam],
    ["Layers: select and expand the most used folder", expand],
    ["To the graph", press("Escape", "1")],
    ["Graph: hover, drag and wheel", roam],
    ["Graph: select and expand the most used folder", expand],
    ["Search for `e`", searchWidely],
    [`Jump to \`${symbol}\``, () => jump(page, symbol)],
    ["Arrow keys", press("ArrowLeft", "ArrowUp", "ArrowRight")],
    ["Fit, with all that open", press("Escape", "Escape", "f")],
    ["Hide and show calls", () => page.dblclick("#edges-calls")],
    ["Dead code", press("d")],
    ["To the module view", press("2")],
    ["Hover, drag and wheel there", roam],
    ["Jump there", () => jump(page, symbol)],
    ["Resize the panel", () => page.dragAndDrop("#grip", "#canvas", { steps: 8 })],
    ...(generated ? application : []),
  ];
}

const browser = await launch();
const figures = new Map<string, number[]>();
const note = (name: string, value: number) => figures.set(name, [...(figures.get(name) ?? []), value]);
try {
  if (generated) generate();
  machine.index(folder);
  for (let run = 0; run < runs; run++) {
    const open = () => browser.newPage({ viewport: { width: 1440, height: 900 } });
    const [first, page] = [await open(), await open()];
    const started = Date.now();
    const server = await machine.serve(folder);
    try {
      for (const tab of [first, page]) tab.setDefaultTimeout(300_000);
      note("First picture, from starting `jarvis serve`", (await firstPicture(first, server.url)) - started);
      await first.close();
      const asked = Date.now();
      note("First picture, from a running server", (await firstPicture(page, server.url)) - asked);
      for (const [name, act] of interactions(page)) {
        const [wall, cpu] = await longestBlock(browser, page, act);
        note(`Longest block: ${name}`, wall);
        note(`Longest block in CPU time: ${name}`, cpu);
      }
    } finally {
      await page.close();
      await server.stop();
    }
  }
} finally {
  await browser.close();
  machine.remove();
}

console.log(`| Figure | Median of ${runs}, ms | Worst, ms |\n|---|---|---|`);
for (const [name, values] of [...figures].sort(([a], [b]) => Number(a.includes("CPU")) - Number(b.includes("CPU")))) {
  values.sort((a, b) => a - b);
  console.log(`| ${name} | ${values[runs >> 1]!.toFixed(0)} | ${values.at(-1)!.toFixed(0)} |`);
}
