// Each scored problem's solutions by groups.

const SCORE_ROWS = 100;

function showScores() {
  $("#scores").hidden = report.scores.length === 0;
  report.scores.forEach(showScoresOf);
}

function showScoresOf({ problem, headings, rows }, position) {
  const drawGroup = ({ verdict, score }) => element("td", {}, badge(verdict, verdict === "AC"), ` ${score}`);
  const drawRow = ({ name, groups, score }) =>
    element("tr", {}, element("th", { scope: "row" }, texts[name]), element("td", { class: "points" }, score), groups.map(drawGroup));

  // The total comes first, as the points do in the matrix.
  const columns = [problem, headings.at(-1), ...headings.slice(0, -1)];
  const head = element("tr", {}, columns.map((heading) => element("th", { scope: "col" }, texts[heading])));
  const body = element("tbody", {});
  const table = element("table", {}, element("thead", {}, head), body);
  const top = element("div", { class: "scroll", tabindex: 0, role: "region", "aria-label": `Scores of ${texts[problem]}` }, table);
  const nav = element("nav", { class: "pager", "aria-label": `Pages of the scores of ${texts[problem]}` });
  $("#scores").append(top, nav);

  const key = `scores${position + 1}`;
  const show = pager({ nav, key, size: SCORE_ROWS, top, draw: (page) => refill(body, page.map(drawRow)) });
  follow([key], () => show(rows));
}
