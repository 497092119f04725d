const collator = new Intl.Collator("en", { numeric: true });

function sortBy(header) {
  const body = header.closest("table").tBodies[0];
  const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of header.parentElement.cells) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const keyed = Array.from(body.rows, (row) => {
    const cell = row.cells[header.cellIndex];
    return { row, number: parseFloat(cell.dataset.v), text: cell.textContent };
  });
  // Entries without a number stay last in either direction.
  keyed.sort((a, b) =>
    isNaN(a.number) - isNaN(b.number) ||
    sign * (isNaN(a.number) ? collator.compare(a.text, b.text) : a.number - b.number));
  body.replaceChildren();
  for (const { row } of keyed) body.append(row);
}

// People write a key as n=20, n = 20 or n:20, and paste names with their slashes.
function wordsOf(text) {
  return text.toLowerCase().replace(/\s*[=:]\s*/g, "=").split(/[\s,/]+/);
}

function filterBy(input) {
  const wanted = wordsOf(input.value);
  for (const row of document.getElementById(input.dataset.filters).tBodies[0].rows) {
    const cells = Array.from(row.cells).filter((cell) => !cell.querySelector("code"));
    const words = cells.flatMap((cell) => wordsOf(cell.textContent));
    // A number must match whole, or k=1 would also find k=10.
    const has = (word) =>
      /=\d+$/.test(word) ? words.includes(word) : words.some((one) => one.includes(word));
    row.hidden = !wanted.every(has);
  }
}

function addCopyButton(code) {
  const button = document.createElement("button");
  button.className = "copy";
  button.textContent = "Copy";
  button.onclick = () => {
    // Unlike navigator.clipboard, this also works on a page that is served over plain HTTP.
    getSelection().selectAllChildren(code);
    button.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl-C";
    setTimeout(() => (button.textContent = "Copy"), 1500);
  };
  code.before(button);
}

function unfoldForPrint() {
  const folded = document.querySelectorAll("details:not([open])");
  for (const one of folded) one.open = true;
  addEventListener("afterprint", () => folded.forEach((one) => (one.open = false)), { once: true });
}

for (const header of document.querySelectorAll("th")) header.onclick = () => sortBy(header);
for (const input of document.querySelectorAll("input")) input.oninput = () => filterBy(input);
document.querySelectorAll("code").forEach(addCopyButton);
addEventListener("beforeprint", unfoldForPrint);
