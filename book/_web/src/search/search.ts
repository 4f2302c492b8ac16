// The search page.
import { asset, button, element, served } from "../dom";
import { get } from "../fetching";
import { mark } from "./marking";
import { type Passage, ranker } from "./ranking";
import { longest, runs } from "./words";

const BATCH = 15;
const input = document.querySelector(".bd-search-container input") as HTMLInputElement;
const status = document.querySelector("#search-status") as HTMLElement;
const list = document.querySelector("#search-results") as HTMLElement;
const more = button("More results", () => show(list.children.length + BATCH));
const glossary = element("a", { href: "book/notation.html#glossary" }, "glossary");
let find: ReturnType<typeof ranker>;

function entry({ url, title, chapter, text, marks }: Passage & { marks: string }): Element {
  const at = longest(runs(text, marks))?.start ?? 0;
  const start = at < 80 ? 0 : at - 80 + text.slice(at - 80, at).indexOf(" ") + 1;
  const rest = text.slice(start).replace(/^(.{220}\w*).+/u, "$1 …");
  const excerpt = element("p", {}, start ? "… " : "", rest);
  mark(excerpt, marks);
  const href = url.replace("#", `?${new URLSearchParams({ mark: marks })}#`);
  const place = element("small", {}, chapter === title ? "" : chapter);
  return element("li", {}, element("a", { href }, title), place, excerpt);
}

function show(most: number): void {
  const query = input.value.trim();
  const found = find(query);
  list.replaceChildren(...found.slice(0, most).map(entry));
  more.hidden = found.length <= most;
  const count = more.hidden ? found.length || "No" : `The best ${most}`;
  status.textContent = query && `${count} result${count === 1 ? "" : "s"} for “${query}”.`;
  if (query && !found.length) {
    status.append(" Try a term such as “baseline” or “KL penalty”, or see the ", glossary, ".");
  }
}

async function start(): Promise<void> {
  const file = await get(asset("../search.json"));
  find = ranker(await file.json());
  let timer = 0;
  input.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      history.replaceState(null, "", `?${new URLSearchParams({ q: input.value })}`);
      show(BATCH);
    }, 200);
  };
  show(BATCH);
}

list.after(Object.assign(more, { hidden: true }));
input.value = new URLSearchParams(location.search).get("q") ?? "";
input.focus();
start().catch(() => {
  status.textContent = served
    ? "The search index could not be fetched. Reload the page to try again."
    : "To search, this page must be served, not opened from disk: use make serve.";
});
