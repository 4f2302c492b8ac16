// The frames that bookglue/cells/frames.py stored, which answer while Python is still on its way.
import { asset } from "../dom";
import type { Settings } from "../explorers/settings";
import type { Reply } from "../python/messages";
import type { Published } from "./published";

export function storedFrames({ frames }: Published) {
  const keys = frames?.settings.map((settings) => JSON.stringify(settings)) ?? [];
  return (settings: Settings): Promise<Reply | null> | undefined => {
    const index = keys.indexOf(JSON.stringify(settings));
    if (index < 0) return undefined;
    return fetch(asset(`../frames/${frames?.folder}/${index}.json`), { priority: "high" })
      .then((response) => response.json())
      .then((output): Reply => ({ outputs: [output] }))
      .catch(() => null); // Python will draw it
  };
}
