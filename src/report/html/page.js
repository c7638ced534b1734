// The totals, and the list of results that the matrix and the charts lead to.

const RESULTS_A_PAGE = 50;
const NO_FILTER = Object.fromEntries([...FILTER, "page", "open"].map((key) => [key, ""]));
const sortedTexts = (ids) => [...new Set(ids)].sort(byText).map((id) => texts[id]);
const problemNames = sortedTexts([...report.problems, ...distinct(report.results, "problem")]);
const authorNames = sortedTexts([...distinct(report.rows, "author"), ...distinct(report.results, "author")]);

function showTotals() {
  const { total, passed, failed, skipped, errors, unmet, exit_code: exit } = report.summary;
  const status = ["✓ Passed", "✗ Failed", "! Error"][exit] ?? "! Interrupted";
  document.title = `${status}: judge report`;
  fill($("#status"), { class: exit === 0 ? "passed" : "failed" }, [status]);
  const people = counted(authorNames.length, AUTHOR.toLowerCase());
  const scope = [counted(total, "result"), people, counted(problemNames.length, "problem")];
  $("#scope").textContent = [...scope, report.wall, report.shard].filter(Boolean).join(" · ");

  for (const [word, count] of Object.entries({ passed, failed, skipped, errors, unmet, incomplete: report.incomplete })) {
    if (count === 0 && word !== "passed" && word !== "failed") continue;
    const kind = count === 0 || word === "skipped" ? "dim" : word === "passed" ? "passed" : "failed";
    $("#totals").append(element("div", {}, element("dt", {}, word), element("dd", { class: kind }, number(count))));
  }
  for (const list of ["errors", "unmet"]) {
    $(`#${list}`).hidden = report[list].length === 0;
    refill($(`#${list} ul`), report[list].map((text) => element("li", {}, texts[text])));
  }
}

function showFilter() {
  const offer = (select, choices) => fill($(select), {}, choices.map(([label, value]) => new Option(label, value)));
  const verdicts = Object.entries(VERDICTS).flatMap(([code, meaning]) => {
    const count = report.results.filter((result) => result.verdict === code).length;
    return count > 0 ? [[`${code}, ${meaning} (${number(count)})`, code]] : [];
  });
  $("#author").before(AUTHOR);
  offer("#verdict", verdicts);
  offer("#problem", problemNames.map((name) => [name, name]));
  offer("#author", authorNames.map((name) => [name, name]));
  for (const control of $("#filter").querySelectorAll("input, select")) {
    bind(control, { page: "", open: "", ...(control.id === "problem" && { case: "" }) });
  }
  $("#filter").onsubmit = (event) => event.preventDefault();
  $("#clear").onclick = () => go(NO_FILTER);
}

const openedResult = () => [...$("#list").children].find((details) => details.dataset.index === chosen("open"));

function showResults() {
  const show = pager({
    nav: $("#results .pager"),
    key: "page",
    size: RESULTS_A_PAGE,
    top: $("#count"),
    others: { open: "" },
    draw: (page) => refill($("#list"), page.map(drawResult)),
  });
  function drawList() {
    const results = filtered();
    const all = counted(report.results.length, "result");
    const count = results.length === report.results.length ? all : `${number(results.length)} of ${all}`;
    $("#count").textContent = chosen("case") ? `${count}, for ${chosen("case")}` : count;
    const opened = chosen("open");
    show(results, results.findIndex((result) => String(result.index) === opened));
  }
  // The list is kept while results are opened on it, so that several can be open at once.
  let drawnFor;
  follow([...FILTER, "page", "open"], () => {
    const list = JSON.stringify([...FILTER, "page"].map(chosen));
    if (list !== drawnFor || (chosen("open") && !openedResult())) drawList();
    drawnFor = list;
    if (openedResult()) setOpen(openedResult(), true);
  });
}

/** Narrows the results to a filter, and opens one: the given one, or else the first if it was not accepted. */
function leadTo(filter, result) {
  go({ ...NO_FILTER, ...filter });
  result ??= filtered().find(({ verdict, failed }) => failed || isDeclared(verdict, true));
  if (result) go({ open: result.index }, { inPlace: true });
  $("#results").scrollIntoView();
  (openedResult()?.firstChild ?? $("#count")).focus();
}

showTotals();
showMatrix(leadTo);
showScores();
showCases(leadTo);
showTimes(leadTo);
showFilter();
showResults();
openedResult()?.scrollIntoView();

addEventListener("hashchange", () => openedResult()?.scrollIntoView({ block: "nearest" }));
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === $("#words") || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  $("#words").focus();
});
