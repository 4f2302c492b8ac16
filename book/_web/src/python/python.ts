// The page's one Python worker, and the queue in front of it.
import { proxy, type Remote, wrap } from "comlink";
import { asset, pause } from "../dom";
import { whyNot } from "../fetching";
import type { Output, Progress, Reply, Request } from "./messages";
import type { Python } from "./worker";

interface Job {
  owner: object;
  request: Request;
  settle: (reply: Reply | null) => void;
  progress: Progress;
}

const FULL =
  "MemoryError: this used up the page's memory, so Python was restarted. Does a loop never end?";

class Runtime extends EventTarget {
  phase: "idle" | "loading" | "ready" | "failed" = "idle";
  failure = "";
  running?: Job;
  /** Settles once the page has its own files, which Python's would otherwise hold up. */
  readonly allowed = new Promise((resume) => addEventListener("load", resume));
  #worker?: Worker;
  #remote?: Remote<Python>;
  #waiting = new Map<object, Job>();

  /** Load Python, unless it is loading or loaded. Requests wait, even through a failure. */
  start(): void {
    if (this.phase === "loading" || this.phase === "ready") return;
    this.#enter("loading");
    const worker = new Worker(asset("worker.js"), { type: "module" });
    const fail = (reason: string) => {
      if (this.#worker !== worker || this.phase !== "loading") return;
      worker.terminate();
      this.failure = reason;
      this.#enter("failed");
    };
    const heard = (text: string) => {
      const news: Progress = JSON.parse(text);
      if (this.#worker !== worker || !this.running) return;
      const { progress } = this.running;
      const printed = (progress.printed ?? "") + (news.printed ?? "");
      this.running.progress = news.cell ? news : { ...progress, ...news, printed };
    };
    worker.onerror = () => whyNot(asset("worker.js")).then(fail);
    this.#worker = worker;
    this.#remote = wrap<Python>(worker);
    this.#remote.start(proxy(heard)).then(
      () => this.#enter("ready"),
      (error) => fail(String(error?.message ?? error)),
    );
  }

  /** Each owner has one place in the queue: a newer request settles the older one with null. */
  ask(owner: object, request: Request, impatient = false): Promise<Reply | null> {
    return new Promise((settle) => {
      const giveUp = () => impatient && this.phase === "failed" && settle(null);
      if (impatient) this.addEventListener("change", giveUp);
      giveUp();
      this.#waiting.get(owner)?.settle(null);
      this.#waiting.set(owner, { owner, request, settle, progress: { cell: request.cell } });
      if (this.phase === "idle") this.start();
      this.#next();
    });
  }

  /** End the running code and start a fresh Python: a static host allows no gentler way. */
  stop(text = "Stopped. Your code is unchanged."): void {
    const job = this.running;
    if (!job) return;
    this.#worker?.terminate();
    this.running = undefined;
    const reply: Reply = { outputs: [{ kind: "error", text }], stopped: job.progress.cell };
    const code = ({ request }: Job) => request.cells.find(({ id }) => id === reply.stopped)?.source;
    for (const [owner, waiting] of this.#waiting) {
      if (!waiting.request.cell || code(waiting) !== code(job)) continue;
      this.#waiting.delete(owner); // it would only hang again
      waiting.settle(reply);
    }
    const { printed } = job.progress;
    const before: Output[] = printed ? [{ kind: "text", text: printed }] : [];
    job.settle({ ...reply, outputs: [...before, ...reply.outputs] });
    this.phase = "idle";
    this.start();
  }

  /** Drop the requests that are no longer wanted. One that is running gets a moment to end. */
  async abandon(unwanted: (job: Job) => boolean): Promise<void> {
    for (const [owner, job] of this.#waiting) {
      if (unwanted(job) && this.#waiting.delete(owner)) job.settle(null);
    }
    const job = this.running;
    if (!job || !unwanted(job)) return;
    job.settle(null);
    for (let waited = 0; waited < 400 && this.running === job; waited += 20) {
      await pause(20);
    }
    if (this.running === job) this.stop();
  }

  #enter(phase: Runtime["phase"]): void {
    this.phase = phase;
    this.dispatchEvent(new Event("change"));
    this.#next();
  }

  #next(): void {
    const [job] = this.#waiting.values();
    if (!job || this.running || this.phase !== "ready") return;
    this.#waiting.delete(job.owner);
    this.running = job;
    this.#remote?.run(JSON.stringify(job.request)).then(
      (text) => {
        if (this.running !== job) return;
        const reply: Reply = JSON.parse(text);
        if (reply.outOfMemory) return this.stop(FULL);
        this.running = undefined;
        job.settle(reply);
        this.#next();
      },
      (error) => this.stop(`Python crashed and was restarted: ${error?.message ?? error}`),
    );
  }
}

export const python = new Runtime();
