// A cell's code: the plain listing, until the reader touches it and it becomes an editor.
import { asset, button, div, row, served, uncover, whenNear } from "../dom";
import type { Editor, EditorOptions } from "./editor";

const KEYS = "Shift+Enter runs. Tab indents; Esc and then Tab leaves the editor.";
let failures = 0; // a browser remembers a failed import, so a retry needs a new address

export function fetchEditor(): Promise<typeof import("./editor")> {
  return import(`${asset("editor.js")}&${failures}`).catch((error) => {
    failures++;
    throw error;
  });
}

export class Code {
  readonly editButton = button("Edit", () => this.visit());
  #frame = div("live-input");
  #listing: HTMLElement;
  #fold: HTMLDetailsElement | null;
  #notice = row(
    "The editor could not be fetched.",
    button("Retry", () => this.visit()),
  );
  #editor?: Editor;

  constructor(
    box: HTMLElement,
    private options: EditorOptions,
  ) {
    this.#listing = box.querySelector(".live-source") as HTMLElement;
    this.#fold = box.querySelector("details.live-code");
    (this.#fold ?? this.#listing).replaceWith(this.#frame);
    this.#frame.append(this.#fold ?? this.#listing);
    if (!served) return;
    this.#listing.onclick = ({ target, clientX, clientY }) => {
      const code = this.#listing.querySelector("pre");
      if (!code || (target as Element).closest("button") || String(getSelection())) return; // selecting, in order to copy
      const caret = document.caretPositionFromPoint?.(clientX, clientY);
      const before = new Range();
      before.selectNodeContents(code);
      if (caret && code.contains(caret.offsetNode)) before.setEnd(caret.offsetNode, caret.offset);
      const at = String(before).length; // now, since the range goes with the listing
      this.#edit().then((editor) => editor?.focus(at));
    };
  }

  get open(): boolean {
    return this.#editor !== undefined;
  }

  get inView(): boolean {
    const { top, bottom } = this.#frame.getBoundingClientRect();
    return top < innerHeight && bottom > 0;
  }

  attach(...bars: HTMLElement[]): void {
    this.#frame.append(...bars);
  }

  /** Show code that was changed from outside the editor, and make it editable. */
  sync(): void {
    const text = this.options.text();
    this.#editor?.write(text);
    if (this.#editor) return;
    const listing = this.#listing.querySelector("pre") as Element;
    if (listing.textContent?.trim() !== text.trim()) listing.textContent = text; // for a printer too
    whenNear(this.#frame, () => this.#edit());
  }

  /** Unfold the code, and put the cursor in it. */
  async visit(): Promise<void> {
    uncover(this.#listing);
    (await this.#edit())?.focus(0, true);
  }

  async #edit(): Promise<Editor | undefined> {
    const module = await fetchEditor().catch(() => this.#listing.after(this.#notice));
    if (module && !this.#editor) {
      this.#editor = module.createEditor(this.options, this.#frame.querySelector(".live-bar"));
      const hint = div("live-hint", KEYS);
      this.#listing.replaceChildren(this.#editor.node, hint);
      this.#frame.classList.add("live-editing");
      this.#notice.remove();
    }
    return this.#editor;
  }
}
