// The marks that move: bars that glide from their last values, and an arrow that grows.
import type * as Plot from "@observablehq/plot";
import type { Mark } from "./figure";
import { ink, shape } from "./marks";

const [GLIDE, STAGGER] = [280, 110]; // milliseconds: one panel's move, and its lag behind the last

/** A group that is drawn about the origin and then put in place, so that its place can glide. */
function placed(motion: string, x: number, y: number, stretch: number, ...parts: Element[]) {
  const transform = `translate(${x} ${y}) scale(1 ${stretch})`;
  const pose = `translate(${x}px, ${y}px) scale(1, ${stretch})`;
  return shape("g", { transform, "data-motion": motion, "data-pose": pose }, ...parts);
}

export function moves({ data, style, words = [] }: Mark): Plot.RenderFunction {
  return (_index, scales, _values, { marginTop, marginBottom, height }) => {
    const [X, Y] = [scales.x, scales.y] as ((value: number) => number)[];
    const [top, bottom, zero, half] = [marginTop, height - marginBottom, Y(0), (X(1) - X(0)) * 0.3];
    const within = (value: number) => Math.min(bottom, Math.max(top, Y(value)));
    const parts = data.x.flatMap((at, i) => {
      const [x, old, now] = [X(at), within(data.old[i]), within(data.y[i])];
      const bar = shape("path", { d: `M${-half} 0h${2 * half}v1H${-half}z`, opacity: 0.75 });
      const d = `M${x - half} ${zero}V${old}h${2 * half}V${zero}`;
      const outline = { d, fill: "none", stroke: "currentColor", "stroke-dasharray": "3 2" };
      const under = now > zero + 0.5;
      const font = { "font-weight": 600, "font-size": half < 14 ? "0.8em" : "0.92em" };
      const label = shape("text", { dy: under ? "1.1em" : "-0.4em", ...font }, words[i]);
      const edge = under
        ? Math.min(Math.max(old, now), bottom - 14)
        : Math.max(Math.min(old, now), top + 10);
      return [
        placed("glide", x, zero, now - zero, bar),
        shape("path", outline),
        placed("glide", x, edge, 1, label),
      ];
    });
    const ends = `M${X(data.x[0] - 0.5)} ${zero}H${X(Math.max(...data.x) + 0.5)}`;
    const floor = shape("path", { d: ends, stroke: ink("grey") });
    return shape("g", { fill: ink(style) }, floor, ...parts);
  };
}

export function arrows({ data, style }: Mark): Plot.RenderFunction {
  return (_index, scales) => {
    const [X, Y] = [scales.x, scales.y] as ((value: number) => number)[];
    const parts = data.x.map((at, i) => {
      const [tail, length] = [Y(data.old[i]), Y(data.y[i]) - Y(data.old[i])];
      const wide = Math.min(9, (X(1) - X(0)) / 6);
      const neck = length - Math.sign(length) * Math.min(1.4 * wide, Math.abs(length));
      const w = wide / 3;
      const d = `M${-w} 0V${neck}H${-wide}L0 ${length}L${wide} ${neck}H${w}V0z`;
      return placed("grow", X(at), tail, 1, shape("path", { d }));
    });
    return shape("g", { fill: ink(style), stroke: ink(style) }, ...parts);
  };
}

/** Move a panel's marks from where they stood in its last picture. Later panels move later. */
export function glide(last: Element, next: Element, turn: number): void {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const [before, after] = [last, next].map((svg) =>
    svg.querySelectorAll<SVGElement>("[data-pose]"),
  );
  if (before.length !== after.length) return;
  for (const [i, node] of after.entries()) {
    const { motion, pose = "" } = node.dataset;
    const from =
      motion === "grow" ? pose.replace(/scale.*/, "scale(1, 0)") : before[i].dataset.pose;
    node.animate(
      { transform: [from ?? pose, pose] },
      { duration: GLIDE, delay: turn * STAGGER, easing: "ease-in-out", fill: "backwards" },
    );
  }
}
