// A reader's work as files: all their answers, or this page's notebook with their edits in it.
import { asset, download } from "../dom";
import { get, getPage } from "../fetching";
import { python } from "../python/python";
import checking from "./answers.py";
import { current, listExercises, publishedIn } from "./published";
import { type Entry, loadAll } from "./storage";

const site = (path: string) => new URL(`../../${path}`, asset("")).href;

/** What a chapter runs in order to check its last answer, as pairs of a cell's id and code. */
async function program(page: string, entries: Map<string, Entry>): Promise<string[][]> {
  const cells = [...publishedIn(await getPage(site(`${page}.html`))).values()]
    .filter((cell) => !cell.solution)
    .map((cell) => current(cell, entries.get(cell.id)?.code));
  cells.length = 1 + cells.findLastIndex(({ id }) => id.startsWith("answer:") && entries.has(id));
  const { steps = [] } = (await python.ask({}, { cells }, true)) ?? {};
  const source = (id: string) => cells.find((cell) => cell.id === id)?.source as string;
  return steps.map(([id, line]) => (line ? ["", line] : [id, source(id)]));
}

/** Each cell is a string, so that a syntax error in one does not stop the others. */
export async function downloadAnswers(): Promise<void> {
  const exercises = await listExercises();
  const entries = loadAll();
  const ids = [...new Set([...Object.keys(exercises), ...entries.keys()])];
  const answers = ids.filter((id) => id.startsWith("answer:") && entries.get(id)?.code);
  let body = "";
  for (const page of new Set(answers.map((id) => exercises[id]?.page))) {
    const steps = page ? await program(page, entries).catch(() => []) : [];
    const missing = answers // the answers are saved even if Python or their page cannot be had
      .filter((id) => exercises[id]?.page === page && !steps.some(([step]) => step === id))
      .map((id) => [id, entries.get(id)?.code as string]);
    body += "\n# %%\nnames = {}\n";
    for (const [id, code] of [...steps, ...missing]) {
      const title = `${exercises[id]?.title ?? "Exercise"} (${id.slice("answer:".length)})`;
      const escaped = code.replaceAll("\\", "\\\\").replaceAll("'''", "\\'\\'\\'");
      const named = answers.includes(id) ? `, ${JSON.stringify(title)}` : "";
      body += `\nrun(names, '''\\\n${escaped}\n'''${named})\n`;
    }
  }
  const head = checking.replace("WHEEL", site(`downloads/${BUILD.wheel}`));
  body ||= '\nprint("No exercise has been answered yet.")\n';
  download("gradient-bandits-answers.py", new Blob([head, body], { type: "text/x-python" }));
}

interface NotebookCell {
  cell_type: string;
  source: string | string[];
  metadata: { tags?: string[]; published?: string };
}

/** An edit takes the place of the code that it was made from. Any other work goes at the end. */
export async function downloadNotebook(url: string, work: { published?: string; code: string }[]) {
  const notebook: { cells: NotebookCell[] } = await (await get(url)).json();
  work.forEach(({ published, code }, i) => {
    const fresh = { cell_type: "code", source: code, outputs: [], execution_count: null };
    const old = notebook.cells.find(
      (cell) =>
        cell.cell_type === "code" &&
        (cell.metadata.published ?? [cell.source].flat().join("")) === published,
    );
    if (old) Object.assign(old, fresh, { metadata: { tags: old.metadata.tags ?? [] } });
    else notebook.cells.push(Object.assign(fresh, { id: `mine-${i}`, metadata: {} }));
  });
  const file = new Blob([JSON.stringify(notebook, null, 1)], { type: "application/x-ipynb+json" });
  download(new URL(url).pathname.split("/").pop() as string, file);
}
