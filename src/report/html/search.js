// The results that the view's filter lets through.

const FILTER = ["words", "verdict", "problem", "author", "case", "order"];
const SEARCHED = ["author", "problem", "solution", "place", "title", "message", "stderr"];
const ORDERS = new Map([
  ["", (a, b) => b.failed - a.failed || isDeclared(b.verdict, true) - isDeclared(a.verdict, true)],
  ["run", () => 0],
  ["time", (a, b) => (b.share ?? -1) - (a.share ?? -1)],
]);
// A verdict is asked for by its code or in words. Neither is then looked for in the texts, where "re" is everywhere.
const VERDICT_WORDS = Object.entries({
  AC: "accepted",
  WA: "wrong answers?",
  TLE: "time limit(?: exceeded)?|time-?outs?",
  MLE: "memory limit(?: exceeded)?",
  OLE: "output limit(?: exceeded)?",
  RE: "run[- ]?time errors?",
  CE: "compil(?:e|er|ation) errors?",
  SKIP: "skipped",
  JE: "judge errors?",
}).map(([code, words]) => [code, new RegExp(`(?<=^| )(?:${code}|${words})(?= |$)`, "gi")]);

let lowerCaseTexts;

/** Each word is looked for once in each text, not in each result. */
function withWords(results, query) {
  let rest = query.replace(/\s+/g, " ");
  const verdicts = new Set();
  for (const [code, pattern] of VERDICT_WORDS) rest = rest.replace(pattern, () => (verdicts.add(code), ""));
  if (verdicts.size > 0) results = results.filter((result) => verdicts.has(result.verdict));
  for (const word of rest.toLowerCase().match(/\S+/g) ?? []) {
    lowerCaseTexts ??= texts.map((text) => text.toLowerCase());
    const holds = lowerCaseTexts.map((text) => text.includes(word));
    const isInVerdict = (result) => word.length > 2 && ` ${VERDICTS[result.verdict]}`.includes(` ${word}`);
    results = results.filter((result) => isInVerdict(result) || SEARCHED.some((key) => holds[result[key]]));
  }
  return results;
}

function filtered() {
  const verdict = chosen("verdict");
  let results = report.results.filter((result) =>
    verdict === "failed" ? result.failed : !verdict || result.verdict === verdict,
  );
  for (const [key, field] of Object.entries({ problem: "problem", author: "author", case: "place" })) {
    const text = chosen(key);
    if (text) results = results.filter((result) => texts[result[field]] === text);
  }
  return withWords(results, chosen("words")).sort(ORDERS.get(chosen("order")) ?? ORDERS.get(""));
}
