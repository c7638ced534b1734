// The view: every choice that the reader has made. It lives in the address alone, so that Back, a reload and a link
// all show the same thing. Each part of the page is drawn from it, and a control only changes it.

const parts = [];
const view = () => new URLSearchParams(location.hash.slice(1));
const chosen = (key) => view().get(key) ?? "";

/** Draws a part now, and again whenever one of these keys of the view has changed. */
function follow(keys, draw) {
  let drawnFor;
  const update = () => {
    const values = JSON.stringify(keys.map(chosen));
    if (values !== drawnFor) draw();
    drawnFor = values;
  };
  parts.push(update);
  update();
}

const redraw = () => parts.forEach((update) => update());

function addressWith(changes) {
  const next = view();
  for (const [key, value] of Object.entries(changes)) {
    if (value === "") next.delete(key);
    else next.set(key, value);
  }
  return `#${next}`;
}

/** A change `inPlace`, such as one more letter of a search, is no step for Back to undo. */
function go(changes, { inPlace = false } = {}) {
  const address = addressWith(changes);
  if (address !== (location.hash || "#")) history[inPlace ? "replaceState" : "pushState"](null, "", address);
  redraw();
}

/** Ties a control to the key of its own id. `others` are what a change of it changes too. */
function bind(control, others) {
  const show = () => {
    if (control.value !== chosen(control.id)) control.value = chosen(control.id);
  };
  const isTyped = control.tagName === "INPUT";
  control[isTyped ? "oninput" : "onchange"] = () => {
    const inPlace = isTyped && chosen(control.id) !== "";
    go({ ...others, [control.id]: control.value }, { inPlace });
  };
  parts.push(show);
  show();
}

/**
 * Returns a function that draws the page of a list which the view's `key` names, or else the page of the item at
 * `position`. Turning a page leads to `top`.
 */
function pager({ nav, key, size, top, draw, others = {} }) {
  let [page, pages] = [1, 1];
  const range = element("span", { class: "dim" });
  const [back, next] = ["Previous", "Next"].map((word) => element("button", { type: "button" }, word));
  nav.append(back, range, next);

  function turn(step) {
    if (page + step < 1 || page + step > pages) return;
    go({ ...others, [key]: page + step === 1 ? "" : page + step });
    top.scrollIntoView();
    top.focus({ preventScroll: true });
    nav.parentNode.querySelectorAll(".scroll").forEach((table) => table.scrollTo({ top: 0 }));
  }
  back.onclick = () => turn(-1);
  next.onclick = () => turn(1);

  return (items, position = -1) => {
    pages = Math.max(1, Math.ceil(items.length / size));
    const wanted = position >= 0 ? Math.floor(position / size) + 1 : Math.floor(Number(chosen(key))) || 1;
    page = Math.min(Math.max(wanted, 1), pages);
    const first = (page - 1) * size;
    const shown = items.slice(first, first + size);
    nav.hidden = pages === 1;
    // A button that is really disabled would drop the keyboard's focus.
    [back.ariaDisabled, next.ariaDisabled] = [page === 1, page === pages];
    range.textContent = `${number(first + 1)}–${number(first + shown.length)} of ${number(items.length)}`;
    draw(shown);
  };
}

addEventListener("hashchange", redraw);
// A browser may put a control back as it was left, after the page has been drawn.
addEventListener("pageshow", () => setTimeout(redraw));
