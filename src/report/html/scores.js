// Each scored problem's solutions by groups.

const SCORE_ROWS = 100;

function showScores() {
  $("#scores").hidden = report.scores.length === 0;
  $("#scores").append(...report.scores.flatMap(drawScores));
}

function drawScores({ problem, headings, rows }) {
  const drawGroup = ({ verdict, score }) => element("td", {}, badge(verdict, verdict === "AC"), ` ${score}`);
  const drawRow = ({ name, groups, score }) =>
    element("tr", {}, element("th", { scope: "row" }, texts[name]), groups.map(drawGroup), element("td", { class: "points" }, score));

  const columns = [problem, ...headings].map((heading) => element("th", { scope: "col" }, texts[heading]));
  const body = element("tbody", {});
  const table = element("table", {}, element("thead", {}, element("tr", {}, columns)), body);
  const pages = element("nav", { class: "pager", "aria-label": `Pages of the scores of ${texts[problem]}` });
  pager(pages, SCORE_ROWS, (page) => refill(body, page.map(drawRow)))(rows);
  return [element("div", { class: "scroll", tabindex: 0, role: "region", "aria-label": `Scores of ${texts[problem]}` }, table), pages];
}
