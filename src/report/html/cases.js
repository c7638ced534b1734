// The view by case: which cases most solutions failed.

const CASES_A_PAGE = 10;

/** `choose` gets the filter that a case stands for. */
function showCases(choose) {
  const judged = report.results.filter((result) => result.verdict !== "SKIP");
  const cases = groupsOf(judged, (result) => result.case).map((results) => ({
    ...report.cases[results[0].case],
    count: results.length,
    // A setter's wrong solutions are meant to fail, and it still matters where they do.
    rejected: results.filter((result) => result.verdict !== "AC"),
  }));
  const failed = cases.filter(({ rejected }) => rejected.length > 0);
  failed.sort((a, b) => b.rejected.length - a.rejected.length);
  // With one solution to each problem, the list of results says the same.
  $("#cases").hidden = failed.length === 0 || cases.every(({ count }) => count === 1);
  const rest = cases.length - failed.length;
  $("#cases p").textContent = `The cases that most ${AUTHOR.toLowerCase()}s failed come first. ${rest ? `Nobody failed the other ${number(rest)}.` : ""}`;

  function drawCase({ problem, place, title, hidden, count, rejected }) {
    const kinds = groupsOf(rejected, (result) => result.verdict).sort((a, b) => b.length - a.length);
    const verdicts = kinds.map((results) => `${number(results.length)} ${results[0].verdict}`).join(", ");
    return chartRow({
      name: texts[title],
      remark: texts[problem] + (hidden ? ", hidden" : ""),
      share: rejected.length / count,
      kind: "failed",
      figure: `${number(rejected.length)} of ${number(count)} failed: ${verdicts}`,
      choose: () => choose({ problem: texts[problem], case: texts[place] }),
    });
  }
  const show = pager({
    nav: $("#cases .pager"),
    key: "cases",
    size: CASES_A_PAGE,
    top: $("#cases h2"),
    draw: (page) => refill($("#cases .chart"), page.map(drawCase)),
  });
  follow(["cases"], () => show(failed));
}
