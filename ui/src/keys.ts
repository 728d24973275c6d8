// What each key does. Most press a button, which need only be on the page that is shown.

import { byID } from "./dom";
import type { Explorer } from "./explorer";
import type { Host } from "./state";

const buttons: Record<string, string> = {
  l: "to-layers",
  "1": "to-graph",
  "2": "to-modules",
  r: "to-routes",
  c: "to-changes",
  "3": "to-repositories",
  "?": "help",
  d: "dead",
  f: "fit",
  "+": "closer",
  "=": "closer",
  "-": "further",
};

export function listen(host: Host, explorer: Explorer): void {
  const anywhere: Record<string, () => void> = {
    "/": () => {
      const box = ["search", "filter", "base"].map((id) => byID<HTMLInputElement>(id)).find((input) => input.checkVisibility());
      box?.focus();
      box?.select();
    },
    Escape: () => {
      if (host.state.select) explorer.select("");
      else host.change(host.state.page === "routes" ? { route: "" } : { q: "" }, false);
    },
  };
  const onCanvas: Record<string, () => void> = {
    ArrowLeft: () => explorer.walk(-1, 0),
    ArrowRight: () => explorer.walk(1, 0),
    ArrowUp: () => explorer.walk(0, -1),
    ArrowDown: () => explorer.walk(0, 1),
    Enter: () => explorer.toggle(host.state.select),
    Backspace: () => explorer.ascend(),
  };
  addEventListener("keydown", (event) => {
    const target = event.target as Element;
    if (event.ctrlKey || event.metaKey || event.altKey || target.closest("input, select, dialog")) return;
    const button = document.getElementById(buttons[event.key] ?? "");
    const walking = target.matches("body, canvas") && byID("canvas").checkVisibility();
    const action = button?.checkVisibility() ? () => button.click() : (anywhere[event.key] ?? (walking && onCanvas[event.key]));
    if (!action) return;
    event.preventDefault();
    action();
  });
}
