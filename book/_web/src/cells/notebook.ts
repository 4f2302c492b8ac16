// A page as one program: it runs its cells, and knows which outputs are out of date.
import { button, element, onDeck, row, served } from "../dom";
import type { Frame, Output, Reply } from "../python/messages";
import { python } from "../python/python";
import { Cell, sign } from "./cell";
import { adoptEdits } from "./editions";
import { type Published, storedFrame } from "./published";
import { type Entry, save } from "./storage";
import { downloadNotebook } from "./takeaway";

const failed = (outputs: Output[]) => outputs.some(({ kind }) => kind === "error");

/** A solution never sees an answer, and only a solution sees another. */
const sees = (cell: Cell, other: Cell) =>
  cell.published.solution ? !other.isAnswer : !other.published.solution;

export class Notebook {
  #cells: Cell[] = [];
  #orphans: Map<string, Entry>;

  constructor(boxes: Map<HTMLElement, Published>) {
    this.#orphans = onDeck ? new Map() : adoptEdits([...boxes.values()]);
    for (const [box, published] of boxes) {
      const cell: Cell = new Cell(box, published, {
        run: () => this.#abandon(cell).then(() => this.#run(cell, cell)),
        draw: {
          stored: (settings) =>
            cell.shown.published && !cell.stale ? storedFrame(published, settings) : undefined,
          live: (owner, frame) => this.#draw(cell, owner, frame),
        },
        update: () => this.#update(cell),
        restore: () => this.#restore([cell]),
        restoreAll: () => this.#restoreAll(),
        changed: () => this.#mark(),
      });
      this.#cells.push(cell);
    }
    const scratch = document.querySelector(".live-scratch");
    if (served) this.#offerNotebook(scratch);
    this.#listOrphans(scratch ?? [...boxes.keys()][boxes.size - 1]);
    this.#mark();
  }

  #find(id?: string): Cell {
    return this.#cells.find((cell) => cell.id === id) as Cell;
  }

  /** Any edit may change any output below it, until a run has shown that it does not. */
  #mark(): void {
    const edited: Cell[] = [];
    for (const cell of this.#cells) {
      const above = edited.filter((other) => sees(cell, other)).map((c) => [c.id, c.source]);
      cell.signature = sign(cell.source, above);
      if (cell.edited) edited.push(cell);
      else if (cell.stale && !above.length) cell.showPublished();
    }
    const due = this.#cells.filter((cell) => cell.due).length;
    for (const cell of this.#cells) cell.mark(due, edited.filter((c) => !c.isAnswer).length);
  }

  /** Run a cell, showing progress at the one that was pressed. False if it did not finish. */
  async #run(cell: Cell, by: Cell): Promise<boolean> {
    const signed = this.#signatures();
    const request = { cells: this.#cells.map((each) => each.current), cell: cell.id };
    const reply = await by.status.follow(python.ask(by.status, request));
    if (!reply) return false;
    this.#take(reply, signed);
    this.#show(cell, reply, signed);
    const broken = reply.ran?.find(
      ({ id, outputs }) => failed(outputs) && (failed(reply.outputs) || !this.#find(id).isAnswer),
    );
    const earlier = this.#find(reply.stopped ?? broken?.id);
    if (earlier && earlier !== cell) {
      const text = `An earlier cell ${reply.stopped ? "was running" : "failed"}. `;
      const visit = button("Go to that cell", () => earlier.code.visit());
      cell.outputs.node.prepend(element("p", { className: "live-outdated" }, text, visit));
    }
    for (const other of reply.unaffected?.map((id) => this.#find(id)) ?? []) {
      if (other.stale && other.signature === signed.get(other)) other.showPublished();
    }
    this.#mark();
    return !reply.stopped;
  }

  async #draw(cell: Cell, owner: object, frame: Frame): Promise<Reply | null> {
    if (cell.stale) return null;
    const [signed, alone] = [this.#signatures(), cell.shown.published || !cell.shown.stamp];
    const cells = (alone ? [cell] : this.#cells).map((each) => each.current);
    const reply = await python.ask(owner, { cells, cell: cell.id, frame, alone });
    // The reader's own loop would only hang again, so it waits for Run.
    if (reply?.stopped && !alone) cell.show(reply.outputs, cell.shown.signature, undefined, true);
    if (reply) this.#take(reply, signed);
    return reply;
  }

  #signatures(): Map<Cell, string> {
    return new Map(this.#cells.map((cell) => [cell, cell.signature]));
  }

  /** Show what the cells above gave on the way, where that is news. */
  #take({ ran = [] }: Reply, signed: Map<Cell, string>): void {
    for (const run of ran) {
      const cell = this.#find(run.id);
      if (cell.shown.signature === signed.get(cell) && cell.shown.stamp === run.stamp) continue;
      this.#show(cell, run, signed);
      this.#mark();
    }
  }

  #show(cell: Cell, { outputs, stamp }: Reply, signed: Map<Cell, string>): void {
    if (stamp && stamp !== cell.shown.stamp) {
      for (const below of this.#cells.slice(this.#cells.indexOf(cell) + 1)) {
        if (sees(below, cell) && !below.shown.published && below.shown.stamp) below.outdate();
      }
    }
    cell.show(outputs, signed.get(cell) as string, stamp);
  }

  /** End any work on this cell, and any on code that has since been edited. */
  #abandon(cell: Cell): Promise<void> {
    return python.abandon(({ request, progress }) => {
      const running = request.cells.find(({ id }) => id === progress.cell);
      const outdated = running !== undefined && running.source !== this.#find(running.id).source;
      return request.cell === cell.id || progress.cell === cell.id || outdated;
    });
  }

  async #update(by: Cell): Promise<void> {
    await this.#abandon(by);
    for (const cell of this.#cells) if (cell.due && !(await this.#run(cell, by))) return;
  }

  #restore(cells: Cell[]): void {
    for (const cell of cells) {
      cell.restore();
      this.#abandon(cell);
    }
    this.#mark();
  }

  #restoreAll(): void {
    const question =
      "Restore the book's code in every cell of this page, and empty the scratch cell?";
    if (!confirm(`${question} Your answers to exercises will stay.`)) return;
    this.#restore(this.#cells.filter((cell) => cell.edited && !cell.isAnswer));
  }

  #offerNotebook(scratch: Element | null): void {
    const link = document.querySelector<HTMLAnchorElement>(".bd-header-article a[href$='.ipynb']");
    if (!link) return;
    const download = () => {
      const edited = this.#cells.filter((cell) => cell.edited);
      const work = edited.map((cell) => ({ published: cell.published.source, code: cell.source }));
      const orphans = [...this.#orphans.values()].map(({ code }) => ({ code }));
      downloadNotebook(link.href, [...work, ...orphans]).catch((error) =>
        alert(`The notebook could not be fetched: ${error.message}`),
      );
    };
    link.onclick = (event) => {
      event.preventDefault();
      download();
    };
    scratch?.querySelector(".live-extras")?.append(button("Download my notebook", download));
  }

  #listOrphans(after: Element): void {
    for (const [id, { code }] of this.#orphans) {
      const summary = element("summary", {}, "Your edit of a cell that this page no longer has");
      const discard = button("Discard", () => {
        if (!confirm("Discard this code for good?")) return;
        save(id, null);
        this.#orphans.delete(id);
        box.remove();
      });
      const listing = element("pre", { tabIndex: 0 }, code);
      const box = element("details", { className: "live-orphan" }, summary, listing, row(discard));
      after.append(box);
    }
  }
}
