// A figure on the page: panels that fit their room, legends, values on hover or tap, a caption.
import { div, element, write } from "../dom";
import type { Figure, Panel } from "./figure";
import { swatch, swatchKey } from "./marks";
import { glide } from "./motion";
import { plotPanel, type Size, series } from "./panel";
import { saveMenu } from "./save";
import { setTable } from "./table";
import { translate } from "./words";

const GAP = 8; // between panels, as in chart.css
const NARROWEST = 290; // pixels that a panel needs before two may stand abreast
const PHONE = "(max-width: 640px)";
const PHONE_HEIGHT = 330; // for an explorer's whole figure, which shares the screen with controls
const REACH = { mouse: 40, finger: 1000 }; // a tap always finds the nearest point

const legendKey = (panel: Panel) => series(panel).map((m) => [m.label, swatchKey(m)].join());

/** A panel's title and legend, with a place for its picture. */
function heading(panel: Panel, withLegend: boolean): HTMLElement {
  const entries = series(panel).map((mark) => element("span", {}, swatch(mark), mark.label));
  const title = div("live-title", panel.title);
  const legend = div("live-legend", ...(withLegend ? entries : []));
  return div(panel.slim ? "live-panel live-slim" : "live-panel", title, legend);
}

export class Chart {
  readonly node = div("live-chart");
  #panels = element("div", { className: "live-panels", role: "img" });
  #tables = element("div");
  #caption: Element | null;
  #figure: Figure;
  #settings = "";
  #width = 0;
  #reach = 0;
  #layout?: { key: string; size: Size };

  /** Goes first in the box, which may have a caption. */
  constructor(box: Element, figure: Figure, settings = "") {
    this.#figure = figure;
    this.#caption = box.querySelector(".live-caption");
    const save = saveMenu((sheet) => this.#copy(sheet));
    this.node.append(this.#panels, this.#tables, save);
    box.prepend(this.node);
    this.#width = this.node.clientWidth;
    this.show(figure, false, settings);
    translate(box.closest(".live-explorer") ?? box);
    // From now on a new caption, such as the game's latest reward, is read out.
    if (this.#caption) Object.assign(this.#caption, { ariaLive: "polite", ariaAtomic: "true" });
    new ResizeObserver(() => requestAnimationFrame(() => this.#fit())).observe(this.node);

    // Indexing every point is left until a mouse arrives or a finger taps.
    this.#panels.onpointerenter = ({ pointerType }) => {
      if (pointerType === "mouse" && this.#reach !== REACH.mouse) this.#draw(REACH.mouse);
    };
    this.#panels.onpointerup = (event) => {
      if (event.pointerType !== "mouse") this.#tap(event);
    };
  }

  /** After a `step`, marks glide from where they were. A saved picture names the `settings`. */
  show(figure: Figure, step = false, settings = ""): void {
    [this.#figure, this.#settings] = [figure, settings];
    const shown = [...this.#tables.children];
    const tables = (figure.tables ?? []).map((table, i) => setTable(table, shown[i]));
    if (tables.length !== shown.length || tables.some((table, i) => table !== shown[i]))
      this.#tables.replaceChildren(...tables);
    this.#panels.hidden = !figure.panels.length;
    this.#panels.ariaLabel = figure.description;
    if (this.#caption) write(this.#caption, figure.caption);
    const hovered = this.#reach === REACH.mouse && this.#panels.matches(":hover");
    this.#draw(hovered ? REACH.mouse : 0, step);
  }

  #copy(sheet: HTMLElement): void {
    sheet.append(element("p", { className: "live-caption" }), element("small", {}, this.#settings));
    new Chart(sheet, this.#figure);
  }

  /** Show the values nearest to a tap, until the next tap anywhere. */
  #tap({ clientX, clientY, pointerType, target }: PointerEvent): void {
    const panel = (target as Element).closest(".live-panel");
    this.#draw(REACH.finger);
    const move = new PointerEvent("pointermove", { clientX, clientY, pointerType });
    panel?.querySelector(":scope > svg")?.dispatchEvent(move);
    addEventListener("pointerup", this.#dismiss, { once: true, capture: true });
  }

  #dismiss = ({ target }: PointerEvent): void => {
    if (this.#reach && !this.#panels.contains(target as Node)) this.#draw(0);
  };

  #fit(): void {
    if (this.node.clientWidth === this.#width) return;
    this.#width = this.node.clientWidth;
    this.#draw(0);
  }

  #draw(reach: number, step = false): void {
    if (!this.#width || this.#panels.hidden) return;
    this.#reach = reach;
    const { panels } = this.#figure;
    // Laying out measures the page, so a frame that changes only the data skips it.
    const key = JSON.stringify([this.#width, panels.map((p) => [p.title, legendKey(p)])]);
    if (this.#layout?.key !== key) this.#layout = { key, size: this.#layOut(panels) };
    for (const [i, panel] of panels.entries()) {
      const svg = plotPanel(panel, this.#layout.size, reach);
      const place = this.#panels.children[i];
      const last = place.querySelector(":scope > svg");
      last?.remove();
      place.append(svg);
      if (step && last) glide(last, svg, i);
    }
  }

  /** Put up the titles and legends, and work out the size of each picture. */
  #layOut(panels: Panel[]): Size {
    const style = getComputedStyle(this.node);
    const pixels = (name: string) => Number.parseFloat(style.getPropertyValue(name));
    const [height, font] = [pixels("--chart-height"), pixels("--chart-font")];
    const tight = !height && matchMedia(PHONE).matches && !!this.node.closest(".live-explorer");
    const { slim, bare } = panels[0];
    const room = this.#width >= 2 * NARROWEST || (tight && panels.length > 2);
    const across = slim ? panels.length : 1 + Number(room && panels.length > 1);
    const width = Math.floor((this.#width + GAP) / across - GAP);
    const keys = panels.map((panel) => legendKey(panel).join());
    const headings = panels.map((p, i) => heading(p, !tight || keys[i] !== keys[i - 1]));

    // Hold the height while measuring, or the page could scroll to close the gap.
    this.node.style.minHeight = `${this.node.offsetHeight}px`;
    this.#panels.classList.toggle("live-tight", tight);
    this.#panels.style.gridTemplateColumns = `repeat(${across}, minmax(0, 1fr))`;
    this.#panels.replaceChildren(...headings);
    const spare = tight ? PHONE_HEIGHT - this.#panels.offsetHeight - this.#tables.offsetHeight : 0;
    this.node.style.minHeight = "";
    if (!tight) {
      const tall = (height || (width < 400 && !slim ? 250 : 300)) * (slim && !bare ? 0.65 : 1);
      return { width, tall, font: font || 12 };
    }
    const share = Math.floor(spare / Math.ceil(panels.length / across));
    const tall = Math.max(110, Math.min(slim && !bare ? 170 : 230, share));
    return { width, tall, font: 11, tight };
  }
}
