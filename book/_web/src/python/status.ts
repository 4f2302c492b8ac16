// What Python is doing for one cell or explorer, with the Stop and Retry that go with it.
import { button, element, row, write } from "../dom";
import { python } from "./python";

const SLOW = 600; // milliseconds before "Running" and Stop appear

export class Status {
  #text = element("span", { role: "status" });
  #bar = element("progress", { hidden: true, ariaLabel: "Progress" });
  #stop = button("Stop", () => python.stop());
  #retry = button("Retry", () => python.start());
  #latest = element("samp");
  readonly node = row(this.#stop, this.#retry, this.#text, this.#bar, this.#latest);
  #open = 0;
  #since = 0;
  #timer = 0;
  #note = "";

  /** The keyboard's focus goes `home` when the button that has it disappears. */
  constructor(private home: () => HTMLElement | null) {
    this.node.classList.add("live-status");
    python.addEventListener("change", () => this.#restartClock());
    this.#show();
  }

  get busy(): boolean {
    return this.#open > 0;
  }

  /** Show the progress of a request whose owner is this status, until it is answered. */
  async follow<Reply>(asked: Promise<Reply>): Promise<Reply> {
    if (!this.#open++) this.#restartClock();
    const reply = await asked;
    this.#open--;
    if (reply || !this.#open) this.#restartClock();
    return reply;
  }

  note(text: string): void {
    this.#note = text;
    this.#show();
  }

  #restartClock(): void {
    clearInterval(this.#timer);
    this.#since = performance.now();
    if (this.#open) this.#timer = setInterval(() => this.#show(), 150);
    this.#show();
  }

  #show(): void {
    const phase = this.#open ? python.phase : "idle";
    const stoppable = phase === "ready" && python.running?.request.cell !== undefined;
    const slow = stoppable && performance.now() - this.#since > SLOW;
    const job = python.running?.owner === this ? python.running : undefined;
    const focused = [this.#stop, this.#retry].find((b) => b === document.activeElement);
    this.#retry.hidden = phase !== "failed";
    this.#stop.hidden = !slow;
    this.#bar.hidden = !(slow && job);
    if (focused?.hidden) this.home()?.focus({ preventScroll: true });
    if (job?.progress.total) this.#bar.value = (job.progress.done ?? 0) / job.progress.total;
    else this.#bar.removeAttribute("value");

    const printed = (slow && job?.progress.printed) || "";
    this.#latest.textContent = printed.trimEnd().split("\n").pop()?.slice(-60) ?? "";

    let state = "";
    if (phase === "loading") state = "Loading Python into your browser…";
    else if (phase === "failed") state = `Python did not load: ${python.failure}.`;
    else if (slow && !job) state = "Waiting for another cell…";
    else if (slow && job?.progress.cell !== job?.request.cell) state = "Running an earlier cell…";
    else if (slow) state = "Running…";
    const text = `${state} ${this.#note}`.trim();
    write(this.#text, text);
  }
}
