// Every node is made here, and a string only ever becomes a text node, so recorded text cannot become markup.
import type { Phrase } from "../../diff/change.js";
import { printable } from "../../printable.js";

export type Child = Node | string | null | undefined | false | Child[];

type Attributes = Record<string, string | number | boolean | undefined | ((event: Event) => void)>;

function nodesOf(child: Child): (Node | string)[] {
  if (Array.isArray(child)) return child.flatMap(nodesOf);
  return child ? [typeof child === "string" ? printable(child) : child] : [];
}

/** An element. A function among the attributes listens for the event of that name. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined && value !== false) element.setAttribute(name, String(value));
  }
  fill(element, children);
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...nodesOf(children));
}

export const words = (phrase: Phrase): Child =>
  phrase.map((part) => (typeof part === "string" ? part : h("code", {}, part.code)));

export const badge = (kind: string, label = kind): Child => h("span", { class: `badge ${kind}` }, label);

export const list = (items: readonly Child[]): Child =>
  items.length > 0 &&
  h(
    "ul",
    {},
    items.map((item) => h("li", {}, item)),
  );

export function choice(
  label: string,
  options: [value: string, text: string][],
  current: string,
  choose: (value: string) => void,
) {
  const select = h(
    "select",
    { "aria-label": label, change: () => choose(select.value) },
    options.map(([value, text]) => h("option", { value, selected: value === current }, text)),
  );
  return h("label", {}, label, select);
}
