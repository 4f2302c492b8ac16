// Saves a figure as SVG or PNG, by tracing a copy that the browser has laid out off the screen.
import { div, download, element, pause } from "../dom";
import { shape } from "./marks";

const ZOOM = 3; // a PNG's pixels to each of the sheet's
const ITALIC = /[𝐴-𝑧𝛢-𝜛ℎ]/u;
const UNREADY = "[data-state=waiting], [data-state=draft]";

/** A colour as every program knows it, whatever CSS made of it. */
function paint(colour: string) {
  const pixel = new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
  pixel.fillStyle = colour;
  pixel.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = pixel.getImageData(0, 0, 1, 1).data;
  return { fill: `rgb(${red},${green},${blue})`, "fill-opacity": alpha / 255 };
}

function words(text: string, box: DOMRect, parent: Element, more = {}): SVGElement {
  const { color, fontSize, fontWeight } = getComputedStyle(parent);
  const place = { x: box.x, y: box.y + box.height / 2, dy: "0.35em", ...paint(color) };
  return shape(
    "text",
    { ...place, "font-size": fontSize, "font-weight": fontWeight, ...more },
    text,
  );
}

/** The text's lines, as the browser broke them. */
function lines(text: Text): SVGElement[] {
  const [range, found] = [new Range(), new Map<number, SVGElement>()];
  for (const { segment, index } of new Intl.Segmenter().segment(text.data)) {
    range.setStart(text, index);
    range.setEnd(text, index + segment.length);
    const [box] = range.getClientRects();
    if (!box?.width || (!found.has(box.y) && !segment.trim())) continue;
    if (!found.has(box.y)) found.set(box.y, words("", box, text.parentElement as Element));
    found.get(box.y)?.append(segment);
  }
  return [...found.values()];
}

function trace(node: Node): SVGElement[] {
  if (node instanceof Text) return lines(node);
  if (!(node instanceof Element) || node.matches(".live-save, mjx-assistive-mml")) return [];
  const box = node.getBoundingClientRect();
  const { x, y, width, height } = box;
  if (node.matches("svg"))
    return [shape("g", { transform: `translate(${x} ${y})` }, node.cloneNode(true))];
  if (node.matches("mjx-c")) {
    // MathJax's fonts cannot go with the file, so a plain serif stands in.
    const over = getComputedStyle(node, "::before").content.match(/"(.)"/)?.[1]; // a broken line's ≠
    const letter = over ?? node.textContent.normalize("NFKC");
    const style = `font-family: Times, serif; font-style: ${ITALIC.test(node.textContent) ? "italic" : "normal"}`;
    const large = node.matches("[class*=TEX-S], .TEX-LO") && { "font-size": 0.85 * height };
    return [
      words(letter, box, node, { x: x + width / 2, "text-anchor": "middle", style, ...large }),
    ];
  }
  const { backgroundColor, color } = getComputedStyle(node);
  const fill = paint(node.matches("mjx-line") ? color : backgroundColor);
  const ground = fill["fill-opacity"] ? [shape("rect", { x, y, width, height, ...fill })] : [];
  return [...ground, ...[...node.childNodes].flatMap(trace)];
}

function toSvg(sheet: HTMLElement): Blob {
  const { x, y, width, bottom } = sheet.getBoundingClientRect();
  const height = Math.floor(bottom - y);
  const { color, fontFamily } = getComputedStyle(sheet);
  const size = { width, height, viewBox: `${x} ${y} ${width} ${height}` };
  const about = shape("desc", {}, sheet.querySelector("[role=img]")?.ariaLabel ?? "");
  const svg = shape("svg", { ...size, color, "font-family": fontFamily }, about, ...trace(sheet));
  for (const inner of svg.querySelectorAll("svg")) inner.setAttribute("overflow", "visible");
  // Other programs do not know light-dark().
  const text = new XMLSerializer().serializeToString(svg);
  return new Blob([text.replace(/light-dark\((#\w+), #\w+\)/g, "$1")], { type: "image/svg+xml" });
}

async function toPng(sheet: HTMLElement): Promise<Blob> {
  const picture = element("img", { src: URL.createObjectURL(toSvg(sheet)) });
  await picture.decode();
  const canvas = new OffscreenCanvas(ZOOM * picture.width, ZOOM * picture.height);
  canvas.getContext("2d")?.drawImage(picture, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(picture.src);
  return canvas.convertToBlob();
}

/** A small button that offers the two formats. `layOut` fills a sheet with the figure on show. */
export function saveMenu(layOut: (sheet: HTMLElement) => void): HTMLElement {
  const icon = shape("path", { d: "M8 2v8M4.5 7 8 10.5 11.5 7M3 13.5h10" });
  const opener = element(
    "button",
    { type: "button", title: "Save this chart", ariaExpanded: "false" },
    shape("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, icon),
  );
  const menu = div("live-save", opener);
  const open = (shown: boolean) => {
    opener.ariaExpanded = String(shown);
    opener.focus();
  };
  opener.onclick = () => open(opener.ariaExpanded === "false");
  menu.onkeydown = ({ key }) => key !== "Escape" || open(false);
  for (const [format, make] of Object.entries({ SVG: toSvg, PNG: toPng })) {
    const onclick = async () => {
      open(false);
      while (menu.closest(UNREADY)) await pause(100);
      const sheet = document.body.appendChild(div("live-sheet"));
      layOut(sheet);
      const name = menu.closest("[id]")?.id ?? "chart";
      download(`${name}.${format.toLowerCase()}`, await make(sheet));
      sheet.remove();
    };
    menu.append(element("button", { type: "button", onclick }, `Save as ${format}`));
  }
  return menu;
}
