// Adds searching and sorting to a page that already says everything.
"use strict";

/** Without accents or letter case. @param {string} text */
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** @param {HTMLElement} search */
function enableSearch(search) {
  const [input, status] = ["input", "p"].map((tag) => search.querySelector(tag));
  const rows = [...document.querySelectorAll("tr[data-find]")].map((row) => [row, plain(row.dataset.find)]);
  const apply = () => {
    const words = plain(input.value).split(/[\s,]+/).filter(Boolean);
    for (const [row, text] of rows) row.hidden = !words.every((word) => text.includes(word));
    for (const part of document.querySelectorAll(".searched")) part.hidden = !part.querySelector("tr[data-find]:not([hidden])");
    const students = (rows) => new Set(rows.map(([row]) => row.dataset.id)).size;
    const shown = students(rows.filter(([row]) => !row.hidden));
    status.textContent = words.length ? `Showing ${shown} of ${students(rows)} students.` : "";
  };
  input.addEventListener("input", apply);
  // Going back to the page puts the text back after this script has run.
  addEventListener("pageshow", () => setTimeout(apply));
  search.hidden = false;
}

/** @param {HTMLTableElement} table */
function enableSorting(table) {
  const words = new Intl.Collator(undefined, { numeric: true }).compare;
  const buttons = [...table.querySelectorAll("button")];
  const sort = (button) => {
    const { by } = button.dataset;
    const sign = button.dataset.order === "ascending" ? -1 : 1;
    for (const other of buttons) {
      delete other.dataset.order;
      other.closest("th").ariaSort = null;
    }
    button.closest("th").ariaSort = button.dataset.order = sign > 0 ? "ascending" : "descending";
    const isText = by === "id" || by === "name";
    const key = (row) => (isText ? row.dataset[by] : (row.cells[button.closest("th").cellIndex].dataset.value ?? ""));
    const compare = isText ? words : (a, b) => a - b;
    const rows = [...table.tBodies[0].rows].map((row) => [key(row), row]);
    // A blank comes last in either direction.
    rows.sort(([a], [b]) => (a === "") - (b === "") || sign * compare(a, b));
    const sorted = document.createElement("tbody");
    table.tBodies[0].replaceWith(sorted);
    for (const [, row] of rows) sorted.append(row);
    table.parentElement.scrollTop = 0;
  };
  for (const button of buttons) {
    button.disabled = false;
    button.addEventListener("click", () => sort(button));
  }
  // So that a link which gets the focus stops below the header, however tall that is.
  new ResizeObserver(() => table.parentElement.style.setProperty("--header", `${table.tHead.offsetHeight}px`)).observe(table.tHead);
}

document.querySelectorAll("#search").forEach(enableSearch);
document.querySelectorAll(".grid").forEach(enableSorting);
