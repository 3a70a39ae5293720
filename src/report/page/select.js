// The charts of `select`. A row of `by_instance` is: name, pick, single best's cost, selector's cost.
function showInstances(rows, timed) {
  const more = data.goal === "maximise";
  const part = section("The selector against the single best", `A dot for each of ${rows.length} instances, by a selector that never saw it. ${more ? "Above" : "Below"} the line, the selector does better.${timed ? " Failures lie at ten times the cutoff." : ""}`);
  for (const [name, colour] of [["better", "third"], ["the same", "faint"], ["worse", "second"]]) add(part, "span", { class: `key ${colour}` }, name);
  const svg = add(part, "svg", { height: 420, role: "img", "aria-label": "The selector against the single best" });
  const place = timed ? (cost) => Math.log10(Math.max(cost, data.cutoff / 1e5)) : (cost) => cost;
  const places = rows.flatMap((row) => row.slice(2).map(place));
  const [low, high] = padded(Math.min(...places), Math.max(...places));
  const stops = ticks(low, high, 6).filter((u) => !timed || high - low < 2 || Number.isInteger(u));
  const labels = labelsFor(stops.map((u) => (timed ? 10 ** u : u)));
  const [left, top, bottom] = [34 + 7 * Math.max(1, ...labels.map((label) => label.length)), 10, 378];
  let right = 0;
  const across = (u) => left + ((u - low) / (high - low)) * (right - left);
  const up = (u) => bottom - ((u - low) / (high - low)) * (bottom - top);

  function colourOf([, , best, selected]) {
    if (selected === best) return "faint";
    return selected > best === more ? "third" : "second";
  }

  function draw() {
    svg.replaceChildren();
    right = svg.clientWidth - 28;
    stops.forEach((u, i) => {
      add(svg, "line", { class: "rule", x1: left, x2: right, y1: up(u), y2: up(u) });
      add(svg, "text", { x: left - 6, y: up(u) + 4, "text-anchor": "end" }, labels[i]);
      add(svg, "text", { x: across(u), y: bottom + 17, "text-anchor": "middle" }, labels[i]);
    });
    add(svg, "text", { x: (left + right) / 2, y: bottom + 36, "text-anchor": "middle" }, data.single_best.name);
    add(svg, "text", { transform: `translate(12 ${bottom / 2}) rotate(-90)`, "text-anchor": "middle" }, "selector");
    add(svg, "line", { class: "mark faint", x1: left, y1: bottom, x2: right, y2: top });
    for (const row of rows) add(svg, "circle", { class: `dot ${colourOf(row)}`, cx: across(place(row[2])), cy: up(place(row[3])), r: 2.5, opacity: 0.6 });
  }

  svg.onpointermove = (event) => {
    const box = svg.getBoundingClientRect();
    const [name, pick, best, selected] = nearest(rows, (row) => Math.hypot(box.left + across(place(row[2])) - event.clientX, box.top + up(place(row[3])) - event.clientY));
    showTip(event, `${name}\nsingle best ${short(best)}\nselector ${short(selected)}; it picks ${data.algorithms[pick].name}`);
  };
  svg.onpointerleave = () => (tip.hidden = true);
  new ResizeObserver(draw).observe(part);
}

function showSelect() {
  const at = (list, rank) => list[Math.min(Math.max(Math.round(rank), 1), list.length) - 1];
  showInstances(data.by_instance, data.cutoff !== null);
  chart({
    title: "How few algorithms would do",
    about: "The oracle's mean, as each algorithm is added to those before it.",
    xName: "algorithms",
    extent: ranks(data.algorithms.length),
    series: [{ colour: "first", points: data.algorithms.map((one, i) => [i + 1, one.oracle_so_far]) }],
    describe: (rank) => `with ${at(data.algorithms, rank).name}\n${short(at(data.algorithms, rank).oracle_so_far)}`,
  });
  const features = data.features.slice(0, 40);
  if (features.length)
    chart({
      title: "Which features mattered, in %",
      about: "Each one's share of what the trees explain.",
      xName: "features, from the most important",
      extent: ranks(features.length),
      series: [{ colour: "first", kind: "bars", points: features.map((one, i) => [i + 1, 0, 100 * one.importance]) }],
      describe: (rank) => `${at(features, rank).name}\n${short(100 * at(features, rank).importance, 2)}%`,
    });
}

if (data.command === "select") showSelect();
