// What stands around the picture: the legend above it, and the counts below.

import { byID, count, figure, h, patch } from "./dom";
import type { Picture } from "./picture";
import type { State } from "./state";

/** Names the signs that the picture has now. Each has its look in the style sheet. */
export function explain({ page, dead, q }: State, { selected, scene }: Picture): void {
  const signs: [sign: string, meaning: string][] = [];
  if (page === "changes") signs.push(["broken", "broken"], ["changed", "changed"], ["affected", "affected"]);
  if (selected > 0) signs.push(["inward", "uses the selection"], ["outward", "the selection uses"]);
  else if (page === "layers") signs.push(["uses", "uses what lies below"], ["cycle", "closes a cycle"]);
  if (page === "layers") signs.push(["folder", "folder"], ["file", "file"]);
  if (page === "graph") signs.push(["ringed", "closed folder"], ["disc", "file or function"], ["square", "type"]);
  if (page !== "changes" && dead) signs.push(["broken", "dead"], ["doubtful", "doubtful"]);
  if (page !== "changes" && q.trim()) signs.push(["changed", "matches"]);
  const hint =
    selected < 0 &&
    (page === "layers" && scene.arrows.length > 0
      ? "Select a box for all its arrows; double-click to open"
      : page === "graph"
        ? "The more depends on it, the larger. Select for arrows"
        : "Select for arrows; double-click to open");
  patch(
    byID("legend"),
    ...signs.map(([sign, meaning]) => h("li", {}, h("i", { "data-sign": sign }), meaning)),
    hint && h("li", { class: "hint" }, hint),
  );
}

/** Says what is drawn, and how much is not. */
export function report({ page, hide, q, dead }: State, { scene, nodes, edges, selected }: Picture, drawn: number): void {
  const arrows = page === "layers" && selected < 0;
  // The server sends only the strongest edges, and of the others not their types.
  const unsent = selected > 0 ? 0 : scene.edgeTotal - scene.edges.length;
  const all = arrows ? scene.arrows.length : edges.length + (hide.length > 0 ? 0 : unsent);
  const total = (all < edges.length + unsent ? "over " : "") + count(all, arrows ? "arrow" : "edge");
  const closing = scene.arrows.filter((arrow) => arrow.closes).length;
  const { matches = 0, findings = 0, doubts = 0 } = nodes[0]!;
  const marks =
    page === "changes"
      ? []
      : [q.trim() && count(matches, "match", "matches"), dead && `${figure(findings)} dead · ${figure(doubts)} doubtful`];
  const parts = [
    count(nodes.length - 1, "node"),
    drawn < all ? `${figure(drawn)} of ${total}` : all > 0 && total,
    arrows && drawn < all && "the others are implied or weak",
    arrows && closing > 0 && `${count(closing, "closes a cycle", "close cycles")}`,
    ...marks,
  ];
  const [status, text] = [byID("counts"), parts.filter(Boolean).join(" · ")];
  if (!status.textContent) performance.mark("picture");
  if (status.textContent !== text) status.textContent = text;
}
