// The report's data, and what every part of the page is built with. Text enters only as text nodes.

const $ = (selector) => document.querySelector(selector);
const report = JSON.parse($("#data").textContent);
const { texts } = report;

const VERDICTS = Object.fromEntries(report.verdicts);
// What a row of the matrix is called.
const AUTHOR = report.isClass ? "Student" : "Solution";

// A result takes on what it shares with the others of its case.
report.results.forEach((result, index) => {
  const { problem, place, title } = report.cases[result.case];
  Object.assign(result, { index, problem, place, title });
});

const number = new Intl.NumberFormat("en", { maximumFractionDigits: 6 }).format;
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const percent = (share) => (share < 0.01 ? "under 1%" : `${number(Math.round(share * 100))}%`);
const collator = new Intl.Collator("en", { numeric: true });
const byText = (a, b) => collator.compare(texts[a], texts[b]);
const distinct = (items, key) => [...new Set(items.map((item) => item[key]))];
const isDeclared = (verdict, passed) => passed && verdict !== "AC" && verdict !== "SKIP";

/** The items that share a key, in the order of each key's first. */
function groupsOf(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return [...groups.values()];
}

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat()) if (child != null && child !== false) node.append(child);
  return node;
}

const element = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

function refill(node, ...children) {
  node.replaceChildren();
  return fill(node, {}, children);
}

/** A verdict with a sign, so that colour is never all that tells a pass from a failure. */
function badge(verdict, passed) {
  const [kind, sign] = verdict === "SKIP" ? ["dim", "–"] : passed ? ["passed", "✓"] : ["failed", "✗"];
  const title = VERDICTS[verdict] + (isDeclared(verdict, passed) ? ", as declared" : "");
  return element("span", { class: `badge ${kind}`, title }, `${sign} ${verdict}`);
}

/** A row of a chart, whose bar is `share` of the whole width. */
function chartRow({ name, remark, share, kind, figure, choose }) {
  const bar = element("span", { class: kind });
  bar.style.setProperty("--share", share);
  const label = element("span", { class: "name" }, element("strong", {}, name));
  if (remark) label.append(element("span", { class: "dim" }, ` · ${remark}`));
  const parts = [label, element("span", { class: "track" }, bar), element("span", { class: "figure" }, figure)];
  const row = element("button", { type: "button" }, parts);
  row.onclick = choose;
  return row;
}
