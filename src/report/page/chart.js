// A chart that zooms and tells what is under the pointer.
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

// On a bent scale, each even tick moves to the roundest number near it.
function ticksOn(scale, [low, high], count) {
  const even = ticks(low, high, count), room = 0.3 * (even[1] - even[0]);
  const rounded = (u) => {
    const x = scale.from(u), power = 10 ** Math.round(Math.log10(Math.abs(x)));
    const options = [1, 0.5, 2].map((factor) => Math.sign(x) * factor * power).concat([1, 2, 3].map((digits) => +x.toPrecision(digits)));
    return options.map(scale.to).find((near) => Math.abs(near - u) < room && near >= low && near <= high) ?? u;
  };
  return scale === scales.linear ? even : even.map(rounded);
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
// With `rows`, the height has a named row for each, and `paint` fills them.
function chart({ title, about, xName, scale = scales.linear, series = [], marks = [], describe, extent, parent, height = 300, rows, paint }) {
  const part = section(title, about && `${about} Drag to zoom; double-click to reset.`, parent);
  for (const item of [...series, ...marks]) if (item.name) add(part, "span", { class: `key ${item.colour}` }, item.name);
  const svg = add(part, "svg", { height, role: "img", "aria-label": title });
  const places = series.flatMap((one) => one.points.map((point) => scale.to(point[0])));
  const whole = extent ? extent.map(scale.to) : padded(Math.min(...places), Math.max(...places));
  let view = whole, left = 0, right = 0, dragFrom = null;
  const [top, bottom] = [10, height - (xName ? 42 : 24)];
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
    const thickness = Math.min(Math.max(0.6 * (across(1) - across(0)), 1), 14);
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
        add(plot, "line", { class: `line ${one.colour}`, style: `stroke-width: ${thickness}px`, x1: x(point), x2: x(point), y1: up(point[1]), y2: up(point[2]) });
      else add(plot, "circle", { class: `dot ${one.colour}`, cx: x(point), cy: up(point[1]), r: 2.5 });
    }
  }

  // These draw the left axis, and give the place of a height on it.
  function drawLevels() {
    const heights = series.flatMap((one) => visible(one).flatMap((point) => point.slice(1)));
    const [low, high] = padded(heights.reduce((a, b) => Math.min(a, b)), heights.reduce((a, b) => Math.max(a, b)));
    const up = (y) => bottom - ((y - low) / (high - low)) * (bottom - top);
    const levels = ticks(low, high, height < 250 ? 4 : 6), labels = labelsFor(levels);
    left = 12 + 7 * Math.max(...labels.map((label) => label.length));
    levels.forEach((y, i) => {
      add(svg, "line", { class: y === 0 ? "zero" : "rule", x1: left, x2: right, y1: up(y), y2: up(y) });
      add(svg, "text", { x: left - 6, y: up(y) + 4, "text-anchor": "end" }, labels[i]);
    });
    return up;
  }

  function drawRows() {
    const up = (row) => top + (row * (bottom - top)) / rows.length, every = Math.ceil(13 / (up(1) - top));
    left = 12 + 7 * rows.reduce((most, name) => Math.max(most, name.length), 0);
    rows.forEach((name, row) => row % every || add(svg, "text", { x: left - 6, y: up(row + 0.5) + 4, "text-anchor": "end" }, name));
    return up;
  }

  function draw() {
    if (!svg.clientWidth) return;
    svg.replaceChildren();
    svg.dataset.view = view.map(scale.from).join(" ");
    right = svg.clientWidth - 20;
    const up = rows ? drawRows() : drawLevels();
    const stops = ticksOn(scale, view, Math.max((right - left) / 80, 4)).filter((u) => !extent?.whole || Number.isInteger(u));
    labelsFor(stops.map(scale.from)).forEach((label, i) => add(svg, "text", { x: across(stops[i]), y: bottom + 17, "text-anchor": "middle" }, label));
    add(svg, "text", { x: (left + right) / 2, y: bottom + 36, "text-anchor": "middle" }, xName);
    const plot = add(svg, "svg", { x: left, width: right - left, height: bottom, viewBox: `${left} 0 ${right - left} ${bottom}` });
    for (const one of series) drawSeries(plot, one, up);
    paint?.(plot, across, up);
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
    const depth = (event.clientY - svg.getBoundingClientRect().top - top) / (bottom - top);
    showTip(event, describe(scale.from(place), rows && Math.floor(depth * rows.length)));
  };
  svg.onpointerleave = () => (tip.hidden = true);
  svg.ondblclick = () => ((view = whole), draw());
  new ResizeObserver(draw).observe(part);
  return part;
}

const stepAt = (points, x) => points.findLast((point) => point[0] <= x) ?? points[0];
const nearest = (items, distance) => items.reduce((a, b) => (Math.abs(distance(b)) < Math.abs(distance(a)) ? b : a));
const ranks = (count) => Object.assign([0.5, count + 0.5], { whole: true });

function showGains(title, count) {
  const dots = (name, colour, counts) => ({ name, colour, kind: "dots", points: data.gains.filter((one) => counts(one.gain)).map((one) => [one.rank, 100 * one.gain]) });
  chart({
    title,
    about: data.gains.length < count ? `${data.gains.length} instances at even ranks, with the worst and the best.` : "From worst to best.",
    xName: "instance",
    extent: ranks(count),
    series: [dots("worse", "second", (gain) => gain < 0), dots("the same", "faint", (gain) => gain === 0), dots("better", "third", (gain) => gain > 0)].filter((one) => one.points.length),
    describe(rank) {
      const one = nearest(data.gains, (item) => item.rank - rank);
      return `${one.name}\n${short(100 * one.gain)}%`;
    },
  });
}
