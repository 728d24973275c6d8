// The page's end of the worker that computes layouts.

import type { Scene } from "./api";
import type { Layout } from "./picture";
import { readTheme } from "./theme";
import type { Question } from "./worker";

const waiting: { resolve(layout: Layout): void; reject(error: Error): void }[] = [];
let worker: Worker | undefined = start();

/** A worker that fails, as it does if the server is gone when it loads, is replaced at the next question. */
function start(): Worker {
  const started = new Worker("worker.js");
  started.addEventListener("message", (event: MessageEvent<Layout>) => waiting.shift()?.resolve(event.data));
  started.addEventListener("error", (event) => {
    started.terminate();
    worker = undefined;
    for (const { reject } of waiting.splice(0)) reject(new Error(`The layout failed: ${event.message ?? "its script did not load"}`));
  });
  return started;
}

export function inWorker(layout: Question["layout"], scene: Scene): Promise<Layout> {
  (worker ??= start()).postMessage({ layout, scene, font: readTheme().sans } satisfies Question);
  return new Promise((resolve, reject) => waiting.push({ resolve, reject }));
}
