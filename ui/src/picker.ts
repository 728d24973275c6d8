// The list of repositories in the bar. It always names the one in the URL.

import { get } from "./api";
import { h, patch } from "./dom";

export class Picker {
  private slugs: string[] = [];
  private current = "";

  constructor(
    private readonly select: HTMLSelectElement,
    choose: (repo: string) => void,
  ) {
    select.addEventListener("change", () => choose(select.value));
  }

  show(current = this.current): void {
    this.current = current;
    const slugs = [...new Set([current, ...this.slugs])].sort();
    patch(this.select, ...slugs.map((slug) => h("option", { value: slug, disabled: !slug }, slug || "Choose a repository")));
    if (this.select.value !== current) this.select.value = current;
  }

  list(repos: { repo: string }[]): void {
    this.slugs = repos.map((status) => status.repo);
    this.show();
  }

  async refresh(): Promise<void> {
    try {
      this.list((await get("repos", {})).repos);
    } catch (error) {
      this.show();
      this.select.append(h("option", { disabled: true }, `The others cannot be listed: ${(error as Error).message}`));
    }
  }
}
