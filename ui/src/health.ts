// Says how far the page can be trusted: the light in the bar, the banner under it, and the notice in place of a view.

import { type Failure, type Meta, get } from "./api";
import { type Child, byID, count, h, patch } from "./dom";
import { progress } from "./repositories";

const code = (text: string) => h("code", {}, text);
const p = (...parts: Child[]) => h("p", {}, ...parts);

export function notice(title?: string, ...body: HTMLElement[]): void {
  patch(byID("notice"), title && h("h2", {}, title), ...body);
  byID("notice").hidden = !title;
}

function banner(title?: string, ...body: Child[]): void {
  patch(byID("banner"), title && p(h("b", {}, title), " ", ...body));
}

function light(text: string, title: string): void {
  const element = byID("freshness");
  if (element.textContent !== text) element.textContent = element.dataset["is"] = text;
  element.title = title;
}

/** Shows how fresh a snapshot is. Without one, it shows only that the server answers. */
export function answered(meta?: Meta): void {
  if (meta?.failure) {
    banner("Indexing fails, so this is the code as it was.", `${meta.failure}. Mend that, and the page catches up.`);
    return light("failing", meta.recovery ?? "");
  }
  banner();
  if (!meta) light("live", "The page follows the indexes");
  else if (meta.freshness === "fresh") light("live", "The page shows the working tree, and follows edits");
  else light(meta.freshness === "stale" ? "stale" : "checking", `${count(meta.pendingFiles, "file")} known to have changed`);
}

export function noSource({ root, files }: Meta): void {
  notice(
    "No source files yet",
    p(`The index of ${root} has ${count(files, "file")}, and none is in a language that jarvis parses.`),
    p("Add code and it appears here. For another folder, run ", code("jarvis serve --repo FOLDER"), "."),
  );
}

/** Shows a failure. If the server is gone, a view that is still the one asked for stays to be read. */
export async function refused(failure: Failure, repo: string, viewStands: boolean, current: () => boolean): Promise<void> {
  const { message } = failure;
  if (failure.code === "offline") {
    banner("The server does not answer.", "Run ", code("jarvis serve"), " again, and the page carries on.");
    if (!viewStands) notice("This view needs the server");
    return light("offline", message);
  }
  banner();
  if (failure.code === "unauthorized") {
    light("locked", message);
    notice("This page needs the server's token", p("Open the address that ", code("jarvis serve"), " printed."));
  } else if (failure.code === "indexing") {
    light("indexing", message);
    const status = await get("status", { repo }).catch(() => undefined); // the next poll meets the same failure
    if (current())
      notice("Reading the code", p(status?.indexing ? progress(status.indexing) : "The view appears when the index is ready."));
  } else if (failure.code === "not_found" || failure.code === "not_indexed") {
    light("no index", message);
    const advice = p("Run ", code("jarvis serve"), " in a project's folder, or ", code("jarvis index FOLDER"), " and choose it above.");
    notice("There is nothing to show", p(message), advice);
  } else {
    light("failing", message);
    notice("This view could not be loaded", p(message), p("The page keeps trying."));
  }
}
