// Elements are only ever built from nodes and text, never from markup, so a name cannot become code.

export type Child = Node | string | false | undefined;
type Attributes = Record<string, string | number | boolean | undefined | ((event: Event) => void)>;

function fill<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined && value !== false) element.setAttribute(name, String(value));
  }
  put(element, ...children);
  return element;
}

/** Makes an element. An attribute whose value is a function listens to the event of that name. */
export function h<T extends keyof HTMLElementTagNameMap>(tag: T, attributes: Attributes = {}, ...children: Child[]) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg<T extends keyof SVGElementTagNameMap>(tag: T, attributes: Attributes = {}, ...children: Child[]) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function put(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

/** The keys of the focused element and of those around it, from the inside out. */
export function focusIn(parent: Element): string[] {
  const keys: string[] = [];
  for (let at = document.activeElement; at && parent.contains(at); at = at.parentElement) {
    const key = at.getAttribute("data-key");
    if (key) keys.push(key);
  }
  return keys;
}

/** Focuses the first element that still has one of some keys, and reports whether there is one. */
export function refocus(parent: Element, keys: string[]): boolean {
  const found = keys.map((key) => parent.querySelector<HTMLElement>(`[data-key="${CSS.escape(key)}"]`)).find(Boolean);
  found?.focus({ preventScroll: true });
  return Boolean(found);
}

/**
 * Like put, but leaves in place each child that has not changed, with its scrolling and its selected text.
 * If the focus was in one that has changed, it goes to the element with the same data-key.
 */
export function patch(parent: Element, ...children: (Element | false | undefined | "")[]): void {
  const [focused, keys, old] = [document.activeElement, focusIn(parent), new Set(parent.children)];
  const next = children
    .filter((child): child is Element => Boolean(child))
    .map((child) => {
      const same = [...old].find((other) => other.isEqualNode(child));
      return same && old.delete(same) ? same : child;
    });
  for (const gone of old) gone.remove();
  for (const [i, child] of next.entries()) if (parent.children[i] !== child) parent.insertBefore(child, parent.children[i] ?? null);
  if (document.activeElement !== focused) refocus(parent, keys);
}

export function byID<E extends HTMLElement = HTMLElement>(id: string): E {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element as E;
}

const numbers = new Intl.NumberFormat("en");

export function figure(n: number): string {
  return numbers.format(n);
}

export function count(n: number, one: string, many = `${one}s`): string {
  return `${figure(n)} ${n === 1 ? one : many}`;
}

export function badge(text: string, title?: string): HTMLElement {
  return h("span", { class: "badge", "data-is": text, title }, text);
}

/** Sets as code what a message has between backticks. */
export const worded = (text: string): Child[] => text.split(/`([^`]+)`/).map((part, i) => (i % 2 === 1 ? h("code", {}, part) : part));

export const note = (text: string) => h("p", { class: "note" }, ...worded(text));

/** Shows a failure in place of what was asked for. */
export function failed({ message }: Error, retry?: () => void): HTMLElement {
  const again = retry && h("button", { class: "button", "data-key": "retry", click: retry }, "Try again");
  return h("div", { class: "failure", role: "alert" }, h("p", {}, message), again);
}
