// What the browser tests share: a small project, a page on it, and ways to read that page.

import assert from "node:assert/strict";
import { join } from "node:path";
import { type TestContext, after, before } from "node:test";
import axe from "axe-core";
import type { Browser, Page } from "playwright-core";
import { record } from "./canvas";
import { Machine, checkout, launch, settled } from "./session";

export const shop = {
  "package.json": '{"name": "shop", "bin": "main.js"}',
  "main.js": 'import { checkout } from "./till/checkout.js";\ncheckout();\n',
  "till/checkout.js": 'import { total } from "../cart/total.js";\nexport function checkout() {\n  return total([1]);\n}\n',
  "cart/total.js":
    "/** Adds up the prices. */\nexport function total(prices) {\n  return round(prices[0]);\n}\nfunction round(n) {\n  return n;\n}\nfunction orphan() {}\n",
  "cart/total.test.js": 'import { total } from "./total.js";\ntotal([]);\n',
  ".env": "TOKEN=1\n",
};

export let browser: Browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** Serves some files, as one commit, and opens the page. The test fails if the page throws, breaks its policy or asks another origin. */
export async function visit(t: TestContext, files: Record<string, string>, fragment = "") {
  const machine = new Machine();
  const root = join(machine.root, "shop");
  const { write, git } = checkout(root, files);
  machine.index(root);
  let server = await machine.serve(root);
  const { url, origin } = server;
  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await browser.newContext({ reducedMotion: "reduce", viewport: { width: 1280, height: 800 }, permissions });
  await context.addInitScript(record);
  const page = await context.newPage();
  page.setDefaultTimeout(60_000);
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(`${origin}/`) || faults.push(request.url()));
  t.after(async () => {
    await context.close();
    await server.stop();
    machine.remove();
    assert.deepEqual(faults, []);
  });
  await page.goto(url + fragment);
  await settled(page);
  const restart = async () => void (server = await machine.serve(root, new URL(url).port));
  return { page, machine, root, write, git, server: { url, origin, stop: () => server.stop(), restart } };
}

export const says = (page: Page, selector: string, text: string | RegExp) => page.locator(selector, { hasText: text }).first().waitFor();
export const lists = (page: Page, title: string, text: RegExp) => says(page, `main [aria-label="${title}"]`, text);

/** Clicks a line of a list. */
export async function follow(page: Page, title: string, text: string | RegExp): Promise<void> {
  await page.locator(`main [aria-label="${title}"] button`, { hasText: text }).first().click();
  await settled(page);
}

/** Goes to another state by the URL. */
export async function go(page: Page, fragment: string): Promise<void> {
  await page.evaluate((hash) => new Promise((done) => (addEventListener("hashchange", done), (location.hash = hash))), fragment);
  await settled(page);
}

/** The text of the line of source that is marked. */
export function markedLine(page: Page): Promise<string | undefined> {
  return page.locator(".listing mark").evaluate((mark: HTMLElement) => {
    const [numbers, code] = [...mark.parentElement!.querySelectorAll("pre")] as [HTMLPreElement, HTMLPreElement];
    const row = Math.round((mark.offsetTop * numbers.textContent.split("\n").length) / numbers.offsetHeight);
    return code.textContent.split("\n")[row]?.trim();
  });
}

/** Has axe check the page against WCAG 2.2 AA, and its contrast again in the dark. */
export async function accessible(page: Page): Promise<void> {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  for (const [theme, runOnly] of [
    ["dark", ["color-contrast"]],
    ["light", ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]],
  ] as [string, string[]][]) {
    const { faults, contrasts } = await page.evaluate(
      async (asked) => {
        document.documentElement.dataset["theme"] = asked.theme;
        const { violations, passes } = await (window as unknown as { axe: typeof axe }).axe.run({ runOnly: asked.runOnly });
        return {
          faults: violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)),
          contrasts: passes.find(({ id }) => id === "color-contrast")?.nodes.length ?? 0,
        };
      },
      { theme, runOnly },
    );
    assert.deepEqual(faults, [], theme);
    assert.ok(contrasts > 0, "axe has measured no contrast");
  }
}
