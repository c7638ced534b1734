// Each solution's slowest time against the limit, side by side on one scale.

const TIMES_A_PAGE = 12;
// In limits: the scale reaches a little past the limit, and at most to where a slow solution is stopped.
const [LEAST_REACH, MOST_REACH] = [1.1, 2.1];

/** How long a run took, held against its limit. */
function describeTime({ verdict, idle, time, cpu, limit, share }) {
  if (idle) return `idle: stopped after ${texts[time]}, with ${texts[cpu]} of CPU time`;
  if (verdict === "TLE") return `at least ${texts[time]}, over the limit of ${texts[limit]}`;
  return `${texts[time]}, ${percent(share)} of ${texts[limit]}`;
}

/** `choose` gets the filter that a solution stands for, and its slowest result. */
function showTimes(choose) {
  const timed = report.results.filter((result) => result.share != null).sort((a, b) => b.share - a.share);
  const slowest = groupsOf(timed, (result) => `${result.problem} ${result.solution}`).map((results) => results[0]);
  $("#times").hidden = slowest.length === 0;
  const reach = Math.min(Math.max(slowest[0]?.share ?? 0, LEAST_REACH), MOST_REACH);
  $("#times").style.setProperty("--limit", 1 / reach);

  const drawTime = (result) =>
    chartRow({
      name: texts[result.author],
      remark: report.problems.length > 1 ? texts[result.problem] : "",
      share: Math.min(result.share / reach, 1),
      kind: result.verdict === "TLE" ? "failed" : "dim",
      figure: describeTime(result),
      choose: () => choose({ author: texts[result.author], problem: texts[result.problem], order: "time" }, result),
    });
  const show = pager({
    nav: $("#times .pager"),
    key: "times",
    size: TIMES_A_PAGE,
    top: $("#times h2"),
    draw: (page) => refill($("#times .chart"), page.map(drawTime)),
  });
  follow(["times"], () => show(slowest));
}
