// One result: a line that opens on all that is known of it. The view names the one that was opened last.

const SIGNS = { both: " ", expected: "−", actual: "+" };

function drawResult(result) {
  const { index, verdict, failed, author, problem, title, message, time, idle } = result;
  const part = (kind, ...words) => element("span", { class: kind }, words);
  const summary = element(
    "summary",
    {},
    badge(verdict, !failed),
    part("author", texts[author]),
    part("problem", texts[problem]),
    part("case", texts[title]),
    part("message dim", isDeclared(verdict, !failed) && "as declared: ", texts[message]?.split("\n", 1)[0]),
    part("time dim", idle && "idle, ", texts[time]),
  );
  const details = element("details", { "data-index": index }, summary);
  // A key that opens it clicks too.
  summary.onclick = (event) => {
    event.preventDefault();
    const isOpening = !details.open;
    setOpen(details, isOpening);
    if (isOpening || chosen("open") === String(index)) go({ open: isOpening ? index : "" }, { inPlace: true });
  };
  return details;
}

/** What it opens on is built the first time. */
function setOpen(details, isOpen) {
  if (isOpen && details.children.length === 1) details.append(drawEvidence(report.results[details.dataset.index]));
  details.open = isOpen;
}

function drawEvidence(result) {
  const part = (heading, kind, ...body) => element("div", { class: kind }, element("h4", {}, heading), body);
  const block = (heading, field, kind = "") =>
    result[field] != null && part(heading, `${field} ${kind}`, element("pre", {}, texts[result[field]]));
  const diff = result.diff?.length > 0 && element("pre", {}, result.diff.map(drawDiffRow));
  const [input, rerun] = [block("Input", "input"), block("Run it again", "rerun", "whole")];
  if (input && report.cases[result.case].wholeInput != null) input.firstChild.append(wholeInputButton(result, input));
  if (rerun) rerun.firstChild.append(copyButton(rerun.lastChild));
  const link = element("a", { href: `#open=${result.index}` }, "link to this result");
  return element(
    "div",
    { class: "evidence" },
    element("p", { class: "whole dim" }, facts(result).join(" · "), " · ", link),
    block("Message", "message", "whole"),
    input,
    block("Where the answers differ", "subtest"),
    diff && part("Diff (− expected, + actual)", "diff", diff),
    block("Expected", "expected"),
    block("Actual", "actual"),
    block("End of the dialogue", "dialogue", "whole"),
    block("Standard output", "stdout"),
    block("Standard error", "stderr", "whole"),
    rerun,
  );
}

function facts(result) {
  const { verdict, failed, solution, place, time, cpu, wall, idle, memory } = result;
  const remark = isDeclared(verdict, !failed) ? ", as declared" : failed && verdict === "AC" ? ", but declared to fail" : "";
  const hidden = report.cases[result.case].hidden && "hidden from students";
  const times = [time != null && describeTime(result), cpu != null && !idle && `${texts[wall]} by the clock`];
  return [VERDICTS[verdict] + remark, texts[solution], texts[place], hidden, ...times, texts[memory]].filter(Boolean);
}

/** Puts all of a long input, with its lines numbered, in place of its start, and goes to the sub-test that differs. */
function wholeInputButton({ case: position, subtestLine }, block) {
  const { wholeInput, leftOut, place } = report.cases[position];
  const button = element("button", { type: "button" }, leftOut ? "Show more" : "Show all");
  button.onclick = () => {
    const text = texts[wholeInput].replace(/\n$/, "");
    const numbers = text.split("\n").map((_, index) => index + 1);
    const lines = element("span", {}, text);
    const gutter = element("span", { class: "gutter" }, numbers.join("\n"));
    const whole = element("pre", { class: "numbered", tabindex: 0 }, gutter, lines);
    block.lastChild.replaceWith(whole);
    if (leftOut) block.append(element("p", { class: "dim" }, `${leftOut} more is in ${texts[place]}.`));
    button.replaceWith(copyButton(lines));
    whole.scrollTop = (((subtestLine ?? 1) - 1) / numbers.length) * gutter.offsetHeight;
    whole.focus();
  };
  return button;
}

function drawDiffRow([side, label, spans]) {
  const gutter = element("span", { class: "gutter" }, `${SIGNS[side]} ${texts[label].padStart(3)} `);
  const parts = spans.map(([text, differs]) => (differs ? element("mark", {}, texts[text]) : texts[text]));
  return element("span", { class: `row ${side}` }, gutter, parts);
}

/** Where the browser keeps the clipboard to itself, the text is left selected. */
function copyButton(source) {
  const button = element("button", { type: "button" }, "Copy");
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(source.textContent);
      button.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(source);
      button.textContent = "Selected";
    }
  };
  return button;
}
