const UNKNOWN = "–";

// By their decimals.
const FORMATS = [0, 1, 2].map((digits) => new Intl.NumberFormat("en", { minimumFractionDigits: digits }));

export function number(value, digits = 0) {
  if (!Number.isFinite(value)) return UNKNOWN;
  const rounded = Number(value.toFixed(digits)) + 0;
  return FORMATS[digits].format(rounded).replace("-", "−");
}

export function withUnit(value, unit, digits) {
  return Number.isFinite(value) ? `${number(value, digits)} ${unit}` : UNKNOWN;
}

export const speed = (value) => withUnit(value, "m/s", Math.abs(value) < 100 ? 1 : 0);

export function distance(metres) {
  const size = Math.abs(metres);
  if (size < 1e4) return withUnit(metres, "m");
  if (size < 1e8) return withUnit(metres / 1e3, "km", size < 1e6 ? 1 : 0);
  return withUnit(metres / 1e6, "Mm");
}

// Hours, not days: the length of a day is a setting of the game.
export function clock(seconds) {
  const whole = Math.max(0, Math.floor(seconds));
  const two = (value) => String(Math.floor(value)).padStart(2, "0");
  return `${number(Math.floor(whole / 3600))}:${two((whole / 60) % 60)}:${two(whole % 60)}`;
}

export const words = (name) => String(name ?? "").replace(/[_.]/g, " ").toLowerCase();
export const titled = (name) => capitalised(words(name));
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
export const joined = (...parts) => parts.filter(Boolean).join(" · ");
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const situationOf = ({ situation }) => words(situation).replace("sub ", "sub");

// The game runs the words of a resource or a biome together.
export const parted = (name) => titled(String(name ?? "").replace(/(?<=[a-z])(?<!Mono)(?=[A-Z])/g, " "));

export function whereIs({ body, situation, orbit }) {
  const isInOrbit = situation === "ORBITING" && orbit?.apoapsis != null;
  if (isInOrbit) return `${distance(orbit.apoapsis)} by ${distance(orbit.periapsis)} round ${body}`;
  return joined(body, situationOf({ situation }));
}

const UNITS = [
  [/(altitude|apoapsis|periapsis|distance)$/, distance],
  [/^delta_v|speed$/, speed],
  [/(latitude|longitude|inclination|tilt)$/, (value) => `${number(value, 1)}°`],
  [/^(seconds|period|ut|until_ut)$/, (value) => withUnit(value, "s")],
];

function labelOf(key, value) {
  if (key === "seconds") return "";
  return `${words(key).replace("delta v", "Δv")}${typeof value === "number" ? "" : ":"} `;
}

// Any record, as a line of text, with the units that its fields' names imply.
export function described(value, name = "") {
  if (Array.isArray(value)) return value.map((each) => described(each, name)).join(", ");
  if (value && typeof value === "object") {
    const known = Object.entries(value).filter(([, each]) => each !== null && each !== undefined);
    return known.map(([key, each]) => `${labelOf(key, each)}${described(each, key)}`).join(", ");
  }
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "number") return String(value);
  return UNITS.find(([names]) => names.test(name))?.[1](value) ?? String(Number(value.toFixed(2)));
}
