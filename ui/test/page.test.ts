import assert from "node:assert/strict";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type TestContext, after, before, test } from "node:test";
import type { Browser, Page } from "playwright-core";
import { Machine, jump, launch, settled } from "./session";

const shop = {
  "package.json": '{"name": "shop", "bin": "main.js"}',
  "main.js": 'import { checkout } from "./till/checkout.js";\ncheckout();\n',
  "till/checkout.js": 'import { total } from "../cart/total.js";\nexport function checkout() {\n  return total([1]);\n}\n',
  "cart/total.js":
    "/** Adds up the prices. */\nexport function total(prices) {\n  return round(prices[0]);\n}\nfunction round(n) {\n  return n;\n}\nfunction orphan() {}\n",
  "cart/total.test.js": 'import { total } from "./total.js";\ntotal([]);\n',
  ".env": "TOKEN=1\n",
};

let browser: Browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** Serves some files and opens the page. The test fails if the page throws, breaks its policy or asks another origin. */
async function visit(t: TestContext, files: Record<string, string>, fragment = "") {
  const machine = new Machine();
  const root = join(machine.root, "shop");
  const write = (path: string, text: string) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  };
  for (const [path, text] of Object.entries(files)) write(path, text);
  machine.index(root);
  const server = await machine.serve(root);
  const context = await browser.newContext({ reducedMotion: "reduce", viewport: { width: 1280, height: 800 } });
  const page = await context.newPage();
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(`${server.origin}/`) || faults.push(request.url()));
  t.after(async () => {
    await context.close();
    await server.stop();
    machine.remove();
    assert.deepEqual(faults, []);
  });
  await page.goto(server.url + fragment);
  await settled(page);
  return { page, machine, root, write, server };
}

const says = (page: Page, selector: string, text: string | RegExp) => page.locator(selector, { hasText: text }).first().waitFor();
const lists = (page: Page, title: string, text: RegExp) => says(page, `#panel [aria-label="${title}"]`, text);
const drawing = (page: Page) => page.locator("#canvas").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());

/** Finds a pixel of the canvas that has exactly a colour of the style sheet: the middle one of all that do. */
function spot(page: Page, colour: string) {
  return page.locator("#canvas").evaluate((canvas: HTMLCanvasElement, name) => {
    const wanted = parseInt(getComputedStyle(canvas).getPropertyValue(name).trim().slice(1), 16);
    const { data } = canvas.getContext("2d")!.getImageData(0, 0, canvas.width, canvas.height);
    const found: number[] = [];
    for (let i = 0; i < data.length; i += 4) if (((data[i]! << 16) | (data[i + 1]! << 8) | data[i + 2]!) === wanted) found.push(i / 4);
    const middle = found[found.length >> 1];
    return middle === undefined ? undefined : { x: middle % canvas.width, y: Math.floor(middle / canvas.width) };
  }, colour);
}

test("search marks its matches and jumps to one, and the panel describes it", async (t) => {
  const { page, root } = await visit(t, shop);
  assert.equal(await spot(page, "--match"), undefined);
  await page.getByLabel("Search").fill("tota");
  await says(page, "#counts", "3 matches");
  assert.ok(await spot(page, "--match"));
  await page.getByRole("option", { name: "cart/total.js:2" }).click();
  await says(page, "#panel h2", /^total$/);
  await says(page, ".summary", "Adds up the prices.");
  await says(page, ".signature", "total(prices)");
  await lists(page, "Source", /return round\(prices\[0\]\)/);
  await lists(page, "Callers", /checkout.*resolved/);
  await lists(page, "Callees", /round.*resolved/);
  await lists(page, "Tests", /total\.test\.js/);
  assert.equal(await page.getByText("Open in VS Code").getAttribute("href"), `vscode://file${root}/cart/total.js:2`);

  await page.locator('[aria-label="Callers"] button', { hasText: "checkout" }).click();
  await says(page, "#announcer", "function checkout");
  await page.goBack();
  await says(page, "#panel h2", /^total$/);
});

test("the pointer selects and expands, and the keys walk and collapse", async (t) => {
  const { page } = await visit(t, shop, "#close=cart/");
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
  await says(page, "#panel h2", /^shop$/);
  await page.keyboard.press("ArrowRight");
  await says(page, "#announcer", /^(file|folder) /);
});

test("each type of edge can be hidden", async (t) => {
  const { page } = await visit(t, shop);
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
    await lists(page, "Findings", /^Findings1.orphan/);
    await settled(page);
    await page.locator("#canvas").click({ position: (await spot(page, "--dead"))! });
    await says(page, "#panel header", /dead.*orphan/);

    await jump(page, "round");
    await says(page, "#counts", "1 edge · 1 match · 1 dead");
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

test("the page follows edits, and says when the server has gone", async (t) => {
  const { page, root, write, server } = await visit(t, shop);
  await jump(page, "checkout");
  write("till/refund.js", 'import { checkout } from "./checkout.js";\nexport function refund() {\n  checkout();\n}\n');
  await lists(page, "Callers", /refund/);
  rmSync(join(root, "till"), { recursive: true });
  await says(page, "#panel", "renamed or removed");
  await server.stop();
  await says(page, "#freshness", "offline");
});

test("names like markup stay text", async (t) => {
  const name = "<img src=x onerror=alert(1)>";
  const { page } = await visit(t, { "<b>x.js": `/** <b>Bold</b> */\nexport class A {\n  "${name}"() {}\n}\n`, "a&b #1/c.js": "" });
  await jump(page, "<b>x");
  await says(page, "#panel h2", "<b>x.js");
  await lists(page, "Source", /<b>Bold<\/b>/);
  await jump(page, "onerror");
  await says(page, "#panel h2", name);
  assert.equal(await page.locator("#panel, #results").locator("b, img").count(), 0);

  await jump(page, "c.js");
  await page.reload();
  await says(page, "#panel .path", "a&b #1/c.js");
});

test("the token leaves the address, and lets this browser in after a restart, but no other", async (t) => {
  const { page, machine, root, server } = await visit(t, shop);
  await jump(page, "round");
  const link = page.url();
  assert.doesNotMatch(link, /token/);
  assert.deepEqual(await page.context().cookies(), []);

  await server.stop();
  const restarted = await machine.serve(root, new URL(server.url).port);
  const [tab, stranger] = [await page.context().newPage(), await browser.newPage()];
  try {
    await tab.goto(link.replace("#", "?token=WRONG#"));
    await says(tab, "#panel h2", "round");
    await stranger.goto(link);
    await says(stranger, "#notice", /needs the server's token/);
  } finally {
    await stranger.close();
    await restarted.stop();
  }
});

test("an empty or missing index says what to do", async (t) => {
  const { page, write, server } = await visit(t, { "README.md": "Soon\n" });
  await says(page, "#notice", /No source files yet.*jarvis serve --repo/);
  write("a.py", "def f(): pass\n");
  await page.locator("#notice").waitFor({ state: "hidden" });
  await page.goto(`${server.origin}/#repo=nowhere`);
  await says(page, "#notice", /nowhere.*jarvis index/);
  await page.getByLabel("Repository", { exact: true }).selectOption("shop");
  await page.locator("#notice").waitFor({ state: "hidden" });
});

test("the repositories page shows each index and which requires which", async (t) => {
  const { page, machine, write, server } = await visit(t, shop);
  await page.keyboard.press("3");
  await says(page, 'article[aria-label="shop"]', /indexed.*fresh.*javascript4.*\.env secret/);
  assert.equal((await page.request.get(`${server.origin}/api/source${new URL(server.url).search}&path=.env`)).status(), 404);
  write("../kiosk/package.json", '{"name": "kiosk", "dependencies": {"shop": "1"}}');
  write("../kiosk/index.js", 'import "shop";\n');
  machine.index(join(machine.root, "kiosk"));
  await page.locator(".requires", { hasText: "kiosk requires npm:shop of shop" }).waitFor({ state: "attached" });
  await page.locator("article").getByRole("link", { name: "kiosk" }).click();
  await says(page, "#panel h2", "kiosk");
});

test("the page follows the system's scheme, and remembers another choice", async (t) => {
  const { page } = await visit(t, shop);
  const light = await drawing(page);
  await page.emulateMedia({ colorScheme: "dark" });
  await page.locator('html[data-theme="dark"]').waitFor();
  await settled(page);
  assert.ok((await drawing(page)) !== light);
  await page.click("#theme");
  await page.reload();
  await page.locator('html[data-theme="light"]').waitFor();
});

test("3,000 functions with six calls each open as one file, and then with their edges capped", async (t) => {
  const calls = (i: number) => [1, 7, 31, 211, 997, 1499].map((step) => `f${(i + step) % 3000}();`).join(" ");
  const { page } = await visit(t, { "all.js": Array.from({ length: 3000 }, (_, i) => `function f${i}() { ${calls(i)} }\n`).join("") });
  await says(page, "#counts", /^1 node$/);
  await jump(page, "all.js");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  await says(page, "#counts", "3,001 nodes · 400 of 18,000 edges");
  await page.keyboard.press("2");
  await jump(page, "f2999");
  await says(page, "#counts", "3,001 nodes · 12 edges");
});
