// A reader's work, kept in the browser, one localStorage entry each. See docs/saved-work.md.
import type { Output } from "../python/messages";

const PREFIX = "gradient-bandits:";
const CHOICE = "prediction:";
const VERSION = 2;
const unsaved = new Map<string, Entry | null>();

export interface Entry {
  code: string;
  page?: string;
  /** The book's code that the reader started from. */
  published?: string;
  /** The latest verdict, and a description of the code that earned it. */
  result?: { outputs: Output[]; signature: string; stamp?: string };
}

/** An entry that is not understood is returned whole, as code, so that nothing is lost. */
function decode(text: string): Entry {
  try {
    const entry = JSON.parse(text);
    return typeof entry.code === "string" ? entry : { code: text };
  } catch {
    return { code: text };
  }
}

/** Every entry by its cell's id, those of cells that this edition lacks included. */
export function loadAll(): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  try {
    for (const [key, text] of Object.entries(localStorage).sort()) {
      if (!key.startsWith(PREFIX) || key.startsWith(PREFIX + CHOICE)) continue;
      entries.set(key.slice(PREFIX.length), decode(text));
    }
  } catch {
    // Storage is blocked, so there is only what was typed on this page.
  }
  for (const [id, entry] of unsaved) entry ? entries.set(id, entry) : entries.delete(id);
  return entries;
}

/** Null forgets the key. Returns false if storage is full or blocked. */
function write(key: string, data: object | null): boolean {
  const text = data && JSON.stringify({ ...data, version: VERSION });
  try {
    if (text) localStorage.setItem(PREFIX + key, text);
    else localStorage.removeItem(PREFIX + key);
    return localStorage.getItem(PREFIX + key) === text;
  } catch {
    return false;
  }
}

/** Null forgets the entry. Returns false if the browser would not store it. */
export function save(id: string, entry: Entry | null): boolean {
  unsaved.set(id, entry);
  return write(id, entry) ? unsaved.delete(id) : !entry;
}

/** Hear of an entry that changed in another tab, or while this page was left for another. */
export function watch(id: string, changed: () => void): void {
  addEventListener("storage", ({ key }) => key === PREFIX + id && changed());
  addEventListener("pageshow", ({ persisted }) => persisted && changed());
}

/** The words that the reader chose, null if they skipped, and undefined if they did neither. */
export type Choice = string | null | undefined;

export function loadChoice(name: string): Choice {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + CHOICE + name) ?? "{}").choice;
  } catch {
    return undefined; // storage is blocked, or the entry is damaged
  }
}

export function saveChoice(name: string, choice: Choice): void {
  write(CHOICE + name, choice === undefined ? null : { choice });
}
