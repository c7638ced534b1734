// The report's data, and what every part of the page is built with. Text enters only as text nodes.

const $ = (selector) => document.querySelector(selector);
const report = JSON.parse($("#data").textContent);
const { texts } = report;

const VERDICTS = {
  AC: "accepted",
  WA: "wrong answer",
  TLE: "time limit exceeded",
  MLE: "memory limit exceeded",
  OLE: "output limit exceeded",
  RE: "run-time error",
  CE: "compile error",
  SKIP: "skipped",
  JE: "judge error",
};

const number = new Intl.NumberFormat("en", { maximumFractionDigits: 6 }).format;
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const percent = (share) => (share < 0.01 ? "under 1%" : `${number(Math.round(share * 100))}%`);
const collator = new Intl.Collator("en", { numeric: true });
const byText = (a, b) => collator.compare(texts[a], texts[b]);
const distinct = (items, key) => [...new Set(items.map((item) => item[key]))];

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
  return element("span", { class: `badge ${kind}`, title: VERDICTS[verdict] }, `${sign} ${verdict}`);
}

/** Returns a function that shows a list, `size` items at a time, through `draw`. */
function pager(nav, size, draw) {
  let [items, first] = [[], 0];
  const position = element("span", { class: "dim" });
  const [back, next] = ["Previous", "Next"].map((word) => element("button", { type: "button" }, word));
  nav.append(back, position, next);

  function turnTo(start) {
    first = start;
    const page = items.slice(first, first + size);
    nav.hidden = items.length <= size;
    // A button that is really disabled would drop the keyboard's focus.
    back.ariaDisabled = first === 0;
    next.ariaDisabled = first + size >= items.length;
    position.textContent = `${number(first + 1)}–${number(first + page.length)} of ${number(items.length)}`;
    draw(page);
  }
  back.onclick = () => first > 0 && turnTo(first - size);
  next.onclick = () => first + size < items.length && turnTo(first + size);
  return (list) => {
    items = list;
    turnTo(0);
  };
}
