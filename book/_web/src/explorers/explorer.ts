// An explorer on the site: its controls ask Python for frames, and each frame is drawn.

import { Chart } from "../charts/chart";
import type { Figure } from "../charts/figure";
import { button, div, element, pause, row, savingData, served, whenNear } from "../dom";
import type { Frame, Reply } from "../python/messages";
import { python } from "../python/python";
import { Status } from "../python/status";
import { controlRow } from "./controls";
import { readLink, writeLink } from "./links";
import type { Control, ExplorerSpec, Settings, Value } from "./settings";

const REST = 110; // milliseconds after the last input before a draft gives way to the full frame
const OTHER = "This picture is not yet of these settings.";

/** Where frames come from: the build, for a few settings, and Python for the rest. */
export interface Draw {
  stored(settings: Settings): Promise<Reply | null> | undefined;
  live(owner: object, frame: Frame): Promise<Reply | null>;
}

export class Explorer {
  readonly name: string;
  #spec: ExplorerSpec;
  #settings: Settings = {};
  #chart: Chart;
  #caption = element("p", { className: "live-caption" });
  #controls = element("fieldset", { className: "live-controls", ariaLabel: "Settings" });
  #reset = button("Reset", () => this.#startOver());
  #status = new Status(() => this.#reset);
  #link = element("input", { className: "live-link", readOnly: true, hidden: true });
  #said = element("pre", { className: "live-output", hidden: true, tabIndex: 0, role: "status" });
  #note = element("span", { className: "live-hint", role: "status" });
  #actions = row(
    this.#reset,
    button("Copy link", () => this.#share()),
    this.#note,
  );
  #turn = 0;
  #drawn = 0;
  #owed = false;

  constructor(
    private box: HTMLElement,
    area: HTMLElement,
    { explorer, figure }: { explorer: ExplorerSpec; figure: Figure },
    private draw: Draw,
    moved?: string,
  ) {
    this.name = explorer.name;
    this.#spec = explorer;
    this.#link.ariaLabel = "A link to these settings";
    const picture = div("live-figure", this.#caption);
    this.#actions.classList.add("live-actions");
    const parts = [this.#controls, picture, this.#actions, this.#link, this.#said];
    area.append(div("live-explorer", ...parts));
    this.#chart = new Chart(picture, figure, this.#named({}));
    picture.append(this.#status.node);

    const { settings, refused } = readLink(explorer, moved ?? location.href);
    this.#lay(served ? settings : {});
    this.freeze(false);
    box.dataset.state = "static";
    if (!served) return;
    if (refused.length && !moved) {
      this.#note.replaceChildren(`Ignored the link's value for: ${refused.join(", ")}.`);
      this.#actions.classList.add("live-wanted");
    }
    if (Object.keys(settings).length) this.#await();
    whenNear(box, () => {
      if (this.#turn) return;
      if (this.#owed) this.#draw(false);
      else if (!savingData) this.#warm();
    });
  }

  freeze(frozen: boolean): void {
    const thawed = this.#controls.disabled && !frozen && served;
    this.#controls.disabled = this.#reset.disabled = frozen || !served;
    if (thawed && this.#owed) this.#draw(false);
  }

  /** Stop drawing, and return a link to the settings. */
  close(): string {
    this.#turn = Number.NaN;
    return writeLink(this.#spec, this.#settings);
  }

  /** The settings in words, for a saved picture. Its caption tells of any presses. */
  #named(settings: Settings): string {
    const controls = this.#spec.controls.filter(({ kind }) => kind !== "clicks");
    return controls.map((c) => `${c.label}: ${settings[c.name] ?? c.value}`).join("; ");
  }

  #lay(settings: Settings): void {
    this.#controls.replaceChildren(
      ...this.#spec.controls.map((c) => this.#row(c, settings[c.name])),
    );
  }

  #row(control: Control, start: Value = control.value): HTMLElement {
    this.#settings[control.name] = start;
    if (control.kind === "clicks") this.#caption.ariaBusy = "false"; // a new row is not playing
    return controlRow(control, start, (value) => {
      this.#settings[control.name] = value;
      if (control.kind === "seed") this.#clearClicks();
      return this.#changed(control.kind === "clicks");
    });
  }

  /** A new seed is a new game. */
  #clearClicks(): void {
    this.#spec.controls.forEach((control, i) => {
      if (control.kind === "clicks") this.#controls.children[i].replaceWith(this.#row(control));
    });
  }

  #startOver(): void {
    const url = new URL(location.href);
    for (const { name } of this.#spec.controls) url.searchParams.delete(`${this.name}.${name}`);
    history.replaceState(history.state, "", url);
    this.#lay({});
    this.#changed();
  }

  #changed(step = false): Promise<void> {
    this.#link.hidden = true;
    this.#note.replaceChildren("");
    this.#await();
    return this.#draw(this.#spec.draft, step);
  }

  /** The picture no longer matches the controls. */
  #await(): void {
    this.#owed = true;
    this.box.dataset.state = "waiting";
    this.#actions.classList.add("live-wanted");
  }

  /** Run a frame that is not shown, so that the first drag finds everything loaded. */
  async #warm(): Promise<void> {
    await python.allowed;
    if (this.#turn !== 0) return;
    const frame = { name: this.name, settings: { ...this.#settings }, draft: true };
    if ((await this.draw.live(this.#status, frame)) && this.#turn === 0)
      this.box.dataset.state = "live";
  }

  async #draw(draft: boolean, step = false): Promise<void> {
    const turn = ++this.#turn;
    const rested = draft && pause(REST);
    const settings = { ...this.#settings };
    const stored = python.phase === "ready" ? undefined : this.draw.stored(settings);
    let reply = stored && (await stored);
    if (reply) draft = false;
    else if (turn === this.#turn) {
      if (python.phase !== "ready") this.#caption.textContent = OTHER;
      const frame = { name: this.name, settings, draft };
      reply = await this.#status.follow(this.draw.live(this.#status, frame));
    }
    if (!reply || Number.isNaN(this.#turn) || turn < this.#drawn) return;
    this.#drawn = turn;
    const figure = reply.outputs.find((output) => output.kind === "figure")?.figure;
    const said = reply.outputs.map((output) => ("text" in output ? output.text : "")).join("");
    Object.assign(this.#said, { textContent: said.trimEnd(), hidden: !said });
    this.#said.dataset.outcome = figure ? "text" : "error";
    if (figure) this.#chart.show(figure, step, this.#named(settings));
    else this.#caption.textContent = OTHER;
    this.box.dispatchEvent(new CustomEvent("frame", { detail: { settings, draft, figure } }));
    if (turn !== this.#turn) return;
    this.#owed = draft && figure !== undefined;
    this.box.dataset.state = figure ? (draft ? "draft" : "live") : "error";
    if (!this.#owed) return;
    await rested;
    if (turn === this.#turn) await this.#draw(false);
  }

  async #share(): Promise<void> {
    this.#link.value = writeLink(this.#spec, this.#settings, this.box.id);
    this.#link.hidden = false;
    this.#link.select();
    try {
      await navigator.clipboard.writeText(this.#link.value);
      this.#note.replaceChildren("Copied. The link carries the settings, not the code.");
    } catch {
      this.#note.replaceChildren("Copy the link below.");
    }
  }
}
