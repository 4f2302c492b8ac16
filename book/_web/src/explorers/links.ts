// Settings in a link, as ?explorer.control=value. They are values only, and never reach the code.
import { type ExplorerSpec, parse, type Settings } from "./settings";

export function readLink({ name, controls }: ExplorerSpec, link: string) {
  const query = new URL(link).searchParams;
  const settings: Settings = {};
  const refused: string[] = [];
  for (const control of controls) {
    const text = query.get(`${name}.${control.name}`);
    if (text === null) continue;
    const value = parse(control, text);
    if (value === undefined) refused.push(control.label);
    else settings[control.name] = value;
  }
  return { settings, refused };
}

export function writeLink({ name, controls }: ExplorerSpec, settings: Settings, id = "") {
  const url = new URL(location.href);
  url.search = "";
  if (id) url.hash = id;
  for (const control of controls) {
    const text = String(settings[control.name] ?? control.value);
    if (text !== String(control.value)) url.searchParams.set(`${name}.${control.name}`, text);
  }
  return url.href;
}
