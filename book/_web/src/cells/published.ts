// What bookglue/cells wrote into the site: a page's cells, their frames and the exercises.
import { asset } from "../dom";
import type { Settings } from "../explorers/settings";
import { get } from "../fetching";
import type { Output, Reply, Source } from "../python/messages";

export interface Published extends Omit<Source, "published"> {
  page: string;
  outputs: Output[];
  /** The settings whose frames the build stored, and where they are. */
  frames?: { folder: string; settings: Settings[] };
}

export function publishedIn(page: Document, boxes = ".live-cell:not(.live-recorded)") {
  const data = (box: Element): Published => JSON.parse(box.querySelector("script")?.text ?? "");
  return new Map([...page.querySelectorAll<HTMLElement>(boxes)].map((box) => [box, data(box)]));
}

export function current({ id, source, names, solution }: Published, code = source): Source {
  return { id, source: code, published: source, names, solution };
}

/** A frame that the build stored, which answers while Python is still on its way. */
export function storedFrame({ frames }: Published, settings: Settings) {
  const keys = frames?.settings.map((each) => JSON.stringify(each)) ?? [];
  const index = keys.indexOf(JSON.stringify(settings));
  if (index < 0) return undefined;
  return fetch(asset(`../frames/${frames?.folder}/${index}.json`), { priority: "high" })
    .then(async (response): Promise<Reply> => ({ outputs: [await response.json()] }))
    .catch(() => null); // Python will draw it
}

/** The book's checked exercises by their cells' ids, or none if the list cannot be fetched. */
export function listExercises(): Promise<Record<string, { title: string; page: string }>> {
  return get(asset("exercises.json"))
    .then((response) => response.json())
    .catch(() => ({}));
}
