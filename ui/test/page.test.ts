import assert from "node:assert/strict";
import { test } from "node:test";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { drawing } from "./canvas";
import { jump, settled } from "./session";
import { accessible, browser, go, lists, says, shop, visit } from "./visit";

test("the page", async (t) => {
  const { page, machine, root, write, server } = await visit(t, shop);
  const named = async () => [
    new URLSearchParams(new URL(page.url()).hash).get("repo"),
    await page.inputValue("#repo"),
    await page.textContent("#panel h2"),
  ];
  write("../kiosk/index.js", "function kiosk() {}\n");

  await t.test("says when the server has gone, and then every view and the picker recover", async () => {
    await server.stop();
    await says(page, "#banner", "The server does not answer");
    await accessible(page);
    await page.keyboard.press("3");
    await says(page, "#notice", "needs the server");
    machine.index(join(machine.root, "kiosk"));
    await server.restart();
    await page.locator('article[aria-label="kiosk"]').waitFor();
    assert.equal(await page.textContent("#banner"), "");
    assert.deepEqual(await page.locator("#repo option").allTextContents(), ["kiosk", "shop"]);
    for (const [key, selector, text] of [
      ["r", "#rows", "No route"],
      ["c", "#findings", "No changes"],
      ["2", "#legend", "Select"],
      ["l", "#panel h2", "shop"],
    ]) {
      await page.keyboard.press(key!);
      await says(page, selector!, text!);
      await settled(page);
    }
  });

  await t.test("names what it shows in the URL and in the picker", async () => {
    await page.goto(`${server.origin}/`);
    await settled(page);
    assert.deepEqual(await named(), ["shop", "shop", "shop"]);
    await page.selectOption("#repo", "kiosk");
    await settled(page);
    assert.deepEqual(await named(), ["kiosk", "kiosk", "kiosk"]);
    await page.goBack();
    await says(page, "#panel h2", "shop");
    assert.deepEqual(await named(), ["shop", "shop", "shop"]);
  });

  await t.test("shows why indexing fails, and what to do", async () => {
    write(".jarvis.json", "{ broken");
    await says(page, "#banner", /Indexing fails.*\.jarvis\.json.*Mend that/);
    rmSync(join(root, ".jarvis.json"));
    await says(page, "#freshness", "live");
    assert.equal(await page.textContent("#banner"), "");
  });

  await t.test("follows edits", async () => {
    await jump(page, "checkout");
    write("till/refund.js", 'import { checkout } from "./checkout.js";\nexport function refund() {\n  checkout();\n}\n');
    await lists(page, "Callers", /refund/);
    rmSync(join(root, "till"), { recursive: true });
    await says(page, "#panel", "renamed or removed");
  });

  await t.test("says what partial means, with its cause first", async () => {
    for (let i = 0; i < 210; i++) write(`art/${i}.png`, "\0\u0001");
    write("huge.txt", "word ".repeat(2_000_000));
    write("zoo.js", "\0\u0001");
    await go(page, "view=repositories");
    await says(
      page,
      'article[aria-label="shop"] .note',
      /^Partial: some files.*zoo\.js \(binary: if it is text.*huge\.txt: too large; split it/,
    );
    await page.getByText("213 skipped files").click();
    assert.match((await page.textContent('article[aria-label="shop"] details:last-child li'))!, /^huge\.txt/);
    await accessible(page);
  });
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
  const { page, server } = await visit(t, shop);
  await jump(page, "round");
  const link = page.url();
  assert.doesNotMatch(link, /token/);
  assert.deepEqual(await page.context().cookies(), []);

  await server.stop();
  await server.restart();
  const [tab, stranger] = [await page.context().newPage(), await browser.newPage()];
  try {
    await tab.goto(link.replace("#", "?token=WRONG#"));
    await says(tab, "#panel h2", "round");
    await stranger.goto(link);
    await says(stranger, "#notice", /needs the server's token/);
  } finally {
    await stranger.close();
  }
});

test("an empty or missing index says what to do", async (t) => {
  const { page, write, server } = await visit(t, { "README.md": "Soon\n" });
  await says(page, "#notice", /No source files yet.*jarvis serve --repo/);
  write("a.py", "def f(): pass\n");
  await page.locator("#notice").waitFor({ state: "hidden" });
  await page.goto(`${server.origin}/#repo=nowhere`);
  await says(page, "#notice", /nowhere.*jarvis index/);
  await page.selectOption("#repo", "shop");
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
