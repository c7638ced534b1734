// Each result's time as a share of its limit: a lane for each problem, on a logarithmic scale.

const MOST_LANES = 16;
const [LANE, TOP, BOTTOM] = [30, 20, 22];
const [LEAST_SHARE, MOST_SHARE] = [0.0007, 4];
const TICKS = [0.001, 0.01, 0.1, 0.5, 1, 2];
const MARKS = { passed: "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0", failed: "m-3-3l6 6m0-6l-6 6" };

const shape = (tag, attributes, ...children) =>
  fill(document.createElementNS($("#plot svg").namespaceURI, tag), attributes, children);

/** `choose` gets the result whose mark is clicked. */
function showPlot(results, choose) {
  const timed = results.filter((result) => result.share != null);
  $("#plot").hidden = timed.length === 0;
  if (timed.length === 0) return;

  // Slowest first, so that those are the problems that get a lane, and the results that get a mark.
  timed.sort((a, b) => b.share - a.share);
  const problems = distinct(timed, "problem");
  const lanes = problems.slice(0, MOST_LANES).sort(byText);
  const svg = $("#plot svg");
  const [width, floor] = [svg.clientWidth, TOP + lanes.length * LANE];
  const left = Math.min(150, width / 4);
  const x = (share) => {
    const reach = Math.log(Math.max(share / LEAST_SHARE, 1)) / Math.log(MOST_SHARE / LEAST_SHARE);
    return Math.round(left + Math.min(reach, 1) * (width - left - 6));
  };
  const middle = (lane) => TOP + (lane + 0.5) * LANE;

  // Marks that would cover each other are drawn once.
  const marks = new Map();
  timed.forEach((result, rank) => {
    const lane = lanes.indexOf(result.problem);
    const mark = { result, x: x(result.share), y: middle(lane) + [0, -8, 8][rank % 3] };
    const spot = `${mark.x >> 2} ${mark.y} ${result.failed}`;
    if (lane >= 0 && !marks.has(spot)) marks.set(spot, mark);
  });
  const path = (kind) => {
    const own = [...marks.values()].filter((mark) => mark.result.failed === (kind === "failed"));
    return shape("path", { class: kind, d: own.map((mark) => `M${mark.x} ${mark.y}${MARKS[kind]}`).join("") });
  };
  const drawLane = (problem, lane) => {
    const [name, room] = [[...texts[problem]], Math.floor(left / 8)];
    const label = name.length > room ? `${name.slice(0, room - 1).join("")}…` : texts[problem];
    return [
      shape("rect", { x: left - 6, y: middle(lane) - LANE / 2 + 1, width: width - left + 6, height: LANE - 2, rx: 4 }),
      shape("text", { class: "lane", x: left - 14, y: middle(lane) + 4 }, label),
    ];
  };
  const drawTick = (share) => [
    shape("line", { class: share === 1 ? "limit" : "", x1: x(share), x2: x(share), y1: TOP - 2, y2: floor + 2 }),
    shape("text", { x: x(share), y: floor + 16 }, `${share * 100}%`),
  ];
  const ticks = TICKS.filter((share) => width > 640 || Number.isInteger(Math.log10(share)));
  const limit = shape("text", { class: "limit", x: x(1), y: TOP - 7 }, "limit");
  refill(svg, lanes.flatMap(drawLane), ticks.flatMap(drawTick), limit, path("passed"), path("failed"));

  const describe = ({ author, place, verdict, time, share }) => {
    const used = verdict === "TLE" ? `stopped at ${texts[time]}` : `${texts[time]}, ${percent(share)} of the limit`;
    return `${used} (${texts[author]}, ${texts[place]})`;
  };
  const part = problems.length > lanes.length ? `The ${lanes.length} slowest of ${problems.length} problems. ` : "";
  const caption = `${part}Slowest: ${describe(timed[0])}`;
  fill(svg, { height: floor + BOTTOM, "aria-label": `${counted(timed.length, "time")}. ${caption}` }, []);

  const pointedAt = (event) => {
    const box = svg.getBoundingClientRect();
    const distance = (mark) => Math.hypot(box.x + mark.x - event.clientX, box.y + mark.y - event.clientY);
    return [...marks.values()].filter((mark) => distance(mark) < 8).sort((a, b) => distance(a) - distance(b))[0];
  };
  const tell = (mark) => {
    $("#plot p").textContent = mark ? describe(mark.result) : caption;
    svg.classList.toggle("pointing", Boolean(mark));
  };
  svg.onpointermove = (event) => tell(pointedAt(event));
  svg.onpointerleave = () => tell();
  svg.onclick = (event) => pointedAt(event) && choose(pointedAt(event).result);
  tell();
}
