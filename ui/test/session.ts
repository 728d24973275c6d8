// A real jarvis and a real Chromium, for the tests and the benchmark.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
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

/** A scratch folder, with a data directory in it unless another is given. */
export class Machine {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), "jarvis-ui-")));
  private readonly env: NodeJS.ProcessEnv;

  constructor(data?: string) {
    this.env = { ...process.env, JARVIS_DATA_DIR: data ?? join(this.root, "data") };
  }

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

/** Makes a git repository with some files as its one commit. */
export function checkout(root: string, files: Record<string, string>) {
  const write = (path: string, text: string) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  };
  const options = { cwd: root, env: { ...process.env, GIT_CONFIG_GLOBAL: "/dev/null" } };
  const git = (...args: string[]) => execFileSync("git", ["-c", "user.name=T", "-c", "user.email=t@example.com", ...args], options);
  for (const [path, text] of Object.entries(files)) write(path, text);
  git("init", "-q", "-b", "main");
  git("add", ".");
  git("commit", "-qm", "First");
  return { write, git };
}

/** Waits until the page has its answers and the picture is at rest. */
export async function settled(page: Page): Promise<void> {
  await page.locator('#main[aria-busy="false"]').waitFor();
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  await page.locator('#canvas[aria-busy="true"]').waitFor({ state: "hidden" });
}

/** Searches by keyboard, and jumps to the first result. */
export async function jump(page: Page, text: string): Promise<void> {
  await page.keyboard.press("/");
  await page.keyboard.insertText(text);
  await page.keyboard.press("Enter");
  await page.locator("#canvas:focus").waitFor();
  await settled(page);
}
