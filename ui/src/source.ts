// Source text with line numbers. Prism only finds the tokens: its markup is never used.

import Prism from "prismjs";
import "prismjs/components/prism-bash";
import "prismjs/components/prism-c";
import "prismjs/components/prism-cpp";
import "prismjs/components/prism-csharp";
import "prismjs/components/prism-go";
import "prismjs/components/prism-java";
import "prismjs/components/prism-kotlin";
import "prismjs/components/prism-markup-templating";
import "prismjs/components/prism-php";
import "prismjs/components/prism-python";
import "prismjs/components/prism-ruby";
import "prismjs/components/prism-rust";
import "prismjs/components/prism-sql";
import "prismjs/components/prism-swift";
import "prismjs/components/prism-typescript";
import { type Child, h } from "./dom";

/** A longer text, such as minified code, is left plain: colouring it would hold up the page. */
const mostColoured = 20_000;

function spans(stream: Prism.TokenStream): Child[] {
  if (typeof stream === "string") return [stream];
  if (Array.isArray(stream)) return stream.flatMap(spans);
  return [h("span", { "data-token": [stream.type, stream.alias ?? []].flat().join(" ") }, ...spans(stream.content))];
}

export function coloured(text: string, language = ""): Child[] {
  const grammar = Prism.languages[language];
  return grammar && text.length <= mostColoured ? spans(Prism.tokenize(text, grammar)) : [text];
}

/** Numbers some lines, less the indentation that they share, and marks one of them. */
export function listing(lines: string[], first: number, marked: number, language?: string): HTMLElement {
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => line.length - line.trimStart().length));
  const mark = h("mark", { "data-line": marked });
  mark.style.setProperty("--row", String(marked - first));
  return h(
    "div",
    { class: "listing" },
    marked >= first && marked < first + lines.length && mark,
    h("pre", { class: "numbers", "aria-hidden": true }, lines.map((_, i) => first + i).join("\n")),
    h("pre", {}, ...coloured(lines.map((line) => line.slice(indent)).join("\n"), language)),
  );
}
