// Adds filtering and stepping to a page that already says everything. Text is only ever set as text.
"use strict";

/** @param {HTMLElement} filters */
function enableFilters(filters) {
  const list = filters.nextElementSibling;
  const cases = [...list.querySelectorAll(".case")];
  const apply = () => {
    const verdict = filters.querySelector("input:checked").value;
    const group = filters.querySelector("select").value;
    const name = filters.querySelector("[type=search]").value.trim().toLowerCase();
    for (const element of cases) {
      const own = element.dataset;
      const verdictFits = verdict === "failed" ? !["AC", "SKIP"].includes(own.verdict) : ["", own.verdict].includes(verdict);
      element.hidden = !(verdictFits && ["", own.group].includes(group) && own.name.toLowerCase().includes(name));
    }
    const shown = cases.filter((element) => !element.hidden).length;
    list.hidden = shown === 0;
    list.nextElementSibling.textContent = shown < cases.length ? `Showing ${shown} of ${cases.length} cases.` : "";
  };
  filters.addEventListener("input", ({ target }) => {
    // Whoever types a name wants that case, whatever became of it.
    if (target.type === "search" && target.value.trim()) filters.querySelector("[type=radio][value='']").checked = true;
    apply();
  });
  // Back and Forward can restore the controls.
  addEventListener("pageshow", apply);
  filters.hidden = false;
  apply();
}

/** @param {HTMLElement} command */
function addCopyButton(command) {
  const button = Object.assign(document.createElement("button"), { type: "button", className: "copy", textContent: "Copy" });
  button.ariaLive = "polite";
  button.addEventListener("click", async () => {
    getSelection().selectAllChildren(command);
    try {
      await navigator.clipboard.writeText(command.textContent);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Selected: press Ctrl+C";
    }
  });
  button.addEventListener("blur", () => (button.textContent = "Copy"));
  command.after(button);
}

/**
 * Reads the notation of a frame's grid: `.` is empty, `x*` is marked, `[x]` has the cursor.
 * @param {HTMLTableElement} board
 * @param {string} grid
 */
function draw(board, grid) {
  const heading = (scope, index) => Object.assign(document.createElement("th"), { scope, textContent: index });
  const rows = grid.trimEnd().split("\n").map((line) => line.match(/\S+/g) ?? []);
  board.tHead.rows[0].replaceChildren(document.createElement("td"), ...rows[0].map((_, index) => heading("col", index)));
  board.tBodies[0].replaceChildren();
  for (const [index, words] of rows.entries()) {
    const row = board.tBodies[0].insertRow();
    row.append(heading("row", index));
    for (const word of words) {
      const inside = /^\[(.+)\]$/.exec(word)?.[1];
      const unmarked = /^(.+)\*$/.exec(inside ?? word)?.[1];
      const face = unmarked ?? inside ?? word;
      const cell = row.insertCell();
      cell.textContent = cell.dataset.face = face === "." ? "" : face;
      cell.classList.toggle("cursor", inside !== undefined);
      cell.classList.toggle("marked", unmarked !== undefined);
    }
  }
}

/** @param {HTMLElement} stepper */
function enableStepper(stepper) {
  const steps = [...stepper.querySelectorAll("li")];
  const [caption, controls] = [".caption", ".controls"].map((selector) => stepper.querySelector(selector));
  const last = steps.length - 1;
  let current = 0;
  const go = (wanted) => {
    current = Math.max(0, Math.min(last, wanted));
    draw(stepper.querySelector(".board"), steps[current].dataset.grid);
    for (const [index, step] of steps.entries()) {
      step.classList.toggle("done", index < current);
      step.ariaCurrent = index === current ? "step" : null;
    }
    const [name, effect] = ["kbd", "span"].map((tag) => steps[current].querySelector(tag).textContent);
    caption.textContent = `${current} / ${last} · ${name}${effect && ": "}${effect}`;
    // A button that is truly disabled would drop the focus, and the arrow keys with it.
    controls.children[0].ariaDisabled = current === 0;
    controls.children[1].ariaDisabled = current === last;
  };
  stepper.addEventListener("click", ({ target }) => {
    if (target.dataset.by) go(current + Number(target.dataset.by));
    else if (target.closest("li")) go(steps.indexOf(target.closest("li")));
  });
  stepper.addEventListener("keydown", (event) => {
    const wanted = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: last }[event.key];
    if (wanted === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go(wanted);
  });
  stepper.classList.add("live");
  stepper.tabIndex = 0;
  caption.hidden = controls.hidden = false;
  go(0);
}

document.querySelectorAll(".filters").forEach(enableFilters);
document.querySelectorAll(".command").forEach(addCopyButton);
document.querySelectorAll(".stepper").forEach(enableStepper);
