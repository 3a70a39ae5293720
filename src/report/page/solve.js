// The page of `solve`. A bar of a schedule is: group, item, start, end.
const groupName = (group) => `${data.group_name ?? "Group"} ${group}`;

function showSchedule(parent, instance, { items, bars }) {
  const groups = [...new Set(bars.map((bar) => bar[0]))], hues = new Map();
  const rowOf = new Map(groups.map((group, row) => [group, row]));
  // The golden angle keeps neighbouring items apart.
  for (const [, item] of bars) if (!hues.has(item)) hues.set(item, (137.5 * hues.size) % 360);
  const [first, last] = bars.reduce(([low, high], bar) => [Math.min(low, bar[2]), Math.max(high, bar[3])], [0, 0]);
  chart({
    parent,
    title: `${instance.name}: ${short(instance.value, 15)}`,
    about: `Each item has its own colour.${bars.length < items ? ` Only ${bars.length} of its ${items} bars fit on the page.` : ""}`,
    xName: "time",
    extent: [first, last || 1],
    height: 52 + Math.min(26 * groups.length, 620),
    rows: groups.map((group) => (group ? groupName(group) : "")),
    paint(plot, across, up) {
      const height = 0.84 * (up(1) - up(0));
      for (const [group, item, start, end] of bars) {
        const [x, to] = [Math.max(across(start), 0), Math.min(across(end), innerWidth)], y = up(rowOf.get(group) + 0.08);
        if (to < x) continue;
        add(plot, "rect", { class: "bar", x, y, width: Math.max(to - x - 0.5, 0.5), height, fill: `hsl(${hues.get(item)} 60% 72%)` });
        if (height >= 12 && to - x > 7 * String(item).length + 3) add(plot, "text", { class: "on-bar", x: (x + to) / 2, y: y + height / 2 + 4 }, item);
      }
    },
    describe(time, row) {
      const bar = bars.find(([group, , start, end]) => group === groups[row] && start <= time && time < end);
      return bar ? `${bar[1]}${bar[0] ? `, on ${groupName(bar[0])}` : ""}\nfrom ${short(bar[2], 10)} to ${short(bar[3], 10)}` : "";
    },
  });
}

function showSolution(parent, place) {
  const instance = data.instances[place], schedule = data.schedules.find((one) => one.instance === place);
  parent.replaceChildren();
  if (schedule?.bars.length) return showSchedule(parent, instance, schedule);
  const absent = "There was no room for this solution on the page. Solve the instance alone to see it.";
  const part = section(`${instance.name}: ${short(instance.value, 15)}`, instance.solution ? "" : absent, parent);
  if (Array.isArray(instance.solution?.[0])) table(part, null, instance.solution.map((items, k) => [groupName(k + 1), items.join(" ")]), []);
  else if (instance.solution?.length) add(part, "p", { class: "items scrolls" }, instance.solution.join(" "));
}

function showSolved() {
  const { instances, instance_count: count } = data, has = (key) => instances.some((one) => one[key] != null);
  const shown = section(data.schedules.length ? "Schedule" : "Solution"), holder = add(shown, "div");
  const number = (value, digits) => (value == null ? "" : short(value, digits));
  const inFolder = (folder, { name }) => (name.startsWith(folder) ? folder : inFolder(folder.replace(/[^/]*\/$/, ""), { name }));
  const folder = instances.reduce(inFolder, instances[0].name.replace(/[^/]*$/, ""));
  const columns = [
    ["instance", (one) => one.name.slice(folder.length)],
    ["value", (one) => number(one.value, 10)],
    has("optimum") && ["optimum", (one) => number(one.optimum, 10)],
    has("theta") && ["θ", (one) => number(one.theta, 12)],
    ...Object.keys(instances[0].options ?? {}).map((knob) => [knob, (one) => number(one.options[knob], 12)]),
    instances.some((one) => one.runs > 1) && ["runs", (one) => number(one.runs, 15)],
  ].filter(Boolean);
  const part = section("Instances", `${instances.length < count ? `The first ${instances.length} of ${count}. ` : ""}${count > 1 ? "Pick one to see its solution above." : ""}`);
  const rows = table(part, columns.map(([name]) => name), instances.map((one) => columns.map(([, cell]) => cell(one))), columns.map((_, k) => k > 0));
  function pick(place) {
    rows.forEach((row, i) => row.setAttribute("aria-selected", i === place));
    showSolution(holder, place);
  }
  rows.forEach((row, place) => {
    row.tabIndex = 0;
    row.onclick = () => (pick(place), shown.scrollIntoView({ block: "nearest" }));
    row.onkeydown = (event) => event.key === "Enter" && row.click();
  });
  pick(0);
}

if (data.command === "solve" && data.instances.length) showSolved();
