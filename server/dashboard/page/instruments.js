// Attitude and the main figures, of the live flight or of one moment of a recorded one.

import { fill, make } from "./dom.js";
import { distance, number, speed, withUnit } from "./format.js";
import { navball } from "./navball.js";

const FIGURES = [
  ["Altitude", (now) => distance(now.altitude)],
  ["Apoapsis", (now) => distance(now.apoapsis < now.periapsis ? null : now.apoapsis)],
  ["Periapsis", (now) => (now.periapsis < -1e5 ? withUnit(now.periapsis / 1e3, "km") : distance(now.periapsis))],
  ["Above ground", (now) => distance(now.height_agl)],
  ["Mass", (now) => withUnit(now.mass, "t", 2)],
  ["Surface speed", (now) => speed(now.surface_speed)],
  ["Orbital speed", (now) => speed(now.orbital_speed)],
  ["Vertical speed", (now) => speed(now.vertical_speed)],
  ["Throttle", (now) => withUnit(100 * now.throttle, "%")],
  ["Δv spent", (now) => speed(now.delta_v_spent)],
];

export function instruments(place) {
  const [ball, caption, figures] = [make("canvas"), make("figcaption"), make("dl")];
  place.append(make("figure", "", ball, caption), figures);
  let drawn = null;
  return (now) => {
    const attitude = [now.pitch, now.heading, now.roll].join();
    if (attitude !== drawn) navball(now, ball);
    drawn = attitude;
    const roll = Number.isFinite(now.roll) ? `, roll ${number(now.roll)}°` : "";
    fill(caption, `Heading ${Math.round(now.heading) % 360}°\nPitch ${number(now.pitch)}°${roll}`);
    fill(figures, ...FIGURES.map(([label, read]) => make("div", "", make("dt", "", label), make("dd", "", read(now)))));
  };
}
