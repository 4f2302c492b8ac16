// A link that bookglue/reading/previews.py marked shows its target on hover, focus or tap.
import { autoUpdate, computePosition, flip, offset, shift, size } from "@floating-ui/dom";
import { div, element } from "../dom";
import { getPage } from "../fetching";

const DELAY = 200; // milliseconds, so that a passing mouse opens nothing and can cross to the card
const pages = new Map<string, Promise<Document>>();
const card = element("div", { id: "preview", popover: "auto", role: "note" });
let current: HTMLAnchorElement | undefined;
let unfollow = () => {};
let timer = 0;

async function copyOfTarget({ pathname, hash, href }: HTMLAnchorElement): Promise<Node> {
  if (!pages.has(pathname)) pages.set(pathname, getPage(href));
  const target = (await pages.get(pathname))?.getElementById(hash.slice(1));
  const copy = (target as Element).cloneNode(true) as Element;
  for (const part of copy.querySelectorAll(".headerlink, .label, .copybtn")) part.remove();
  for (const part of [copy, ...copy.querySelectorAll("[id]")]) part.removeAttribute("id");
  for (const link of copy.querySelectorAll("a[href]")) {
    link.setAttribute("href", new URL(link.getAttribute("href") as string, href).href);
  }
  return copy;
}

async function place(link: Element): Promise<void> {
  const padding = 8;
  const fit = size({
    padding,
    apply: ({ availableHeight }) => card.style.setProperty("max-height", `${availableHeight}px`),
  });
  card.style.removeProperty("max-height");
  const middleware = [offset(6), flip({ padding }), shift({ padding }), fit];
  const { x, y } = await computePosition(link, card, { strategy: "fixed", middleware });
  Object.assign(card.style, { left: `${x}px`, top: `${y}px` });
}

async function open(link: HTMLAnchorElement): Promise<void> {
  close();
  current = link;
  const copy = await copyOfTarget(link).catch(() => {
    pages.delete(link.pathname);
    return element("p", {}, "The preview could not be fetched.");
  });
  if (current !== link) return;
  const onward = element("a", { href: link.href, className: "preview-onward" }, "Go there");
  card.replaceChildren(div("preview-target", copy), onward);
  card.showPopover();
  link.setAttribute("aria-describedby", card.id);
  unfollow = autoUpdate(link, card, () => place(link), { elementResize: false });
}

function close(): void {
  clearTimeout(timer);
  unfollow();
  current?.removeAttribute("aria-describedby");
  current = undefined;
  card.hidePopover();
}

/** A handler that acts once a mouse has rested. */
const resting = (act: () => void) => (event: PointerEvent) => {
  if (event.pointerType !== "mouse") return;
  clearTimeout(timer);
  timer = setTimeout(act, DELAY);
};

export function previewReferences(): void {
  const article = document.querySelector("article.bd-article");
  if (!article) return;
  pages.set(location.pathname, Promise.resolve(document));
  article.append(card);
  card.onpointerenter = resting(() => {});
  card.onpointerleave = resting(close);
  card.onclick = ({ target }) => void ((target as Element).closest("a") && close());
  for (const link of article.querySelectorAll<HTMLAnchorElement>("a.previewed")) {
    let tapped = false;
    link.removeAttribute("title"); // a source's, which the card replaces
    link.onpointerenter = resting(() => open(link));
    link.onpointerleave = resting(close);
    link.onpointerdown = ({ pointerType }) => {
      tapped = pointerType !== "mouse";
    };
    link.onfocus = () => link.matches(":focus-visible") && open(link);
    link.onblur = () => tapped || card.matches(":hover") || close();
    link.onclick = (event) => {
      if (!tapped || !event.detail) return close();
      event.preventDefault();
      open(link);
    };
  }
}
