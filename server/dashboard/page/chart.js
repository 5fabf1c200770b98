// A recorded flight's traces. Samples are evenly spaced, so that hours of warp do not squeeze the burns out of sight.

import { draw } from "./dom.js";
import { clock, number } from "./format.js";

// Pixels. It is drawn at the width of its place, so that its labels keep their size.
const [LEFT, RIGHT, ROW, TITLE, FOOT, TICK_ROOM] = [50, 26, 64, 24, 50, 100];

// Metres. Far out, speed over the surface is mostly the body's own turning.
const HIGH = 400000;

const speedOf = (sample) => (sample.altitude < HIGH ? sample.surface_speed : sample.orbital_speed);

const TRACES = [
  { title: "Altitude, km (logarithmic)", read: (each) => each.altitude / 1000, bend: Math.log1p },
  { title: `Speed, m/s (orbital above ${HIGH / 1000} km)`, read: speedOf },
  { title: "Throttle, %", read: (each) => 100 * each.throttle, top: 100 },
  { title: "Δv spent, m/s", read: (each) => each.delta_v_spent },
];

const TONES_IN_ORDER = ["", "good", "warning", "fault"];

const text = (content, x, y, anchor) => draw("text", { x, y, "text-anchor": anchor }, content);
const upright = (kind, x, y1, y2, ...children) => draw("line", { class: kind, x1: x, x2: x, y1, y2 }, ...children);

// Returns a function that moves the cursor to a sample.
export function chart(place, samples, events, start) {
  const [width, bottom, last] = [place.clientWidth, ROW * TRACES.length, samples.length - 1];
  const x = (index) => LEFT + ((width - LEFT - RIGHT) * index) / Math.max(1, last);

  function row({ title, read, bend = (value) => value, top }, order) {
    const values = samples.map((each) => Math.max(0, read(each) || 0));
    const [most, floor] = [top ?? Math.max(1, ...values), ROW * (order + 1)];
    const y = (value) => floor - ((ROW - TITLE) * bend(value)) / bend(most);
    const level = (value) => [
      draw("line", { class: "rule", x1: LEFT, x2: width - RIGHT, y1: y(value), y2: y(value) }),
      text(most < 1e6 || !value ? number(value) : `${number(value / 1e6)} M`, LEFT - 6, y(value) + 4, "end"),
    ];
    const points = values.map((value, index) => `${x(index).toFixed(1)},${y(value).toFixed(1)}`).join(" ");
    const trace = draw("polyline", { class: "trace", points });
    return [text(title, LEFT + 6, y(most) - 6, "start"), ...level(0), ...level(most), trace];
  }

  // Where events share a place, the gravest is on top.
  const ranked = events.toSorted((one, other) => TONES_IN_ORDER.indexOf(one.tone) - TONES_IN_ORDER.indexOf(other.tone));
  const mark = ({ tone, index, text: words }) =>
    upright(`event ${tone}`, x(index), bottom + 4, bottom + 12, draw("title", {}, words));
  const gaps = Math.max(1, Math.floor((width - LEFT - RIGHT) / TICK_ROOM));
  const ticks = new Set(Array.from({ length: gaps + 1 }, (_, tick) => Math.round((tick * last) / gaps)));
  const cursor = upright("cursor", 0, TITLE, bottom + 2);
  const marks = [
    ...TRACES.flatMap(row),
    ...ranked.map(mark),
    ...[...ticks].map((index) => text(clock(samples[index].ut - start), x(index), bottom + 27, "middle")),
    text("Flight time, with warp compressed. Ticks are events.", width / 2, bottom + 45, "middle"),
  ];
  place.replaceChildren(draw("svg", { width, height: bottom + FOOT, role: "img" }, ...marks, cursor));
  return (index) => cursor.setAttribute("transform", `translate(${x(index)})`);
}
