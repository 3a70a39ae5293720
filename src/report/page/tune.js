// The charts of `tune`.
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
  showGains("Each instance's gain at the recommended θ, in %", data.with_curves ?? data.instances);
}

if (data.command === "tune" && data.curve) showTuning();
