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
  tip.hidden = false;
  tip.style.left = `${Math.max(0, Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 8))}px`;
  tip.style.top = `${event.clientY + 16}px`;
}

const scales = {
  linear: { to: (x) => x, from: (u) => u },
  log: { to: Math.log10, from: (u) => 10 ** u },
  squashed: { to: (x) => (x === Infinity ? 1 : x / (1 + Math.abs(x))), from: (u) => u / (1 - Math.abs(u)) },
};

function ticks(low, high, count) {
  const rough = (high - low) / count, power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => (first + i) * step);
}

// Enough digits to tell neighbouring ticks apart.
function labelsFor(values) {
  for (let digits = 3; ; digits++) {
    const labels = values.map((value) => short(value, digits));
    if (digits >= 13 || new Set(labels).size === labels.length) return labels;
  }
}

function padded(low, high) {
  const room = 0.05 * (high - low) || 0.01 * Math.abs(high) || 1;
  return [low - room, high + room];
}

// A series has points [x, y] or, for an area or bars, [x, low, high]; `steps` holds each to the next.
function chart({ title, about, xName, scale = scales.linear, series, marks = [], describe, extent }) {
  const section = add(document.getElementById("charts"), "section");
  add(section, "h2", {}, title);
  add(section, "p", {}, `${about} Drag to zoom; double-click to reset.`);
  for (const item of [...series, ...marks]) if (item.name) add(section, "span", { class: `key ${item.colour}` }, item.name);
  const svg = add(section, "svg", { height: 300, role: "img", "aria-label": title });
  const places = series.flatMap((one) => one.points.map((point) => scale.to(point[0])));
  const whole = extent ? extent.map(scale.to) : padded(Math.min(...places), Math.max(...places));
  let view = whole, left = 0, right = 0, dragFrom = null;
  const [top, bottom] = [10, 258];
  const across = (u) => left + ((u - view[0]) / (view[1] - view[0])) * (right - left);
  const placeOf = (event) => {
    const share = (event.clientX - svg.getBoundingClientRect().left - left) / (right - left);
    return view[0] + Math.min(Math.max(share, 0), 1) * (view[1] - view[0]);
  };

  function visible({ points }) {
    const shown = points.filter((point, i) => {
      const [before, after] = [points[i - 1] ?? point, points[i + 1] ?? point];
      return scale.to(after[0]) >= view[0] && scale.to(before[0]) <= view[1];
    });
    return shown.length ? shown : points.slice(-1);
  }

  function drawSeries(plot, one, up) {
    const points = visible(one), x = (point) => Math.min(Math.max(across(scale.to(point[0])), -1e4), 1e4);
    const trace = (column) =>
      points.flatMap((point, i) => {
        const end = i + 1 < points.length ? x(points[i + 1]) : right;
        return (one.steps ? [x(point), end] : [x(point)]).map((at) => `${at.toFixed(1)},${up(point[column]).toFixed(1)}`);
      });
    if (one.kind === "area")
      add(plot, "polygon", { class: `area ${one.colour}`, points: [...trace(1), ...trace(2).reverse()].join(" ") });
    else if (!one.kind) add(plot, "polyline", { class: `line ${one.colour}`, points: trace(1).join(" ") });
    for (const point of one.kind === "area" || one.steps ? [] : points) {
      if (one.kind === "bars")
        add(plot, "line", { class: `line ${one.colour}`, x1: x(point), x2: x(point), y1: up(point[1]), y2: up(point[2]) });
      else add(plot, "circle", { class: `dot ${one.colour}`, cx: x(point), cy: up(point[1]), r: 2.5 });
    }
  }

  function draw() {
    svg.replaceChildren();
    svg.dataset.view = view.map(scale.from).join(" ");
    const heights = series.flatMap((one) => visible(one).flatMap((point) => point.slice(1)));
    const [low, high] = padded(heights.reduce((a, b) => Math.min(a, b)), heights.reduce((a, b) => Math.max(a, b)));
    const up = (y) => bottom - ((y - low) / (high - low)) * (bottom - top);
    const levels = ticks(low, high, 6), labels = labelsFor(levels);
    left = 12 + 7 * Math.max(...labels.map((label) => label.length));
    right = svg.clientWidth - 28;
    levels.forEach((y, i) => {
      add(svg, "line", { class: "rule", x1: left, x2: right, y1: up(y), y2: up(y) });
      add(svg, "text", { x: left - 6, y: up(y) + 4, "text-anchor": "end" }, labels[i]);
    });
    const stops = ticks(...view, Math.max((right - left) / 80, 3)).filter((u) => scale !== scales.linear || !extent || !extent.whole || Number.isInteger(u));
    labelsFor(stops.map(scale.from)).forEach((label, i) => add(svg, "text", { x: across(stops[i]), y: bottom + 17, "text-anchor": "middle" }, label));
    add(svg, "text", { x: (left + right) / 2, y: bottom + 36, "text-anchor": "middle" }, xName);
    const plot = add(svg, "svg", { x: left, width: right - left, height: bottom, viewBox: `${left} 0 ${right - left} ${bottom}` });
    for (const one of series) drawSeries(plot, one, up);
    for (const mark of marks) {
      const x = across(scale.to(mark.x));
      add(plot, "line", { class: `mark ${mark.colour}`, x1: x, x2: x, y1: top, y2: bottom });
    }
    add(svg, "rect", { class: "area faint", y: top, height: bottom - top, width: 0 });
  }

  svg.onpointerdown = (event) => {
    dragFrom = placeOf(event);
    svg.setPointerCapture(event.pointerId);
  };
  svg.onpointerup = (event) => {
    const ends = [dragFrom ?? placeOf(event), placeOf(event)].sort((a, b) => a - b);
    dragFrom = null;
    if (across(ends[1]) - across(ends[0]) < 5 || ends[1] - ends[0] < 1e-11) return;
    view = ends;
    draw();
  };
  svg.onpointermove = (event) => {
    const place = placeOf(event), ends = [dragFrom ?? place, place].map(across);
    svg.lastChild.setAttribute("x", Math.min(...ends));
    svg.lastChild.setAttribute("width", Math.abs(ends[1] - ends[0]));
        showTip(event, describe(scale.from(place)));
  };
  svg.onpointerleave = () => (tip.hidden = true);
  svg.ondblclick = () => ((view = whole), draw());
  new ResizeObserver(draw).observe(section);
}

const stepAt = (points, x) => points.findLast((point) => point[0] <= x) ?? points[0];
const nearest = (items, distance) => items.reduce((a, b) => (Math.abs(distance(b)) < Math.abs(distance(a)) ? b : a));
const ranks = (count) => Object.assign([0.5, count + 0.5], { whole: true });

function showTuning() {
  const end = data.range.to ?? Infinity, band = data.band?.map((cell) => cell.slice(0, 3));
  const together = band && data.certificate.score === data.score;
  const marks = [["default", "faint"], ["best", "second"], ["recommended", "third"]].map(([name, colour]) => (
    { name: `${name} θ = ${data[name].theta}`, colour, x: data[name].theta }));
  const shared = { xName: "θ", scale: end === Infinity ? scales.squashed : scales.linear, marks, extent: [data.range.from, end] };
  const area = band && { name: `${100 * data.certificate.confidence}% band`, colour: "first", kind: "area", steps: true, points: band };
  const within = (theta) => `\ntrue mean ${data.certificate.score} in [${stepAt(band, theta).slice(1).map((y) => short(y, 6)).join(", ")}]`;
  chart({
    ...shared,
    title: `Mean ${data.score} against θ`,
    about: `${data.goal === "maximise" ? "More" : "Less"} is better.${data.curve.length < data.pieces ? " Away from the peak, only the highest and lowest of neighbouring pieces are drawn." : ""}`,
    series: [...(together ? [area] : []), { colour: "first", steps: true, points: data.curve }],
    describe: (theta) => `θ = ${short(theta, 6)}\nmean ${short(stepAt(data.curve, theta)[1], 10)}${together ? within(theta) : ""}`,
  });
  if (band && !together)
    chart({
      ...shared,
      title: "Mean gain on the default, and its band",
      about: "The band is proved to hold the true mean at every θ at once.",
      series: [area, { colour: "first", steps: true, points: data.band.map((cell) => [cell[0], cell[3]]) }],
      describe: (theta) => `θ = ${short(theta, 6)}${within(theta)}`,
    });
  chart({
    title: "Each instance's gain at the recommended θ, in %",
    about: data.gains.length < data.instances ? `${data.gains.length} instances at even ranks, with the worst and the best.` : "From worst to best.",
    xName: "instance",
    extent: ranks(data.instances),
    series: [{ colour: "first", kind: "dots", points: data.gains.map((one) => [one.rank, 100 * one.gain]) }],
    describe(rank) {
      const one = nearest(data.gains, (item) => item.rank - rank);
      return `${one.name}\n${short(100 * one.gain)}%`;
    },
  });
}

function showEffect({ name, share, best, scale, effect }) {
  const byChoice = scale === "choices", way = scale === "log" ? scales.log : scales.linear;
  const points = effect.map((one, i) => [byChoice ? i + 1 : Number(one.value), one.mean]);
  const at = byChoice ? effect.findIndex((one) => one.value === best) + 1 : Number(best);
  chart({
    title: `${name}: ${Math.round(100 * share)}% of the variation`,
    about: "The estimated mean, with the other parameters at their best.",
    xName: byChoice ? effect.map((one, i) => `${i + 1}: ${one.value}`).join(", ") : name,
    scale: way,
    extent: byChoice ? ranks(effect.length) : undefined,
    series: [{ colour: "first", kind: byChoice ? "dots" : undefined, points }],
    marks: [{ name: `best: ${best}`, colour: "third", x: at }],
    describe(x) {
      const one = effect[points.indexOf(nearest(points, (point) => way.to(point[0]) - way.to(x)))];
      return `${name} = ${one.value}\nmean ${short(one.mean, 6)}`;
    },
  });
}

function showSearch({ progress, importance }) {
  const points = progress.map((step) => [step.runs, step.mean]);
  chart({
    title: `The best ${data.estimate.score} against runs`,
    about: "The estimated mean of the best configuration so far, from the default's on.",
    xName: "runs",
    series: [{ colour: "first", steps: true, points }],
    describe: (runs) => `after ${stepAt(points, runs)[0]} runs\nmean ${short(stepAt(points, runs)[1], 6)}`,
  });
  importance.filter((one) => one.share >= 0.02).slice(0, 8).forEach(showEffect);
}

function showRace() {
  if (data.search) return showSearch(data.search);
  const listed = data.candidates, rows = (pick) => listed.map((one, i) => [i + 1, ...pick(one)]);
  const shared = {
    xName: "candidates, from the longest-lasting",
    extent: ranks(listed.length),
    describe(rank) {
      const one = listed[Math.min(Math.max(Math.round(rank), 1), listed.length) - 1];
      const fate = one.dropped_after === null ? `stayed for ${one.runs} runs` : `dropped after ${one.dropped_after} runs`;
      const proved = data.certificate ? `\ntrue mean ${data.certificate.score} in [${one.low}, ${one.high}]` : "";
      return `${one.name} ${one.switches}\nmean ${short(one.mean, 6)}; ${fate}${proved}`;
    },
  };
  const twoColours = (points) => [
    { name: "winner", colour: "third", kind: "bars", points: points.filter((_, i) => listed[i].name === data.winner) },
    { name: "others", colour: "first", kind: "bars", points: points.filter((_, i) => listed[i].name !== data.winner) },
  ].filter((one) => one.points.length);
  if (data.certificate) chart({ ...shared, title: `Each candidate's true mean ${data.certificate.score}`, about: "The intervals are proved to hold together.", series: twoColours(rows((one) => [one.low, one.high])) });
  chart({ ...shared, title: "When each was dropped", about: "The number of runs that each candidate got.", series: twoColours(rows((one) => [0, one.runs])) });
}

({ tune: showTuning, race: showRace })[data.command]?.();
