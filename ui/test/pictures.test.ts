import assert from "node:assert/strict";
import { test } from "node:test";
import { drawing, heads, label, spot, written } from "./canvas";
import { jump, settled } from "./session";
import { accessible, follow, go, lists, markedLine, says, shop, visit } from "./visit";

test("layers", async (t) => {
  const { page } = await visit(t, {
    "web/page.py": "from core.sum import add, cut\ndef show():\n    return add(cut())\ndef title():\n    pass\n",
    "core/sum.py": "from store.rows import load\ndef add(n):\n    return load() + load()\ndef cut():\n    return load()\n",
    "core/deep/audit.py": "from util.text.words import split\ndef audit():\n    split()\n",
    "store/rows.py": "def load():\n    pass\ndef heading():\n    from web.page import title\n    return title()\n",
    "util/text/words.py": "def split():\n    pass\n",
    "util/clock.py": "def now():\n    pass\n",
  });

  await t.test("the first picture has each folder above those that it uses, arrows, and a legend", async () => {
    const [web, core, store] = [await label(page, "web/"), await label(page, "core/"), await label(page, "store/")];
    assert.ok(web.y < core.y && core.y < store.y);
    assert.deepEqual(
      (await heads(page, "--faint")).map((head) => head.dy > 0),
      [true, true, true],
    );
    await says(page, "#legend", /uses what lies below.*closes a cycle/);
    await accessible(page);
  });

  await t.test("a cycle is marked by the arrow that closes it, which leads to its lines", async () => {
    const [back, ...others] = await heads(page, "--dead");
    assert.ok(back && others.length === 0 && back.dy < 0 && back.y < (await label(page, "core/")).y);
    await follow(page, "Cycles", "store → web");
    await follow(page, "Uses that close a cycle", "uses title of web/page.py");
    assert.equal(await markedLine(page), "return title()");
  });

  await t.test("a folder's uses are those of all that it holds, counted for all that the others hold", async () => {
    await go(page, "select=core/");
    await lists(page, "Uses", /^Uses2.store4.util2$/);
  });

  await t.test("a double click opens a folder", async () => {
    await page.locator("#canvas").dblclick({ position: await label(page, "core/") });
    await written(page, "sum.py");
  });
});

test("graph", async (t) => {
  const many = Object.fromEntries(Array.from({ length: 40 }, (_, i) => [`cart/f${i}.js`, `export function f${i}() {}\n`]));
  const { page } = await visit(t, { ...shop, ...many }, "#view=graph");

  await t.test("a click on a label selects its node", async () => {
    for (const [text, name] of [
      ["checkout.js", "checkout.js"],
      ["cart/", "cart"],
    ] as const) {
      const { x, y } = await label(page, text);
      await page.locator("#canvas").click({ position: { x, y: y - 4 } });
      await says(page, "#panel h2", new RegExp(`^${name}$`));
      await settled(page);
    }
  });

  await t.test("arrows at an open ring point from the user to the used", async () => {
    for (const [select, colour] of [
      ["cart/", "--inward"],
      ["till/checkout.js", "--outward"],
    ] as const) {
      await go(page, `view=graph&select=${select}`);
      const [user, used, all] = [await label(page, "checkout.js"), await label(page, "total.js"), await heads(page, colour)];
      assert.ok(all.length > 0 && all.every(({ dx, dy }) => dx * (used.x - user.x) + dy * (used.y - user.y) > 0));
    }
    await accessible(page);
  });
});

test("a save leaves the selection where it is, and the panel as it was", async (t) => {
  const body = Array.from({ length: 80 }, (_, i) => `  step(${i});\n`).join("");
  const { page, write } = await visit(t, { ...shop, "till/long.js": `export function lengthy() {\n${body}}\n` }, "#view=modules");
  await jump(page, "lengthy");
  await follow(page, "Source", "more lines");
  await lists(page, "Source", /step\(79\)/);
  const scrolled = () => page.locator("#panel").evaluate((panel) => panel.scrollTop);
  await page.locator("#panel").evaluate((panel) => panel.scrollTo(0, 500));
  const [before, source] = [await label(page, "long.js"), await page.locator(".source").elementHandle()];

  for (let i = 0; i < 30; i++) write(`cart/new${i}.js`, `export function made${i}() {}\n`);
  await says(page, "#counts", /^7\d nodes/);
  await settled(page);
  const after = await label(page, "long.js");
  assert.ok(Math.hypot(after.x - before.x, after.y - before.y) < 2, "the selection has moved");
  assert.equal(await scrolled(), 500);
  assert.ok(await source!.evaluate((element) => element.isConnected), "the source was made anew");
  await accessible(page);
});

test("the pointer selects and expands, and the keys walk and collapse", async (t) => {
  const { page } = await visit(t, shop, "#view=graph&close=cart/");
  await says(page, "#counts", "4 nodes");
  const position = (await spot(page, "--hue-1"))!; // the largest folder's
  await page.locator("#canvas").click({ position });
  await says(page, "#panel h2", /^cart$/);
  await page.locator("#canvas").dblclick({ position });
  await says(page, "#counts", "6 nodes");

  await jump(page, "total.js");
  await page.keyboard.press("Enter");
  await says(page, "#counts", "9 nodes");
  await page.keyboard.press("Backspace");
  await says(page, "#counts", "4 nodes");
  await page.keyboard.press("Escape");
  await lists(page, "Results", /total\.js/);
  await page.keyboard.press("Escape");
  await says(page, "#panel h2", /^shop$/);
  await page.keyboard.press("ArrowRight");
  await says(page, "#announcer", /^(file|folder) /);
});

test("each type of edge can be hidden", async (t) => {
  const { page } = await visit(t, shop, "#view=graph");
  await says(page, "#counts", "3 edges");
  await page.click("#edges-tests");
  await says(page, "#counts", "2 edges");
  await page.click("#edges-calls");
  await page.click("#edges-imports");
  await says(page, "#counts", /^6 nodes$/);
});

for (const view of ["Graph", "Modules"]) {
  test(`${view}: dead code is red, and the URL restores the view`, async (t) => {
    const { page } = await visit(t, shop, "#open=cart/total.js");
    await page.getByRole("button", { name: view }).click();
    await settled(page);
    assert.equal(await spot(page, "--dead"), undefined);
    await page.click("#dead");
    await lists(page, "Dead", /^Dead1.*orphan/);
    await settled(page);
    await page.locator("#canvas").click({ position: (await spot(page, "--dead"))! });
    await says(page, "#panel header", /dead.*orphan/);

    await jump(page, "round");
    await says(page, "#counts", "1 edge · 1 match · 1 dead · 0 doubtful");
    await page.waitForURL(/at=/);
    await page.keyboard.press("f");
    await page.waitForURL((url) => !url.hash.includes("at="));
    await settled(page);
    const fitted = await drawing(page);
    await page.reload();
    await settled(page);
    assert.ok((await drawing(page)) === fitted, "the picture differs after a reload");

    await page.keyboard.press("+");
    await page.waitForURL(/at=/);
    await page.reload();
    await settled(page);
    assert.ok((await drawing(page)) !== fitted, "the zoom is lost in a reload");
  });
}

test("3,000 functions with six calls each open as one file, and then with their edges capped", async (t) => {
  const calls = (i: number) => [1, 7, 31, 211, 997, 1499].map((step) => `f${(i + step) % 3000}();`).join(" ");
  const { page } = await visit(
    t,
    { "all.js": Array.from({ length: 3000 }, (_, i) => `function f${i}() { ${calls(i)} }\n`).join("") },
    "#view=graph",
  );
  await says(page, "#counts", /^1 node$/);
  await jump(page, "all.js");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  await says(page, "#counts", "3,001 nodes · 400 of 18,000 edges");
  await page.keyboard.press("2");
  await jump(page, "f2999");
  await says(page, "#counts", "3,001 nodes · 12 edges");
});
