// The totals, and the filter that ties the matrix, the plot and the results together.

const RESULTS_A_PAGE = 50;
const SEARCHED = ["author", "problem", "solution", "place", "name", "message", "stderr"];
const ORDERS = {
  failed: (a, b) => b.failed - a.failed,
  run: () => 0,
  time: (a, b) => (b.share ?? -1) - (a.share ?? -1),
};
const [problems, authors] = ["problem", "author"].map((key) => distinct(report.results, key).sort(byText));

function showTotals() {
  const { total, passed, failed, skipped, errors, unmet, exit_code: exit } = report.summary;
  const status = ["✓ Passed", "✗ Failed", "! Error"][exit] ?? "! Interrupted";
  document.title = `${status}: judge report`;
  fill($("#status"), { class: exit === 0 ? "passed" : "failed" }, [status]);
  const scope = [counted(total, "result"), counted(authors.length, "author"), counted(problems.length, "problem")];
  $("#scope").textContent = [...scope, report.wall, report.shard].filter(Boolean).join(" · ");

  for (const [word, count] of Object.entries({ passed, failed, skipped, errors, unmet })) {
    if (count === 0 && word !== "passed" && word !== "failed") continue;
    const kind = count === 0 || word === "skipped" ? "dim" : word === "passed" ? "passed" : "failed";
    $("#totals").append(element("div", {}, element("dt", {}, word), element("dd", { class: kind }, number(count))));
  }
  for (const list of ["errors", "unmet"]) {
    $(`#${list}`).hidden = report[list].length === 0;
    refill($(`#${list} ul`), report[list].map((text) => element("li", {}, texts[text])));
  }
}

function offerChoices() {
  const offer = (select, choices) => fill($(select), {}, choices.map(([label, value]) => new Option(label, value)));
  const verdicts = Object.entries(VERDICTS).flatMap(([code, meaning]) => {
    const count = report.results.filter((result) => result.verdict === code).length;
    return count > 0 ? [[`${code}, ${meaning} (${number(count)})`, code]] : [];
  });
  offer("#verdict", verdicts);
  offer("#problem", problems.map((at) => [texts[at], at]));
  offer("#author", authors.map((at) => [texts[at], at]));
}

let lowerCaseTexts;

/** The results that the filter lets through. Each word is looked for once in each text, not in each result. */
function filtered() {
  const verdict = $("#verdict").value;
  let results = report.results.filter((result) =>
    verdict === "failed" ? result.failed : !verdict || result.verdict === verdict,
  );
  for (const key of ["problem", "author"]) {
    const chosen = $(`#${key}`).value;
    if (chosen) results = results.filter((result) => result[key] === Number(chosen));
  }
  for (const word of $("#words").value.toLowerCase().match(/\S+/g) ?? []) {
    lowerCaseTexts ??= texts.map((text) => text.toLowerCase());
    const holds = lowerCaseTexts.map((text) => text.includes(word));
    const code = word.toUpperCase();
    const matches = (result) => SEARCHED.some((key) => result[key] != null && holds[result[key]]);
    results = results.filter((result) => result.verdict === code || matches(result));
  }
  return results.sort(ORDERS[$("#order").value]);
}

const showList = pager($("#results .pager"), RESULTS_A_PAGE, (page) => refill($("#list"), page.map(drawResult)));

const plot = (results) => showPlot(results, (mark) => leadTo(mark.author, mark.problem, (result) => result === mark));

function applyFilter() {
  const results = filtered();
  const all = counted(report.results.length, "result");
  $("#count").textContent = results.length === report.results.length ? all : `${number(results.length)} of ${all}`;
  plot(results);
  showList(results);
}

/** Narrows the filter to one cell of the matrix, with the results that `leads` picks first, and opens the first. */
function leadTo(author, problem, leads = (result) => result.failed) {
  $("#filter").reset();
  [$("#author").value, $("#problem").value] = [author, problem];
  applyFilter();
  const results = filtered().sort((a, b) => leads(b) - leads(a));
  showList(results);
  const first = $("#list summary");
  if (leads(results[0])) first.click();
  $("#results").scrollIntoView();
  first.focus();
}

showTotals();
offerChoices();
showMatrix(leadTo);
showScores();
applyFilter();

$("#words").oninput = applyFilter;
for (const select of $("#filter").querySelectorAll("select")) select.onchange = applyFilter;
$("#filter").onsubmit = (event) => event.preventDefault();
$("#clear").onclick = () => {
  $("#filter").reset();
  applyFilter();
};
addEventListener("resize", () => plot(filtered()));
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === $("#words") || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  $("#words").focus();
});
