// The page of `learn`.
const signed = (weight) => `${weight < 0 ? "−" : "+"} ${short(Math.abs(weight))}`;

function showRules(order) {
  const several = data.rules.length > 1, kept = data.verdict.status === "keep_default";
  const about = several ? "Solve once with each, and keep the best. Each takes the candidate with the greatest score." : "Take the candidate with the greatest score.";
  const part = section(several ? "The rules" : `The ${kept ? "default " : ""}rule`, about);
  data.rules.forEach((rule, r) => {
    const formula = add(part, "p", { class: "formula" }, several ? `score ${r + 1} =` : "score =");
    const used = order.filter((k) => rule[k] !== 0);
    used.forEach((k, place) => {
      formula.append(" ");
      const term = add(formula, "span", {}, `${place ? signed(rule[k]) : signed(rule[k]).replace(/\+? /, "")} × `);
      add(term, "b", {}, data.features[k]);
    });
    if (!used.length) formula.append(" 0");
  });
}

function showFeatures(order) {
  const measured = data.verdict.status !== "keep_default" && data.decides.some((share) => share !== null);
  const which = data.rules.length > 1 ? "the first rule's" : "the rule's";
  const part = section(measured ? "What each feature decides" : "The features", measured && `The share of ${which} choices that would change without it.`);
  const most = Math.max(...data.decides) || 1;
  for (const k of order) {
    const row = add(part, "div", { class: "feature" });
    add(row, "b", {}, data.features[k]);
    const share = add(row, "span", { class: "share" }, measured ? `${Math.round(100 * data.decides[k])}%` : "");
    if (measured) add(share, "i", { style: `width: ${(5 * data.decides[k]) / most}rem` });
    add(row, "span", { class: "about" }, data.definitions[k] ?? "");
  }
}

function showLearningCurve() {
  const points = data.learning.map(([runs, gain]) => [runs, 100 * gain]);
  chart({
    title: "Learning curve: gain on the default, in %",
    about: "The rules that were being tried, on the instances that they were given.",
    xName: "runs",
    series: [{ colour: "first", points }],
    describe(x) {
      const [runs, gain] = nearest(points, (point) => point[0] - x);
      return `after ${runs} runs\n${short(gain, 3)}%`;
    },
  });
}

function showWeights(order) {
  const better = data.goal === "maximise" ? "More" : "Less";
  const part = section("The exact curve along each weight", `The mean objective of a few searched instances, with the other weights as learnt. ${better} is better; the dashed line is the learnt weight. Drag to zoom; double-click to reset.`);
  const parent = add(part, "div", { class: "grid" });
  for (const { feature, to, points } of data.along.toSorted((a, b) => order.indexOf(a.feature) - order.indexOf(b.feature)))
    chart({
      parent,
      title: data.features[feature],
      height: 160,
      extent: [points[0][0], to],
      series: [{ colour: "first", steps: true, points }],
      marks: [{ colour: "third", x: data.rules[0][feature] }],
      describe: (weight) => `weight ${short(weight, 6)}\nmean ${short(stepAt(points, weight)[1], 8)}`,
    });
}

if (data.command === "learn") {
  const order = data.features.map((_, k) => k).sort((a, b) => data.decides[b] - data.decides[a]);
  shownElsewhere = /^(Rule \d+ of|The (default )?rule takes|The share of its choices)/;
  showRules(order);
  showFeatures(order);
  if (data.learning) showLearningCurve();
  if (data.gains) showGains("Each instance's gain on the default, in %", data.judged);
  if (data.along) showWeights(order);
}
