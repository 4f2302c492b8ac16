// What the reader has done, from the work that this browser already stores. See docs/reading.md.
import { listExercises } from "../cells/published";
import { loadAll, loadChoice } from "../cells/storage";
import { element, served } from "../dom";

/** A page's bare name, from its address or from Sphinx's name for it. */
const named = (path = "") => path.replace(/^.*\/|\.html$/g, "");
const links = (selector: string) => [...document.querySelectorAll<HTMLAnchorElement>(selector)];

/** A dot for each of a page's checked exercises, filled once it is passed. */
function dots(passed: boolean[]): HTMLElement {
  const title = `${passed.filter(Boolean).length} of ${passed.length} checked exercises passed`;
  const each = passed.map((done) => element("span", { className: done ? "passed" : "" }));
  return element("span", { className: "dots", role: "img", title, ariaLabel: title }, ...each);
}

async function show(): Promise<void> {
  const entries = loadAll();
  const tried = [...entries.keys()].some((id) => id.startsWith("answer:"));
  const exercises = tried ? await listExercises() : {};
  const on = (link: HTMLAnchorElement) =>
    Object.keys(exercises).filter((id) => named(exercises[id].page) === named(link.pathname));
  const passed = (id: string) =>
    !!entries.get(id)?.result?.outputs.some((shown) => shown.kind === "verdict" && shown.passed);

  for (const old of document.querySelectorAll(".dots, .resume")) old.remove();
  for (const link of links(".bd-sidenav a, .chapters a")) {
    if (on(link).length) link.append(dots(on(link).map(passed)));
  }

  const chapters = links(".chapters a");
  const begun = chapters.filter((link) => {
    const predictions = link.querySelector("img")?.dataset.predictions?.split(" ") ?? [];
    return (
      on(link).some((id) => entries.has(id)) ||
      [...entries.values()].some(({ page }) => named(page) === named(link.pathname)) ||
      predictions.some((name) => loadChoice(name) !== undefined)
    );
  });
  const last = begun.at(-1);
  if (!last) return;
  const finished = on(last).length && on(last).every(passed);
  const { href, textContent } = (finished && chapters[chapters.indexOf(last) + 1]) || last;
  const onward = element("a", { href }, textContent);
  document
    .querySelector("article h1")
    ?.before(element("p", { className: "resume" }, "Go on with ", onward));
}

export function showProgress(): void {
  if (!served) return;
  for (const event of ["pageshow", "storage", "verdict"]) addEventListener(event, show);
  show();
}
