// The canvas takes its colours from the style sheet, which alone knows light from dark.

const names = ["paper", "card", "ink", "faint", "line", "accent", "match", "dead", "doubt", "inward", "outward", "sans", "mono"] as const;

/** How many --hue-N the style sheet has. The first is the grey of the root's own files. */
export const hues = 10;

export type Colour = (typeof names)[number];
export type Theme = Record<Colour, string> & { hue(n: number): string };

export function readTheme(): Theme {
  const style = getComputedStyle(document.documentElement);
  const read = (name: string) => style.getPropertyValue(`--${name}`).trim();
  const palette = Array.from({ length: hues }, (_, n) => read(`hue-${n}`));
  return { ...Object.fromEntries(names.map((name) => [name, read(name)])), hue: (n: number) => palette[n]! } as Theme;
}

/** Follows the system's scheme until the button chooses the other one. */
export function followScheme(button: HTMLElement, changed: () => void): void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;
  const usual = () => (system.matches ? "dark" : "light");
  const apply = () => {
    root.dataset["theme"] = localStorage.getItem("theme") ?? usual();
    changed();
  };
  system.addEventListener("change", apply);
  button.addEventListener("click", () => {
    const wanted = root.dataset["theme"] === "dark" ? "light" : "dark";
    if (wanted === usual()) localStorage.removeItem("theme");
    else localStorage.setItem("theme", wanted);
    apply();
  });
  apply();
}
