// Small helpers for building the page. Strings always become text, never markup.

const script = (document.currentScript as HTMLScriptElement).src;

/** A page opened from disk may not start workers or load modules. */
export const served = location.protocol !== "file:";

export const savingData =
  "connection" in navigator && Reflect.get(Object(navigator.connection), "saveData");

/** The slides always show the book's own code. */
export const onDeck = document.querySelector(".reveal") !== null;

/** The speaker view's copies of the deck cannot move the projector's sliders, so have none. */
export const still = onDeck && new URLSearchParams(location.search).has("receiver");

export const pause = (ms: number) => new Promise((resume) => setTimeout(resume, ms));

export function download(name: string, file: Blob): void {
  const href = URL.createObjectURL(file);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function asset(name: string): string {
  return new URL(`${name}?v=${BUILD.version}`, script).href;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export const div = (className: string, ...children: (Node | string)[]) =>
  element("div", { className }, ...children);

export function button(label: string, onclick: () => void): HTMLButtonElement {
  return element("button", { type: "button", className: "live-button", onclick }, label);
}

export const row = (...children: (Node | string)[]) => div("live-row", ...children);

/** Text that is written again, even unchanged, is laid out and read aloud again. */
export function write(node: Element, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

/** Call back once, when the node comes within a screen's height of view. */
export function whenNear(node: Element, callback: () => void): void {
  const observer = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      callback();
    },
    { rootMargin: "100% 0px" },
  );
  observer.observe(node);
}

/** Unfold and unhide whatever the node is inside. True if there was anything. */
export function uncover(node: Element | null): boolean {
  const cover = node?.closest("details:not([open]), [hidden=until-found]");
  if (!cover) return false;
  cover.toggleAttribute(cover.matches("details") ? "open" : "hidden");
  uncover(cover);
  return true;
}
