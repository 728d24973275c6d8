// The search box and its list of results.

import { type Entry, Latest, get } from "./api";
import { type Child, failed, figure, h, put } from "./dom";
import { entryParts } from "./entries";

const [pause, mostResults] = [120, 10];

export interface Actions {
  repo(): string;
  highlight(text: string): void;
  jump(entry: Entry): void;
  /** Lists all results in the panel. */
  list(): void;
  leave(): void;
}

export class Search {
  private readonly latest = new Latest();
  /** What each option does. */
  private results: (() => void)[] = [];
  /** The text that the results are for, while they are listed. */
  private answered: string | undefined;
  private active = 0;
  private timer = 0;

  constructor(
    private readonly input: HTMLInputElement,
    private readonly list: HTMLElement,
    private readonly actions: Actions,
  ) {
    input.addEventListener("input", () => {
      clearTimeout(this.timer);
      this.timer = window.setTimeout(() => void this.ask(), pause);
    });
    input.addEventListener("focus", () => void this.ask());
    input.addEventListener("blur", () => this.close());
    input.addEventListener("keydown", (event) => void this.key(event));
    list.addEventListener("mousedown", (event) => event.preventDefault()); // or the box would lose the focus, and close the list
  }

  /** Shows the text of a restored view, unless the user is typing. */
  reflect(text: string): void {
    if (document.activeElement !== this.input) this.input.value = text;
  }

  private async ask(): Promise<void> {
    clearTimeout(this.timer);
    const q = this.input.value;
    this.actions.highlight(q);
    if (!q.trim()) return this.close();
    const option = (i: number, ...parts: Child[]) =>
      h("li", { id: `result-${i}`, class: "entry", role: "option", click: () => this.results[i]?.() }, ...parts);
    const say = (text: Child) => h("li", { class: "foot", role: "option", "aria-disabled": true }, text);
    await this.latest.run(
      async (signal) => {
        const { entries, total } = await get("search", { repo: this.actions.repo(), q, limit: mostResults }, signal);
        const options = entries.map((entry, i) => option(i, ...entryParts(entry)));
        const results = entries.map((entry) => () => this.choose(entry));
        if (total > entries.length) {
          options.push(option(entries.length, h("span", { class: "all" }, `All ${figure(total)} results`)));
          results.push(() => this.actions.list());
        }
        put(this.list, ...options, total === 0 && say("No such name"));
        this.open(results, q);
      },
      (failure) => {
        put(this.list, say(failed(failure)));
        this.open([], undefined);
      },
    );
  }

  private open(results: (() => void)[], answered: string | undefined): void {
    [this.results, this.answered, this.list.hidden, this.input.ariaExpanded] = [results, answered, false, "true"];
    this.activate(0);
  }

  private close(): void {
    clearTimeout(this.timer);
    this.latest.cancel();
    [this.results, this.answered, this.list.hidden, this.input.ariaExpanded] = [[], undefined, true, "false"];
    this.input.removeAttribute("aria-activedescendant");
  }

  private activate(at: number): void {
    this.active = (at + this.results.length) % this.results.length;
    for (const i of this.results.keys()) this.list.children[i]!.ariaSelected = String(i === this.active);
    if (this.results.length > 0) this.input.setAttribute("aria-activedescendant", `result-${this.active}`);
    this.list.children[this.active]?.scrollIntoView({ block: "nearest" });
  }

  private choose(entry: Entry): void {
    this.actions.leave();
    this.actions.jump(entry);
  }

  private async key(event: KeyboardEvent): Promise<void> {
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      this.activate(this.active + (event.key === "ArrowDown" ? 1 : -1));
    } else if (event.key === "Escape") {
      this.input.value = "";
      this.actions.highlight("");
      this.actions.leave();
    } else if (event.key === "Enter" && !event.isComposing) {
      if (this.answered !== this.input.value) await this.ask();
      this.results[this.active]?.();
    }
  }
}
