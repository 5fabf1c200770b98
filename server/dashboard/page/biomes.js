// A body's map of biomes: fetched once, and painted into an image with a cell to a pixel.

import { ask } from "./api.js";

// Reading the game's map takes a few hundred of its frames.
const PATIENCE_MS = 120000;
const RETRY_MS = 5000;

// Biomes that have a colour in nature, as a hue, a saturation and a lightness.
const NATURAL = [
  [/^water$|sea$|ocean|bay$|lake$/i, [211, 48, 26]],
  [/ice|^poles$|glacier/i, [205, 22, 68]],
  [/^grasslands$/i, [110, 28, 34]],
  [/^shores$/i, [70, 26, 44]],
  [/^deserts$/i, [42, 40, 54]],
  [/^badlands$/i, [14, 36, 38]],
  [/^tundra$/i, [165, 14, 48]],
  [/^mountains$/i, [30, 8, 52]],
  [/^highlands$/i, [62, 14, 31]],
  [/^midlands$/i, [222, 10, 33]],
  [/^lowlands$/i, [228, 16, 23]],
];

// Degrees of hue between the others, which keeps any two apart.
const GOLDEN_ANGLE = 137.5;

const maps = new Map();

// Null until it has come. Then `whenLoaded` is called.
export function biomeMap(backend, body, whenLoaded) {
  const path = `biomes/${backend}/${encodeURIComponent(body)}`;
  if (!maps.has(path)) {
    const entry = { map: null };
    entry.loading = ask(path, { signal: AbortSignal.timeout(PATIENCE_MS) }).then(
      (reply) => (entry.map = unpacked(reply)),
      () => void setTimeout(() => maps.delete(path), RETRY_MS),
    );
    maps.set(path, entry);
  }
  const entry = maps.get(path);
  if (!entry.map) entry.loading.then((map) => map && whenLoaded());
  return entry.map;
}

function unpacked({ biomes, columns, rows, runs }) {
  const cells = new Uint8Array(columns * rows);
  for (let index = 0, filled = 0; index < runs.length; filled += runs[index + 1], index += 2) {
    cells.fill(runs[index], filled, filled + runs[index + 1]);
  }
  const colours = coloursOf(biomes);
  function indexAt(latitude, longitude) {
    const row = Math.max(0, Math.min(rows - 1, Math.floor(((latitude + 90) / 180) * rows)));
    const column = Math.floor(((((longitude + 180) % 360) + 360) % 360) * (columns / 360));
    return cells[row * columns + column];
  }
  return { biomes, colours, indexAt, image: biomes.length ? painted(cells, columns, rows, colours) : null };
}

function coloursOf(biomes) {
  const uses = new Map();
  return biomes.map((name, index) => {
    const natural = NATURAL.find(([names]) => names.test(name))?.[1];
    if (!natural) return `hsl(${(index * GOLDEN_ANGLE) % 360} 24% ${32 + 7 * (index % 3)}%)`;
    const [hue, saturation, lightness] = natural;
    const earlier = uses.get(natural) ?? 0;
    uses.set(natural, earlier + 1);
    return `hsl(${hue - 9 * earlier} ${saturation}% ${lightness + (lightness > 50 ? -6 : 5) * earlier}%)`;
  });
}

function painted(cells, columns, rows, colours) {
  const canvas = Object.assign(document.createElement("canvas"), { width: columns, height: rows });
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  colours.forEach((colour, index) => Object.assign(pen, { fillStyle: colour }).fillRect(index, 0, 1, 1));
  const palette = new Uint32Array(pen.getImageData(0, 0, colours.length, 1).data.buffer);
  const image = pen.createImageData(columns, rows);
  const pixels = new Uint32Array(image.data.buffer);
  for (let row = 0; row < rows; row++) {
    const top = (rows - 1 - row) * columns;
    for (let column = 0; column < columns; column++) pixels[top + column] = palette[cells[row * columns + column]];
  }
  pen.putImageData(image, 0, 0);
  return canvas;
}
