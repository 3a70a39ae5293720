// The charts of `fit`.
function showCoefficients() {
  const largest = data.coefficients.filter((one) => one.effect > 0).toSorted((a, b) => b.effect - a.effect).slice(0, 15);
  if (!largest.length) return;
  const several = data.classes?.length > 2, towards = data.classes?.length === 2 ? ` To the right favours ${data.classes[1]}.` : "";
  const part = section("The largest coefficients", `A bar is the effect of one standard deviation, and its number that of one unit.${several ? " Each is for the class that it moves most." : towards}`);
  const svg = add(part, "svg", { height: 36 * largest.length + 4, role: "img", "aria-label": "The largest coefficients" });
  const dates = new Set((data.columns ?? []).filter((column) => column.as.startsWith("date")).map((column) => column.name));
  largest.forEach((one, row) => {
    const weight = one.weights.reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a)), length = (49 * one.effect) / largest[0].effect;
    const name = several ? `${one.name}, for ${data.classes[one.weights.indexOf(weight)]}` : one.name;
    add(svg, "text", { x: "50%", y: 36 * row + 15, "text-anchor": "middle" }, `${name}: ${dates.has(one.name) ? `${short(86400 * weight, 3)} a day` : short(weight, 3)}`);
    add(svg, "rect", { class: `dot ${weight > 0 ? "first" : "second"}`, x: `${weight > 0 ? 50 : 50 - length}%`, y: 36 * row + 20, width: `${length}%`, height: 11 });
  });
}

function showCalibration() {
  const event = data.classes.length === 2 ? `the class is ${data.classes[1]}` : "the answer is right";
  chart({
    title: "Calibration", about: `On new rows: how often ${event}, against the probability that the model gave.`, xName: "probability",
    series: [
      { name: "perfect", colour: "faint", points: [[0, 0], [1, 1]] },
      { name: "observed", colour: "first", points: data.calibration.map((bin) => [bin.predicted, bin.observed]) },
    ],
    describe(x) {
      const bin = nearest(data.calibration, (one) => one.predicted - x);
      return `${bin.rows} rows\npredicted ${short(bin.predicted, 2)}\nobserved ${short(bin.observed, 2)}`;
    },
  });
}

function showLearning() {
  const line = (name, colour, column) => ({ name, colour, points: data.learning_curve.map((point) => [point[0], point[column]]) });
  chart({
    title: "Learning curve", about: "Mean loss, measured. More rows would help while the two lines are apart.", xName: "rows fitted",
    scale: scales.log,
    series: [line("other rows", "second", 2), line("rows fitted", "first", 1)],
    describe(x) {
      const [rows, fitted, others] = nearest(data.learning_curve, (point) => Math.log(point[0] / x));
      return `${rows} rows\nloss on them ${short(fitted)}\non other rows ${short(others)}`;
    },
  });
}

function showErrors(title, about, xName, key, choices) {
  const parts = [["approximation", "first"], ["estimation", "second"], ["optimisation", "third"]];
  const sorted = choices.toSorted((a, b) => a[key] - b[key]);
  chart({
    title, about, xName,
    scale: scales.log,
    series: parts.map(([name, colour]) => ({ name, colour, points: sorted.map((one) => [one[key], one[name] ?? 0]) })),
    describe(x) {
      const one = nearest(sorted, (item) => Math.log(item[key] / x));
      return [`λ = ${short(one.lambda, 2)}, ${one.rows} rows`, ...parts.map(([name]) => `${name} ${short(one[name], 2)}`)].join("\n");
    },
  });
}

function showFit() {
  shownElsewhere = /^Largest coefficients/;
  showCoefficients();
  if (data.calibration?.length) showCalibration();
  if (data.learning_curve) showLearning();
  if (data.history)
    chart({
      title: "Training objective against time", about: "Mean loss and penalty, as the final fit went on.", xName: "seconds",
      series: [{ colour: "first", points: data.history }],
      describe: (x) => nearest(data.history, (point) => point[0] - x).map((y, i) => (i ? short(y, 10) : `${short(y, 3)} s`)).join("\n"),
    });
  if (!data.by_capacity) return;
  showErrors("The three errors against capacity", "Estimates. A smaller λ allows a larger model.", "λ", "lambda", data.by_capacity);
  showErrors("The three errors against rows", "Estimates, with λ chosen anew for each count.", "rows", "rows", data.by_rows);
}

if (data.command === "fit") showFit();
