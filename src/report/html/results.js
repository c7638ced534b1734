// One result: a line that opens on all that is known of it.

const SIGNS = { both: " ", expected: "−", actual: "+" };

function drawResult(result) {
  const { verdict, failed, author, problem, name, place, message, time } = result;
  const cut = (kind, ...parts) => element("span", { class: `cut ${kind}` }, parts);
  const summary = element(
    "summary",
    {},
    badge(verdict, !failed),
    cut("author", texts[author]),
    cut("problem", texts[problem]),
    cut("case", texts[name ?? place]),
    cut("message dim", texts[message]?.split("\n", 1)[0]),
    cut("time dim", texts[time]),
  );
  const details = element("details", {}, summary);
  // Built on the first opening. A key that opens it clicks too.
  summary.addEventListener("click", () => details.append(drawEvidence(result)), { once: true });
  return details;
}

function drawEvidence(result) {
  const part = (heading, kind, ...body) => element("div", { class: kind }, element("h4", {}, heading), body);
  const block = (heading, field, kind = "") =>
    result[field] != null && part(heading, `${field} ${kind}`, element("pre", {}, texts[result[field]]));
  const diff = result.diff?.length > 0 && element("pre", {}, result.diff.map(drawDiffRow));
  const rerun = block("Run it again", "rerun", "whole");
  if (rerun) rerun.firstChild.append(copyButton(rerun.lastChild));
  return element(
    "div",
    { class: "evidence" },
    element("p", { class: "whole dim" }, facts(result).join(" · ")),
    block("Message", "message", "whole"),
    block("Input", "input"),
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

function facts({ verdict, failed, solution, place, name, time, limit, memory }) {
  const isMeant = !failed && verdict !== "AC" && verdict !== "SKIP";
  const remark = isMeant ? ", as declared" : failed && verdict === "AC" ? ", but declared to fail" : "";
  const used = time != null && `${texts[time]} of ${texts[limit]}`;
  return [VERDICTS[verdict] + remark, texts[solution], texts[place], texts[name], used, texts[memory]].filter(Boolean);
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
