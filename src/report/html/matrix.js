// Authors by problems. It is one stop for the Tab key, and the arrow keys move inside it.

const MOST_CELLS = 1500;
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** `choose` gets the filter that a cell stands for. */
function showMatrix(choose) {
  const { rows, problems } = report;
  const body = $("#matrix tbody");
  const cells = rows.flatMap((row) => row.cells);
  // Where nobody solves two problems, a column for each would be nearly all gaps.
  const isList = !report.isClass && problems.length > 1 && cells.length === rows.length;
  const hasNotes = rows.some((row) => row.notes.length > 0);
  $("#matrix").hidden = rows.length === 0;
  $("#matrix h2").textContent = `${AUTHOR}s by problems`;
  $("#legend").hidden = !cells.some((cell) => isDeclared(cell.verdict, cell.passed));

  function drawButton(kind, label, filter, ...content) {
    const button = element("button", { type: "button", class: kind, tabindex: -1, "aria-label": label }, content);
    button.onclick = () => choose(filter);
    return button;
  }

  function drawCell(author, cell) {
    if (!cell) return element("td", { class: "dim", title: "no solution" }, "–");
    const { problem, verdict, passed, accepted, cases } = cell;
    const declared = isDeclared(verdict, passed);
    const outcome = declared ? "as declared" : passed ? "passed" : "failed";
    const label = `${texts[author]}, ${texts[problem]}: ${VERDICTS[verdict]}, ${accepted} of ${cases} accepted, ${outcome}`;
    const content = [badge(verdict, passed), ` ${accepted}/${cases}`, declared && element("small", {}, " as declared")];
    const filter = { author: texts[author], problem: texts[problem] };
    const button = drawButton(passed ? "passed" : "failed", label, filter, ...content);
    button.style.setProperty("--share", accepted / cases);
    return element("td", {}, button);
  }

  // The points come before the problems, of which a narrow screen shows only the first.
  function drawRow({ author, total, notes, cells }) {
    const own = new Map(cells.map((cell) => [cell.problem, cell]));
    const grades = isList
      ? [drawCell(author, cells[0]), element("td", {}, texts[cells[0].problem])]
      : problems.map((problem) => drawCell(author, own.get(problem)));
    const points = drawButton("", `${texts[author]}: ${total} points`, { author: texts[author] }, total);
    const words = notes.map((note) => texts[note]).join("; ");
    const note = hasNotes && element("td", { class: "note", ...(words && { tabindex: -1 }) }, words);
    const name = element("th", { scope: "row" }, texts[author]);
    return element("tr", {}, name, element("td", { class: "points" }, points), grades, note);
  }

  function drawFooter() {
    const solved = new Map(problems.map((problem) => [problem, 0]));
    for (const { problem, verdict } of cells) if (verdict === "AC") solved.set(problem, solved.get(problem) + 1);
    const counts = [...solved.values()].map((count) => element("td", {}, `${number(count)} of ${number(rows.length)}`));
    const blank = () => element("td", {});
    return element("tr", {}, element("th", { scope: "row" }, "Solved by"), blank(), counts, hasNotes && blank());
  }

  const middle = isList ? ["Result", "Problem"] : problems.map((problem) => texts[problem]);
  const headings = [AUTHOR, "Points", ...middle].map((name) => element("th", { scope: "col" }, name));
  if (hasNotes) headings.push(element("th", { scope: "col", class: "note" }, "Note"));
  $("#matrix thead").append(element("tr", {}, headings));
  if (!isList && rows.length > 1) $("#matrix tfoot").append(drawFooter());

  const show = pager({
    nav: $("#matrix .pager"),
    key: "rows",
    size: Math.ceil(MOST_CELLS / headings.length),
    top: $("#matrix h2"),
    draw: (page) => refill(body, page.map(drawRow)).querySelector("button")?.setAttribute("tabindex", 0),
  });
  const byName = (a, b) => byText(a.author, b.author);
  const byPoints = (a, b) => b.points - a.points || byName(a, b);
  bind($("#rank"), { rows: "" });
  follow(["rank", "rows"], () => show([...rows].sort(chosen("rank") === "points" ? byPoints : byName)));
  moveByArrows(body);
}

function moveByArrows(body) {
  const stopIn = (cell) => (cell.hasAttribute("tabindex") ? cell : cell.querySelector("button"));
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
    } while (cell && !stopIn(cell));
    // Gaps must not cut a row off: with nothing straight above or below, its points will do.
    cell ??= step[0] ? body.rows[event.target.closest("tr").sectionRowIndex + step[0]]?.cells[1] : null;
    if (!cell) return;
    stopIn(cell).focus({ preventScroll: true });
    cell.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
}
