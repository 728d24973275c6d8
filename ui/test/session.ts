// A real jarvis and a real Chromium, for the tests and the benchmark.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { type Browser, type Page, chromium } from "playwright-core";

const jarvis = resolve(process.env["JARVIS"] ?? "../bin/jarvis");

export function launch(): Promise<Browser> {
  const folders = (process.env["PATH"] ?? "").split(delimiter);
  const candidates = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = candidates.find((candidate) => existsSync(candidate));
  if (!executablePath) throw new Error("there is no chromium on PATH: install it, or run .ci/run browser");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** A scratch folder, with a data directory in it. */
export class Machine {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), "jarvis-ui-")));
  private readonly env = { ...process.env, JARVIS_DATA_DIR: join(this.root, "data") };

  index(folder: string): void {
    execFileSync(jarvis, ["index", "--no-scip", folder], { env: this.env, stdio: "pipe" });
  }

  /** The url is as printed, with the token. */
  async serve(cwd: string, port = "0"): Promise<{ url: string; origin: string; stop(): Promise<void> }> {
    const server = spawn(jarvis, ["serve", "--no-open", "--port", port], { cwd, env: this.env, stdio: ["ignore", "pipe", "inherit"] });
    const ended = once(server, "exit");
    const stop = async () => {
      server.kill();
      await ended;
    };
    for await (const url of createInterface(server.stdout)) return { url, origin: new URL(url).origin, stop };
    throw new Error(`jarvis serve printed no address, and ended with ${(await ended).join(" ")}`);
  }

  remove(): void {
    rmSync(this.root, { recursive: true, force: true });
  }
}

/** Waits until the page has its answers and the picture is at rest. */
export async function settled(page: Page): Promise<void> {
  await page.locator('#explorer[aria-busy="false"]').waitFor();
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  await page.locator('#canvas:not([aria-busy="true"])').waitFor();
}

/** Searches by keyboard, and jumps to the first result. */
export async function jump(page: Page, text: string): Promise<void> {
  await page.keyboard.press("/");
  await page.keyboard.insertText(text);
  await page.keyboard.press("Enter");
  await page.locator("#canvas:focus").waitFor();
  await settled(page);
}
