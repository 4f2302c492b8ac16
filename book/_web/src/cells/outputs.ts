// A cell's output area. Whatever Python says is shown as text, never as markup.
import { Chart } from "../charts/chart";
import { div, element, still } from "../dom";
import { type Draw, Explorer } from "../explorers/explorer";
import type { Output } from "../python/messages";

export class Outputs {
  readonly node: HTMLElement;
  #explorers: Explorer[] = [];
  #moved = new Map<string, string>();

  constructor(
    private box: HTMLElement,
    private draw?: Draw,
  ) {
    this.node = box.querySelector(".live-outputs") as HTMLElement;
  }

  get empty(): boolean {
    return !this.node.childElementCount;
  }

  /** An explorer that comes back keeps the settings that the reader had moved, unless forgotten. */
  show(outputs: Output[], forget = false): void {
    const again = this.box.dataset.shown !== undefined;
    for (const explorer of this.#explorers) this.#moved.set(explorer.name, explorer.close());
    if (forget) this.#moved.clear();
    this.#explorers = [];
    this.node.style.minHeight = `${again ? this.node.offsetHeight : 0}px`; // or the page would jump
    this.node.replaceChildren();
    this.box.dataset.shown = String(Number(this.box.dataset.shown ?? -1) + 1);
    delete this.box.dataset.state;
    for (const output of outputs) {
      if (output.kind === "explorer" && this.draw && !still) {
        const moved = this.#moved.get(output.explorer.name);
        this.#explorers.push(new Explorer(this.box, this.node, output, this.draw, moved));
      } else if ("figure" in output) {
        const caption = element("p", { className: "live-caption" });
        const figure = div("live-figure", caption);
        new Chart(this.node.appendChild(figure), output.figure);
      } else {
        const text = element("pre", { className: "live-output", tabIndex: 0 });
        const passed = output.kind === "verdict" && output.passed;
        text.dataset.outcome = passed ? "passed" : output.kind;
        if (again && output.kind !== "text") text.role = "alert";
        this.node.appendChild(text).append(output.text.trimEnd());
      }
    }
    this.node.style.minHeight = "";
  }

  /** An out-of-date explorer would draw the old program, so its controls are switched off. */
  freeze(frozen: boolean): void {
    for (const explorer of this.#explorers) explorer.freeze(frozen);
  }

  /** Bring an error or a verdict into view, or else the start of the output. */
  reveal(): void {
    const said = this.node.querySelector(
      ":scope > pre:not([data-outcome=text], [data-outcome=note])",
    );
    if (said) said.scrollIntoView({ block: "nearest" });
    else {
      const hidden = this.node.getBoundingClientRect().top + 140 - innerHeight;
      if (!this.empty && hidden > 0) scrollBy(0, hidden);
    }
  }
}
