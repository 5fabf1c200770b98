// Everything from the game or the model reaches the page through these, as text and never as markup.

export const byId = (id) => document.getElementById(id);

export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children.filter(Boolean));
  return element;
}

export function draw(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

// What has not changed is left alone, so that it can be selected, and an alert is read out once.
export function fill(element, ...children) {
  const wanted = make("div", "", ...children);
  const [was, now] = [element.childNodes, wanted.childNodes];
  if (was.length === now.length && [...now].every((node, index) => node.isEqualNode(was[index]))) return false;
  element.replaceChildren(...now);
  return true;
}

export function notify(id, tone, ...children) {
  fill(byId(id), ...children);
  byId(id).className = `notice ${tone}`;
  byId(id).hidden = !children.some(Boolean);
}

// A row of buttons, of which one is pressed. They stay the same elements, so that the keyboard keeps its place.
export function tabs(place, labels, pressed, choose) {
  const button = (label) => Object.assign(make("button", "", label), { type: "button", onclick: () => choose(label) });
  const known = [...place.children].map((each) => each.textContent);
  if (known.join("\n") !== labels.join("\n")) place.replaceChildren(...labels.map(button));
  for (const each of place.children) each.setAttribute("aria-pressed", each.textContent === pressed);
}

// Scrolls a list, and not the page, until a row is in its middle.
export function centreOn(list, row) {
  if (row) list.scrollTop = row.offsetTop - (list.clientHeight - row.offsetHeight) / 2;
}

export function gauge(label, fraction, value, aside, className = "") {
  const level = make("i");
  level.style.width = `${(100 * Math.min(1, fraction || 0)).toFixed(1)}%`;
  const cells = [make("span", "", label), make("span", "bar", level), make("span", "", value)];
  return make("div", `gauge ${className}`, ...cells, make("small", "", aside));
}
