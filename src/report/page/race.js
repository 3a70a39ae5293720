// The charts of `race`.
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
  if (!data.certificate || listed.some((one) => one.dropped_after !== null)) chart({ ...shared, title: "When each was dropped", about: "The number of runs that each candidate got.", series: twoColours(rows((one) => [0, one.runs])) });
}

if (data.command === "race") showRace();
