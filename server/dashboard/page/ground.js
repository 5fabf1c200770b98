// A ground track over a body's biomes, for the live flight and for a replay. A point is [time, latitude, longitude].

import { biomeMap } from "./biomes.js";
import { draw, fill, make } from "./dom.js";
import { number, parted } from "./format.js";

// The degrees of longitude that the map can span, each with the degrees between its grid lines.
const ZOOMS = [[360, 30], [180, 30], [90, 10], [45, 5], [20, 2], [8, 1], [3, 0.5], [1, 0.1]];

// It comes no closer by itself, since the biomes are mapped only to half a degree.
const CLOSEST_FIT = 3;

// The share of the map that a track may fill.
const FILL = 0.75;

// Game seconds of the live track behind the vessel that are kept in view.
const RECENT_S = 300;

// Game seconds after which the track fades, so that earlier laps do not hide this one.
const FADES_AFTER_S = 1200;

// Under warp the points lie far apart. Beyond these degrees or seconds the way between two is not known.
const [LONGEST_ARC, LONGEST_WAIT] = [25, 600];

// Pixels that a grid line's label needs.
const LABEL_ROOM = 48;

const wrapped = (degrees) => ((((degrees + 180) % 360) + 360) % 360) - 180;

// Returns a function that shows a scene. Its `whole` track, if it has one, is what the map is fitted to.
export function groundMap(place) {
  const [canvas, overlay, legend] = [make("canvas"), draw("svg", { role: "img" }), make("ul", "legend")];
  const button = (label, title, step) =>
    Object.assign(make("button", "", label), { type: "button", title, ariaLabel: title, onclick: () => zoomBy(step) });
  const buttons = [button("−", "Zoom out", -1), button("Fit", "Fit the track", 0), button("+", "Zoom in", 1)];
  const frame = make("div", "map", canvas, overlay, make("div", "zoom", ...buttons));
  place.append(frame, legend);
  let scene = null;
  let view = null;
  let chosenZoom = null;
  let backdrop = {};

  function zoomBy(step) {
    chosenZoom = step ? Math.max(0, Math.min(ZOOMS.length - 1, view.zoom + step)) : null;
    show();
  }

  function show(next = scene) {
    scene = next;
    const [width, height] = [frame.clientWidth, frame.clientHeight];
    if (!scene || !width) return;
    const shape = height / width;
    view = { ...(chosenZoom === null ? fitted(scene, shape) : around(scene.now, chosenZoom, shape)), width, height };
    const map = biomeMap(scene.backend, scene.body, redraw);
    const key = JSON.stringify(view);
    if (backdrop.key !== key || backdrop.map !== map) backdrop = { key, map, inView: paint(canvas, map, view) };
    const below = map?.biomes.includes(scene.biome) ? scene.biome : map?.biomes[map.indexAt(...scene.now.slice(1))];
    overlay.setAttribute("aria-label", `The ground track over ${scene.body}`);
    fill(overlay, ...graticule(view), ...trackOf(scene, view));
    fill(legend, ...backdrop.inView.map((index) => legendRow(map, index, below)));
  }

  const redraw = () => show();
  new ResizeObserver(redraw).observe(frame);
  return show;
}

// The closest view that holds the track and the places that it aims for. `shape` is the map's height over its width.
function fitted({ now, past, ahead, places, whole }, shape) {
  const recent = past.filter(([ut]) => ut > now[0] - RECENT_S);
  const points = whole ?? [now, ...recent, ...ahead, ...places.map((each) => [0, each.latitude, each.longitude])];
  const origin = points[0][2];
  const ends = (values) => [Math.min(...values), Math.max(...values)];
  const [south, north] = ends(points.map((each) => each[1]));
  const [west, east] = ends(points.map((each) => wrapped(each[2] - origin)));
  const needed = Math.max(east - west, (north - south) / shape) / FILL;
  const zoom = Math.max(0, ZOOMS.findLastIndex(([span], index) => span >= needed && index <= CLOSEST_FIT));
  return around([0, (south + north) / 2, origin + (west + east) / 2], zoom, shape);
}

// Its middle moves by whole steps, so that the map stands still while the vessel crosses it.
function around([, latitude, longitude], zoom, shape) {
  const [span, grid] = ZOOMS[zoom];
  const snapped = (degrees, step) => Math.round(degrees / step) * step;
  const highest = Math.max(0, 90 - (span * shape) / 2);
  const middle = Math.max(-highest, Math.min(highest, snapped(latitude, span / 16)));
  return { zoom, span, grid, latitude: middle, longitude: zoom ? wrapped(snapped(longitude, span / 8)) : 0 };
}

function pixelOf({ width, height, span, ...middle }, latitude, longitude) {
  const scale = width / span;
  return [width / 2 + wrapped(longitude - middle.longitude) * scale, height / 2 - (latitude - middle.latitude) * scale];
}

// Returns the indices of the biomes that are in view.
function paint(canvas, map, { width, height, span, latitude, longitude }) {
  Object.assign(canvas, { width, height });
  if (!map?.image) return [];
  const [pen, scale] = [canvas.getContext("2d"), width / span];
  for (const turn of [-360, 0, 360]) {
    const left = width / 2 + (turn - 180 - longitude) * scale;
    pen.drawImage(map.image, left, height / 2 - (90 - latitude) * scale, 360 * scale, 180 * scale);
  }
  const inView = new Set();
  for (let y = 0; y < height; y += 4) {
    for (let x = 0; x < width; x += 4) {
      inView.add(map.indexAt(latitude + (height / 2 - y) / scale, longitude + (x - width / 2) / scale));
    }
  }
  return [...inView].sort((one, other) => one - other);
}

function legendRow({ biomes, colours }, index, below) {
  const swatch = make("i");
  swatch.style.background = colours[index];
  return make("li", biomes[index] === below ? "below" : "", swatch, parted(biomes[index]));
}

function graticule(view) {
  const { width, height, span } = view;
  const step = view.grid * Math.ceil(LABEL_ROOM / ((view.grid * width) / span));
  const lines = (middle, reach) => {
    const [first, last] = [Math.floor((middle - reach) / step) + 1, Math.ceil((middle + reach) / step) - 1];
    return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
  };
  const named = (degrees, sides) => `${number(Math.abs(degrees), step % 1 ? 1 : 0)}°${sides[Math.sign(degrees) + 1]}`;
  const meridian = (degrees) => [pixelOf(view, 0, degrees)[0], named(wrapped(degrees), ["W", "", "E"])];
  const parallel = (degrees) => [pixelOf(view, degrees, 0)[1], named(degrees, ["S", "", "N"])];
  const xs = lines(view.longitude, span / 2).map(meridian);
  const ys = lines(view.latitude, Math.min(90, (span * height) / width / 2)).map(parallel);
  const [top, bottom] = [90, -90].map((pole) => Math.max(0, Math.min(height, pixelOf(view, pole, 0)[1])));
  const d = [...xs.map(([x]) => `M${x},${top}V${bottom}`), ...ys.map(([y]) => `M0,${y}H${width}`)].join("");
  const clearOf = (end) => ([at]) => at > LABEL_ROOM / 2 && at < end - LABEL_ROOM / 2;
  return [
    draw("path", { class: "graticule", d }),
    ...xs.filter(clearOf(width)).map(([x, text]) => draw("text", { x, y: bottom - 5, "text-anchor": "middle" }, text)),
    ...ys.filter(clearOf(bottom)).map(([y, text]) => draw("text", { x: 4, y: y + 4 }, text)),
  ];
}

function trackOf({ now, past, ahead, places }, view) {
  const fresh = past.findLastIndex(([ut]) => ut < now[0] - FADES_AFTER_S) + 1;
  const earlier = pathOf(past.slice(0, fresh + 1), view, LONGEST_WAIT);
  const flown = pathOf([...past.slice(fresh), now], view, LONGEST_WAIT);
  const toCome = pathOf([now, ...ahead], view, Infinity);
  const [cx, cy] = pixelOf(view, now[1], now[2]);
  return [
    draw("path", { class: "earlier", d: earlier }),
    draw("path", { class: "casing", d: flown }),
    draw("path", { class: "ahead", d: toCome }),
    draw("path", { class: "past", d: flown }),
    ...places.flatMap((each) => placeMark(each, view)),
    draw("circle", { class: "vessel", cx, cy, r: 6 }),
  ];
}

function placeMark({ latitude, longitude, name }, view) {
  const [x, y] = pixelOf(view, latitude, longitude);
  // In the outer thirds of the map its name runs towards the middle.
  const anchor = ["start", "middle", "end"][Math.floor((3 * x) / view.width)];
  const label = draw("text", { x, y: y - 15, "text-anchor": anchor ?? (x < 0 ? "end" : "start") }, name);
  return [draw("circle", { class: "place", cx: x, cy: y, r: 9 }), label];
}

// A point that is not joined to the one before shows as a dot.
function pathOf(points, view, longestWait) {
  let last = null;
  const piece = ([ut, latitude, longitude]) => {
    const [x, y] = pixelOf(view, latitude, longitude);
    const across = last && wrapped(longitude - last.longitude) * Math.cos((latitude * Math.PI) / 180);
    const isNear = last && Math.hypot(across, latitude - last.latitude) < LONGEST_ARC && ut - last.ut < longestWait;
    const isJoined = isNear && Math.abs(x - last.x) < (180 * view.width) / view.span;
    last = { ut, latitude, longitude, x };
    return isJoined ? `L${x.toFixed(1)},${y.toFixed(1)}` : `M${x.toFixed(1)},${y.toFixed(1)}h0`;
  };
  return points.map(piece).join("");
}
