import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { spot } from "./canvas";
import { jump, settled } from "./session";
import { accessible, follow, go, lists, markedLine, says, shop, visit } from "./visit";

const filler = "  // so much else\n".repeat(60);
const project = {
  ...shop,
  "main.js": `${shop["main.js"]}import { late } from "./till/late.js";\nlate();\n`,
  "till/late.js": `import { total } from "../cart/total.js";\nexport function late(thing) {\n${filler}  function tucked() {}\n  thing.mayRun();\n  return total([tucked]);\n}\nexport class Job {\n  mayRun() {}\n}\nlate(new Job());\n`,
  "till/many.js": `import { total } from "../cart/total.js";\n${Array.from({ length: 30 }, (_, i) => `function payer${i}() { total(); }\nfunction asker${i}() { payer${i}(); }\n`).join("")}`,
  "till/Basket.vue": '<script setup>\nfunction emptyBasket() {}\n</script>\n<template><a @click="emptyBasket" /></template>\n',
  "till/price.ts":
    "export function price(of: string): number;\nexport function price(of: number): number;\nexport function price(of: unknown) {\n  return 42;\n}\n",
};

/** Describes what has the focus, if that is in view and has an outline. */
function focus(page: Page): Promise<string> {
  return page.evaluate(() => {
    const element = document.activeElement!;
    const { top, bottom } = element.getBoundingClientRect();
    const shows = element.checkVisibility() && bottom > 0 && top < innerHeight && getComputedStyle(element).outlineStyle !== "none";
    return shows ? element.id || element.textContent : `no visible focus: ${element.tagName} ${element.id}`;
  });
}

test("search marks its matches and jumps to one, and the panel describes it", async (t) => {
  const { page, root } = await visit(t, shop, "#view=graph");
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
});

test("panel", async (t) => {
  const { page, root } = await visit(t, project, "#view=graph");

  await t.test("a caller and its VS Code link lead to the line of the call", async () => {
    await jump(page, "cart/total.js::total");
    await follow(page, "Callers", /late.*call at.till.late.js:65/);
    assert.equal(await markedLine(page), "return total([tucked]);");
    assert.equal(await page.getByText("Open in VS Code").getAttribute("href"), `vscode://file${root}/till/late.js:65`);
    await accessible(page);
  });

  await t.test("a callee says where it is defined, and where it is called", async () => {
    await lists(page, "Callees", /totaldefined at.cart.total.js:2called on line 65/);
  });

  await t.test("Back returns to the same place, twice", async () => {
    const scrolled = () => page.locator("#panel").evaluate((panel) => panel.scrollTop);
    await jump(page, "cart/total.js::total");
    await follow(page, "Callers", /\d+ more/);
    await page.getByRole("button", { name: "payer29" }).scrollIntoViewIfNeeded();
    const place = await scrolled();
    assert.ok(place > 0);
    await follow(page, "Callers", "payer29");
    await follow(page, "Callers", "asker29");
    await page.goBack();
    await says(page, "#panel h2", "payer29");
    await page.goBack();
    await says(page, "#panel h2", /^total$/);
    assert.equal(await scrolled(), place);
    await says(page, "#panel :focus", "payer29");
  });

  await t.test("search finds what the tools find", async () => {
    for (const [text, name] of [
      ["tucked", "tucked"],
      ["emptyBasket", "emptyBasket"],
      ["cart/total.js:5", "round"],
      ["late.js::Job.mayRun", "Job.mayRun"],
      ["till/late.js:64", "late"],
    ] as const) {
      await jump(page, text);
      await says(page, "#panel h2", new RegExp(`${name}$`));
    }
    assert.equal(await markedLine(page), "thing.mayRun();");
  });

  await t.test("search has a way to all its results", async () => {
    await page.fill("#search", "payer");
    await page.getByRole("option", { name: "All 30 results" }).waitFor();
    await accessible(page);
    await page.getByRole("option", { name: "All 30 results" }).click();
    await lists(page, "Results", /^Results30.*payer0.*payer29/);
  });

  await t.test("an overloaded function shows its implementation and its signatures", async () => {
    await go(page, "view=modules");
    await jump(page, "price.ts::price");
    await says(page, ".signature", /of: string[^]*of: number/);
    await lists(page, "Source", /^Implementation3\s4\s5export function price\(of: unknown/);
  });

  await t.test("the panel has room, can be resized, and stays so", async () => {
    const width = async () => (await page.locator("#panel").boundingBox())!.width;
    assert.ok((await width()) > 440);
    await page.hover("#grip");
    await page.mouse.down();
    await page.mouse.move(580, 400);
    await page.mouse.up();
    await page.press("#grip", "ArrowLeft");
    await page.reload();
    await settled(page);
    assert.equal(await width(), 740);
  });

  await t.test("by keyboard the focus is visible, and survives each action", async () => {
    const press = async (key: string, expected: RegExp) => {
      await page.keyboard.press(key);
      await settled(page);
      assert.match(await focus(page), expected, key);
    };
    await go(page, "view=graph");
    await jump(page, "cart/total.js");
    assert.equal(await focus(page), "canvas");
    await page.getByRole("button", { name: "Expand" }).focus();
    await press("Enter", /^Collapse$/);
    await page.locator('[aria-label="Contents"] button').first().focus();
    await press("Enter", /^total$/);
    await page.locator('[aria-label="Callers"] .more').focus();
    await page.keyboard.press("Enter");
    await lists(page, "Callers", /payer29/);
    assert.match(await focus(page), /^Callers/);
    await page.getByLabel("Clear the selection").focus();
    await press("Enter", /^cart.total.js$/);
    await press("3", /^to-repositories$/);
    await press("r", /^to-repositories$/);
    await press("/", /^filter$/);
  });

  await t.test("a request that fails says so where its answer would be", async () => {
    const refuse = (route: string) =>
      page.route(
        (url) => url.pathname === `/api/${route}`,
        (it) => it.fulfill({ status: 500, json: { code: "internal", error: `${route} broke` } }),
      );
    await go(page, "view=graph&select=till/late.js::late");
    await refuse("source");
    await follow(page, "Source", "more lines");
    await says(page, "#panel .failure", "source broke");
    await page.unrouteAll();
    await page.getByRole("button", { name: "Try again" }).click();
    await lists(page, "Source", /tucked/);
    await refuse("search");
    await page.fill("#search", "x");
    await says(page, "#results", "search broke");
    await page.press("#search", "Escape");
    for (const [route, view] of [
      ["scene", "layers"],
      ["routes", "routes&filter=x"],
      ["changes", "changes"],
      ["repos", "repositories"],
    ]) {
      await refuse(route!);
      await go(page, `view=${view}`);
      await says(page, "#notice", `${route} broke`);
    }
    await page.unrouteAll();
    await page.locator('article[aria-label="shop"]').waitFor();
  });
});

test("dead code says why it is dead or doubtful, and live code how it is reached", async (t) => {
  const files = {
    "app.py": `def helper():
    pass
def orphan():
    pass
class Hooks:
    def on_save(self):
        pass
def main(name):
    helper()
    getattr(Hooks(), "on_" + name)()
if __name__ == "__main__":
    main("save")
`,
  };
  const { page } = await visit(t, files, "#dead=1");
  await says(page, "#counts", "1 dead · 1 doubtful");
  await accessible(page);
  await follow(page, "Doubtful", "on_save");
  await lists(page, "Why it is doubtful", /on_save.*on_.* at app.py:10/);
  await page.goBack();
  await follow(page, "Dead", "orphan");
  await lists(page, "Why it is dead", /No entry point, test or doubt/);
  await jump(page, "helper");
  await lists(page, "Why it is live", /main.*an entry file.*helper/);
});
