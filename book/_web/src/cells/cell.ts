// One code cell: its listing or editor, its buttons, and what it shows.
import { button, element, onDeck, row, served, write } from "../dom";
import type { Draw } from "../explorers/explorer";
import type { Output, Source } from "../python/messages";
import { Status } from "../python/status";
import { Code } from "./code";
import { Outputs } from "./outputs";
import { current, type Published } from "./published";
import { type Entry, loadAll, save, watch } from "./storage";
import { downloadAnswers } from "./takeaway";

const UNSAVED = "This browser will not store your work. Download it before you leave.";
const FROM_DISK = "To run Python, this page must be served, not opened from disk: use make serve.";

/** What a cell asks of its page. */
export interface Requests {
  run(): Promise<boolean>;
  draw: Draw;
  update(): void;
  restore(): void;
  restoreAll(): void;
  changed(): void;
}

/** Everything that decides an output: the edition, the cell's code, and the edits above it. */
export const sign = (source: string, above: string[][] = []) =>
  JSON.stringify([BUILD.version, source, above]);

export class Cell {
  readonly id: string;
  readonly isAnswer: boolean;
  readonly code: Code;
  readonly outputs: Outputs;
  readonly status = new Status(() => this.#run);
  /** What the outputs should have been made from. The notebook keeps it current. */
  signature: string;
  /** What they were made from, and whether they are the book's own. */
  shown: { signature: string; stamp?: string; published?: boolean };
  #entry?: Entry;
  #run: HTMLButtonElement;
  #edited = element("span", { className: "live-edited" });
  #restore: HTMLButtonElement;
  #restoreAll = button("Restore all", () => this.page.restoreAll());
  #update = button("", () => this.page.update());
  #outdated = element("p", { className: "live-outdated", hidden: true });

  constructor(
    private box: HTMLElement,
    readonly published: Published,
    private page: Requests,
  ) {
    const [kind, name] = published.id.split(":");
    const isScratch = kind === "scratch";
    this.id = published.id;
    this.isAnswer = kind === "answer";
    this.signature = sign(published.source);
    this.shown = { signature: this.signature, published: true };
    box.closest("details.solution")?.addEventListener("toggle", page.changed);
    this.#run = button(this.isAnswer ? "Run and check" : "Run", () => this.#press());
    this.#run.classList.add("live-run");
    const undo = this.isAnswer ? "Start over" : isScratch ? "Clear" : "Restore the code";
    this.#restore = button(
      undo,
      () => confirm("Discard your code in this cell?") && page.restore(),
    );
    this.code = new Code(box, {
      label: this.isAnswer ? `Your answer: ${name}` : isScratch ? "Scratch cell" : "Python code",
      text: () => this.source,
      run: () => this.#press(),
      changed: (code) => this.#typed(code),
    });
    const extras = row(this.#edited, this.#restore, this.#restoreAll, this.#update);
    extras.classList.add("live-extras");
    if (this.isAnswer) extras.append(button("Download my answers", downloadAnswers));
    const edit = this.isAnswer || isScratch ? [] : [this.code.editButton];
    const bar = row(this.#run, ...edit, this.status.node);
    bar.classList.add("live-bar");
    if (served) this.code.attach(bar, extras);

    box.dataset.name = name;
    this.outputs = new Outputs(box, page.draw);
    this.outputs.node.before(this.#outdated);
    this.outputs.show(published.outputs);
    if (!served && kind !== "cell") box.append(element("p", { className: "live-hint" }, FROM_DISK));
    if (!served || onDeck) return;
    this.#load();
    if (this.edited || this.isAnswer || isScratch) this.code.sync();
    watch(this.id, () => {
      this.#load();
      this.code.sync();
      page.changed();
    });
  }

  get source(): string {
    return this.#entry?.code ?? this.published.source;
  }

  get current(): Source {
    return current(this.published, this.source);
  }

  get edited(): boolean {
    return this.source !== this.published.source;
  }

  get stale(): boolean {
    return !this.outputs.empty && this.shown.signature !== this.signature;
  }

  /** Out of date, and not hidden in a solution that the reader has yet to open. */
  get due(): boolean {
    return this.stale && !this.box.closest("details.solution:not([open])");
  }

  /** Show the cell's state, given how many cells are out of date and how many are edited. */
  mark(due: number, edits: number): void {
    const { stale, edited } = this;
    const focused = document.activeElement as HTMLElement;
    const revised = (this.#entry?.published ?? this.published.source) !== this.published.source;
    const retyped = stale && !this.shown.signature.includes(JSON.stringify(this.source));
    this.box.classList.toggle("live-stale", stale);
    this.box.classList.toggle("live-retyped", retyped);
    this.box.classList.toggle("live-touched", stale || edited);
    write(this.#edited, revised ? "Edited, from an earlier edition" : "Edited");
    this.#edited.hidden = !edited || this.isAnswer;
    this.#restore.hidden = !edited;
    this.#restoreAll.hidden = !edited || this.isAnswer || edits < 2;
    this.#update.hidden = due === Number(this.due) || !(stale || edited || this.code.open);
    write(this.#update, `Update ${due} out-of-date ${due > 1 ? "outputs" : "output"}`);
    this.#outdated.hidden = !stale;
    const cause = retyped ? "the code" : "something above";
    write(this.#outdated, `Out of date: ${cause} has changed. Run the cell to update this.`);
    this.outputs.freeze(stale);
    if (focused?.hidden && this.box.contains(focused)) this.#run.focus({ preventScroll: true });
  }

  /** Show what a run gave. An answer's verdict is kept for the next visit. */
  show(outputs: Output[], signature: string, stamp?: string, forget = false): void {
    this.shown = { signature, stamp };
    if (this.isAnswer && outputs.every(({ kind }) => kind !== "verdict" && kind !== "error")) {
      const check = this.published.source.match(/^.*\bcheck_.*$/gm)?.join("\n");
      const text = `Nothing was checked. Put these lines back, around your code:\n${check}`;
      outputs = [{ kind: "error", text }, ...outputs];
    }
    this.outputs.show(outputs, forget);
    if (forget) this.#run.focus({ preventScroll: true });
    if (this.#entry && outputs.some(({ kind }) => kind === "verdict")) {
      this.#store({ ...this.#entry, result: { outputs, signature, stamp } });
    }
  }

  showPublished(): void {
    if (!this.shown.published) this.outputs.show(this.published.outputs);
    this.shown = { signature: this.signature, published: true };
  }

  /** The same code above has left other values behind, as random numbers do. */
  outdate(): void {
    this.shown = { ...this.shown, signature: `${this.shown.signature}?` };
    const result = this.#entry?.result;
    if (result) result.signature += "?";
    if (result) this.#store(this.#entry);
  }

  restore(): void {
    this.#store(undefined);
    this.code.sync();
    this.signature = sign(this.source);
    this.showPublished();
  }

  async #press(): Promise<void> {
    this.box.ariaBusy = "true";
    this.status.note("");
    const finished = await this.page.run();
    if (this.outputs.empty && finished) this.status.note("Done. This cell shows nothing.");
    if (this.code.inView) this.outputs.reveal();
    this.box.ariaBusy = String(this.status.busy);
  }

  #typed(code: string): void {
    if (code === this.source) return;
    const { page, source: published } = this.published;
    this.#store(code === published ? undefined : { ...this.#entry, code, page, published });
    this.page.changed();
  }

  #store(entry?: Entry): void {
    const judged = entry?.result !== this.#entry?.result;
    this.#entry = entry;
    this.status.note(save(this.id, entry ?? null) ? "" : UNSAVED);
    if (judged) dispatchEvent(new Event("verdict"));
  }

  #load(): void {
    this.#entry = loadAll().get(this.id);
    const result = this.#entry?.result;
    if (!result || result.signature === this.shown.signature) return;
    this.shown = result;
    this.outputs.show(result.outputs);
  }
}
