"use strict";
const data = JSON.parse(document.getElementById("data").textContent);
const tip = document.getElementById("tip");
const short = (x, digits = 4) => (Number.isFinite(x) ? String(+x.toPrecision(digits)) : "∞");

// Text only ever goes in as text, so a name cannot become markup.
function add(parent, tag, attributes = {}, text = "") {
  const inChart = tag === "svg" || parent instanceof SVGElement;
  const node = inChart
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.textContent = text;
  return parent.appendChild(node);
}

function showTip(event, text) {
  tip.textContent = text;
  tip.hidden = !text;
  tip.style.left = `${Math.max(0, Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 8))}px`;
  tip.style.top = `${event.clientY + 16}px`;
}

function section(title, about, parent = document.getElementById("charts")) {
  const node = add(parent, "section");
  add(node, parent.id === "charts" ? "h2" : "h3", {}, title);
  if (about) add(node, "p", { class: "about" }, about);
  return node;
}

// `numeric` says of each column whether it is set to the right. Returns the rows of the body.
function table(parent, head, rows, numeric) {
  const node = add(add(parent, "div", { class: "scrolls" }), "table");
  const width = rows.reduce((most, cells) => Math.max(most, cells.length), head?.length ?? 0);
  const line = (part, tag, cells) => {
    const row = add(part, "tr");
    cells.forEach((cell, k) => add(row, tag, numeric[k] ? { class: "number" } : {}, cell));
    row.lastChild.colSpan = 1 + width - cells.length;
    return row;
  };
  if (head) line(add(node, "thead"), "th", head);
  const body = add(node, "tbody");
  return rows.map((cells) => line(body, "td", cells));
}

// A command's script may name the parts of the text that it shows in its own way.
let shownElsewhere = null;
