"use strict";
const body = document.querySelector("tbody");
const heads = [...document.querySelectorAll("thead th")];
const order = new Intl.Collator(undefined, { numeric: true });

heads.forEach((head, column) => {
  head.addEventListener("click", () => {
    // Names start from A, and counts from the largest.
    const before = head.getAttribute("aria-sort");
    const ascending = before ? before === "descending" : column < 2;
    heads.forEach((other) => other.removeAttribute("aria-sort"));
    head.setAttribute("aria-sort", ascending ? "ascending" : "descending");
    const cell = (row) => row.cells[column].textContent;
    const sign = ascending ? 1 : -1;
    body.append(...[...body.rows].sort((a, b) => sign * order.compare(cell(a), cell(b))));
  });
});

function open(hash) {
  document.getElementById(hash.slice(1))?.setAttribute("open", "");
}
body.addEventListener("click", (event) => event.target.hash && open(event.target.hash));
open(location.hash);
