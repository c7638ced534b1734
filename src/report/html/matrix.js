// Authors by problems. It is one stop for the Tab key, and the arrow keys move inside it.

const MOST_CELLS = 1500;
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** `choose` gets the author and the problem of a cell. */
function showMatrix(choose) {
  const { rows } = report;
  const body = $("#matrix tbody");
  const cells = rows.flatMap((row) => row.cells);
  const problems = distinct(cells, "problem");
  // Where nobody solves two problems, a column for each would be nearly all gaps.
  const isList = problems.length > 1 && cells.length === rows.length;
  $("#matrix").hidden = rows.length === 0;

  function drawCell(author, cell) {
    if (!cell) return element("td", { class: "dim", title: "no solution" }, "–");
    const { problem, verdict, passed, accepted, cases } = cell;
    const outcome = `${VERDICTS[verdict]}, ${accepted} of ${cases} accepted, ${passed ? "passed" : "failed"}`;
    const label = `${texts[author]}, ${texts[problem]}: ${outcome}`;
    const attributes = { type: "button", class: passed ? "passed" : "failed", tabindex: -1, "aria-label": label };
    const button = element("button", attributes, badge(verdict, passed), ` ${accepted}/${cases}`);
    button.style.setProperty("--share", accepted / cases);
    button.onclick = () => choose(author, problem);
    return element("td", {}, button);
  }

  function drawRow({ author, points, cells }) {
    const own = new Map(cells.map((cell) => [cell.problem, cell]));
    const middle = isList
      ? [element("td", {}, texts[cells[0].problem]), drawCell(author, cells[0])]
      : problems.map((problem) => drawCell(author, own.get(problem)));
    const total = element("td", { class: "points" }, number(points));
    return element("tr", {}, element("th", { scope: "row" }, texts[author]), middle, total);
  }

  function drawFooter() {
    const solved = new Map(problems.map((problem) => [problem, 0]));
    for (const { problem, verdict } of cells) if (verdict === "AC") solved.set(problem, solved.get(problem) + 1);
    const all = number(rows.length);
    const counts = [...solved.values()].map((count) => element("td", {}, `${number(count)} of ${all}`));
    return element("tr", {}, element("th", { scope: "row" }, "Solved by"), counts, element("td", {}));
  }

  const headings = ["Author", ...(isList ? ["Problem", "Result"] : problems.map((at) => texts[at])), "Points"];
  $("#matrix thead").append(element("tr", {}, headings.map((name) => element("th", { scope: "col" }, name))));
  if (!isList && rows.length > 1) $("#matrix tfoot").append(drawFooter());

  const show = pager($("#matrix .pager"), Math.ceil(MOST_CELLS / headings.length), (page) => {
    refill(body, page.map(drawRow)).querySelector("button")?.setAttribute("tabindex", 0);
  });
  const orders = { name: (a, b) => byText(a.author, b.author), points: (a, b) => b.points - a.points };
  $("#rank").onchange = () => show([...rows].sort(orders[$("#rank").value]));
  $("#rank").onchange();
  moveByArrows(body);
}

function moveByArrows(body) {
  body.addEventListener("focusin", ({ target }) => {
    body.querySelector("[tabindex='0']").tabIndex = -1;
    target.tabIndex = 0;
  });
  body.addEventListener("keydown", (event) => {
    const step = STEPS[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    let cell = event.target.closest("td");
    do {
      cell = body.rows[cell.parentNode.sectionRowIndex + step[0]]?.cells[cell.cellIndex + step[1]];
    } while (cell && !cell.querySelector("button"));
    // Gaps must not cut a row off: with nothing straight above or below, any of its cells will do.
    cell ??= step[0] ? body.rows[event.target.closest("tr").sectionRowIndex + step[0]] : null;
    cell?.querySelector("button").focus();
  });
}
