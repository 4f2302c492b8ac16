// Native inputs for an explorer's controls.
import { button, div, element, pause, row } from "../dom";
import { type Control, parse, type Value } from "./settings";

const SLOP = 6; // pixels that a finger may wander before it has a direction
const SHORT = 4; // letters in a label such as H(0), which lets three sliders share a narrow row

let made = 0;

/**
 * Call back when the slider is moved on purpose. A browser moves it as soon as a finger lands, even
 * one that goes on to scroll the page, so hold it still until the finger lifts or goes sideways.
 */
function onSlide(input: HTMLInputElement, moved: () => void): void {
  let finger: { x: number; y: number; held: string; wanted: string } | undefined;
  const release = () => {
    if (!finger) return;
    const { held, wanted } = finger;
    finger = undefined;
    input.value = wanted;
    if (wanted !== held) moved();
  };
  input.oninput = () => {
    if (!finger) return moved();
    finger.wanted = input.value;
    input.value = finger.held;
  };
  input.onpointerdown = ({ pointerType, clientX: x, clientY: y }) => {
    finger = pointerType === "touch" ? { x, y, held: input.value, wanted: input.value } : undefined;
  };
  input.onpointermove = ({ clientX: x, clientY: y }) => {
    if (finger && Math.abs(x - finger.x) > Math.max(SLOP, Math.abs(y - finger.y))) release();
  };
  input.onpointerup = release;
  // Once the page scrolls there is no pointerup, but the touch goes on until the finger lifts.
  for (const end of ["touchend", "touchcancel"]) {
    input.addEventListener(end, () => {
      finger = undefined;
    });
  }
}

/** The labelled input for one control. `change` takes each new value, and settles once drawn. */
export function controlRow(control: Control, start: Value, change: (value: Value) => unknown) {
  const id = `live-control-${made++}`;
  const label = element("label", { htmlFor: id }, control.label);
  const box = div(`live-control live-${control.kind}`);
  box.dataset.name = control.name;

  switch (control.kind) {
    case "slider": {
      const { values } = control;
      const input = element("input", { id, type: "range", max: String(values.length - 1) });
      const shown = element("span", { className: "live-value", ariaHidden: "true" });
      const show = () => {
        input.ariaValueText = String(values[input.valueAsNumber]);
        shown.textContent = input.ariaValueText.replace("-", "−");
      };
      input.valueAsNumber = values.indexOf(start as number);
      onSlide(input, () => {
        show();
        change(values[input.valueAsNumber]);
      });
      show();
      box.classList.toggle("live-short", control.label.length <= SHORT);
      box.append(label, shown, input);
      break;
    }
    case "choice": {
      const options = control.values.map((value) => new Option(value, value));
      const select = element("select", { id }, ...options);
      select.value = start as string;
      select.oninput = () => change(select.value);
      box.append(label, select);
      break;
    }
    case "seed": {
      const [min, max] = control.values.map(String);
      const input = element("input", { id, type: "number", min, max, required: true });
      input.value = String(start);
      let seed = start as number;
      const take = () => {
        const typed = parse(control, input.value) as number | undefined;
        if (typed === undefined || typed === seed) return;
        seed = typed;
        change(seed);
      };
      // As it is typed: a change on leaving the box would clear the game in the middle of a click.
      input.oninput = take;
      input.onchange = () => input.reportValidity();
      const next = button("New seed", () => {
        input.value = String(parse(control, String(seed + 1)) ?? min);
        take();
      });
      box.append(label, row(input, next));
      break;
    }
    case "rewards": {
      const [min, max] = control.values.map(String);
      const rewards = [...(start as number[])];
      const pairs = rewards.map((_, i) => {
        const input = element("input", { type: "number", step: "any", min, max, required: true });
        const mark = button("", () => take(Number(rewards[i] <= 0), true));
        const show = (retype: boolean) => {
          mark.textContent = rewards[i] > 0 ? "✓" : "✗";
          mark.ariaPressed = String(rewards[i] > 0);
          if (retype) input.valueAsNumber = rewards[i];
        };
        const take = (reward: number, retype = false) => {
          rewards[i] = reward;
          show(retype);
          change([...rewards]);
        };
        mark.ariaLabel = `Response ${i} is right`;
        input.ariaLabel = `Reward of response ${i}`;
        input.oninput = () => input.validity.valid && take(input.valueAsNumber);
        input.onchange = () => input.reportValidity() || show(true);
        show(true);
        return element("div", {}, mark, input);
      });
      box.append(element("span", {}, control.label), row(...pairs));
      break;
    }
    case "clicks":
      addClicks(box, control, start as number[], change);
  }
  return box;
}

/** A button for each option. Given a `pause` they are steps, which can be played and taken back. */
function addClicks(
  box: HTMLElement,
  { label, values, limit, pause: rest = 0 }: Extract<Control, { kind: "clicks" }>,
  start: number[],
  change: (value: Value) => unknown,
): void {
  let presses = start;
  let playing: object | undefined;
  const show = () => {
    const focused = document.activeElement as HTMLButtonElement;
    left.textContent = `${limit - presses.length} left`;
    for (const each of [...options, play]) each.disabled = presses.length >= limit;
    back.disabled = presses.length < 2;
    play.textContent = playing ? "Pause" : "Play";
    if (focused?.disabled && box.contains(focused))
      (!rest ? buttons : focused === back ? options[0] : back).focus({ preventScroll: true });
    // A screen reader could not keep up with Play, so it hears only where Play stops.
    const caption = box.closest(".live-explorer")?.querySelector(".live-caption");
    if (caption) caption.ariaBusy = String(Boolean(playing));
  };
  const set = (next: number[], player?: object) => {
    [presses, playing] = [next, player];
    show();
    return change(presses);
  };
  const toggle = async () => {
    const mine = {};
    playing = playing ? undefined : mine;
    const wanted = () => box.isConnected && !play.matches(":disabled, [inert] *");
    while (playing === mine && wanted()) {
      await set([...presses, 0], mine);
      await pause(1000 * rest);
    }
    if (playing === mine) playing = undefined;
    show();
  };
  const left = element("span", { className: "live-value" });
  const options = values.map((name, i) => button(name, () => set([...presses, i])));
  const [play, back] = [button("Play", toggle), button("Back", () => set(presses.slice(0, -1)))];
  const buttons = rest ? row(options[0], play, back, ...options.slice(1)) : row(...options);
  Object.assign(buttons, { role: "group", ariaLabel: label, tabIndex: -1 });
  box.classList.toggle("live-steps", rest > 0);
  box.append(element("span", {}, label), left, buttons);
  show();
}
