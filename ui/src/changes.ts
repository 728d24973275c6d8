// The review of the working tree: its base, its lists, and the commands that run its tests.

import { type Failure, type Review, get } from "./api";
import { byID, count, failed, h, note, patch, refocus } from "./dom";
import { Lengths, type Section, section } from "./entries";
import type { Host } from "./state";

const mostAtFirst = 10;

/** A list that is optional is left out when it is empty. */
const sections: Record<keyof Review["lists"], Section & { optional?: boolean }> = {
  broken: { title: "Broken", first: 6, none: "nothing found" },
  changed: { title: "Changed", first: 6, none: "no symbol" },
  mentions: { title: "Mentions of what is gone", first: 5, optional: true },
  dead: { title: "Newly dead", first: 5, optional: true },
  routes: { title: "Affected routes", first: 5, optional: true },
  tests: { title: "Tests", first: 5, none: "none found" },
  affected: { title: "Affected", first: 5, none: "nothing found" },
};

function command(text: string, i: number): HTMLElement {
  const button = h("button", { class: "button", "data-key": `copy ${i}`, "aria-live": "polite" }, "Copy");
  const code = h("code", { tabindex: 0, "data-key": `command ${i}` }, text);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = "Copied";
    } catch {
      getSelection()?.selectAllChildren(code);
      button.textContent = "Not allowed: press Ctrl+C";
    }
  };
  button.addEventListener("click", () => void copy());
  button.addEventListener("blur", () => (button.textContent = "Copy"));
  return h("div", { class: "command" }, code, button);
}

export class Changes {
  private readonly input = byID<HTMLInputElement>("base");
  private readonly body = byID("findings");
  private readonly lengths = new Lengths(() => this.host.change({}, false));
  private base: string | undefined;

  constructor(private readonly host: Host) {
    this.input.form!.addEventListener("submit", (event) => {
      event.preventDefault();
      host.change({ base: this.input.value.trim(), select: "", line: 0, camera: undefined });
    });
  }

  /** Asks for the review with the shortest lists, which tells whether the base or the working tree has moved. */
  peek(): Promise<Review> {
    return get("changes", { repo: this.host.state.repo, base: this.host.state.base, limit: 1 });
  }

  async load(signal: AbortSignal): Promise<Review> {
    const { repo, base } = this.host.state;
    if (base !== this.base) {
      this.input.value = this.base = base;
      patch(this.body, h("p", { class: "verdict" }, "Comparing…"));
    }
    const review = await get("changes", { repo, base, limit: this.lengths.most(mostAtFirst) }, signal);
    signal.throwIfAborted();
    this.input.ariaInvalid = "false";
    const since = `${base || "HEAD"} (${review.commit.slice(0, 7)})`;
    const lists = Object.entries(sections).map(([name, spec]) => {
      const list = review.lists[name as keyof typeof sections];
      const lead = name === "tests" ? (review.commands ?? []).map(command) : [];
      return !(spec.optional && list.total === 0) && section({ ...spec, lead }, list, this.lengths, (entry) => this.host.jump(entry));
    });
    const summary = review.files > 0 ? `${count(review.files, "file")} changed since ${since}` : `No changes since ${since}`;
    const parts = review.files > 0 ? [this.contents(review), ...lists] : [];
    patch(this.body, h("p", { class: "verdict" }, summary), ...parts, ...(review.notes ?? []).map(note));
    return review;
  }

  /** The counts of the main lists, each of which leads to its list. */
  private contents({ lists }: Review): HTMLElement {
    const chip = (name: keyof typeof sections, one: string, many = one) => {
      const click = () => {
        refocus(this.body, [sections[name].title]);
        document.activeElement?.scrollIntoView();
      };
      const { total } = lists[name];
      return total > 0 && h("button", { class: "button", "data-key": `to ${name}`, click }, count(total, one, many));
    };
    const chips = [chip("broken", "broken"), chip("changed", "changed"), chip("routes", "route", "routes"), chip("tests", "test", "tests")];
    return h("div", { class: "chips" }, ...chips);
  }

  fail(failure: Failure): void {
    this.input.ariaInvalid = String(failure.code === "invalid");
    patch(this.body, failed(failure));
  }
}
