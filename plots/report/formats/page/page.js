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
  const rows = Array.from(document.getElementById(input.dataset.filters).tBodies[0].rows);
  for (const row of rows) {
    const cells = Array.from(row.cells).filter((cell) => !cell.querySelector("code"));
    const words = cells.flatMap((cell) => wordsOf(cell.textContent));
    // A number must match whole, or k=1 would also find k=10.
    const has = (word) =>
      /=\d+$/.test(word) ? words.includes(word) : words.some((one) => one.includes(word));
    row.hidden = !wanted.every(has);
  }
  const shown = rows.filter((row) => !row.hidden).length;
  input.nextElementSibling.value =
    shown === rows.length ? "" : shown ? `${shown} of ${rows.length} rows` : "No row matches.";
}

function draw(parent, tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const name in attributes) element.setAttribute(name, attributes[name]);
  element.textContent = text;
  return parent.appendChild(element);
}

// A scatter plot of any two columns of times.
function drawPair(svg, table, across, up) {
  const logOf = (cell) => Math.log10(Math.max(cell.dataset.v, 1e-9));
  const points = Array.from(table.tBodies[0].rows, ({ cells }) => ({
    name: cells[0].textContent,
    x: logOf(cells[across.value]),
    y: logOf(cells[up.value]),
    isBound: [across, up].some((one) => cells[one.value].classList.contains("bound")),
  })).filter(({ x, y }) => !isNaN(x + y));
  const logs = points.flatMap(({ x, y }) => [x, y]);
  const low = Math.floor(Math.min(...logs));
  const high = Math.floor(Math.max(...logs)) + 1;
  const at = (value) => (240 * (value - low)) / (high - low);
  svg.replaceChildren();
  for (let power = low; power <= high; power++) {
    const label = power < 0 ? `${Number((10 ** (power + 3)).toPrecision(1))} ms` : `${10 ** power} s`;
    draw(svg, "path", { d: `M${at(power)} 0V-240M0 ${-at(power)}H240`, stroke: "var(--rule)" });
    draw(svg, "text", { x: at(power), y: 13, "text-anchor": "middle" }, label);
    draw(svg, "text", { x: -5, y: 3 - at(power), "text-anchor": "end" }, label);
  }
  draw(svg, "path", { d: "M0 0L240 -240", stroke: "var(--ink)" });
  for (const { name, x, y, isBound } of points) {
    const look = { stroke: "var(--accent)", fill: isBound ? "var(--paper)" : "var(--accent)" };
    draw(draw(svg, "circle", { cx: at(x), cy: -at(y), r: 2.5, ...look }), "title", {}, name);
  }
}

function addPairChooser(place) {
  const table = document.getElementById(place.dataset.of);
  const names = Array.from(table.tHead.rows[0].cells, (cell) => cell.textContent.trim()).slice(2);
  if (names.length < 2) return;
  const [across, up] = ["Across", "Up"].map((label, chosen) => {
    const select = document.createElement("select");
    select.ariaLabel = label;
    select.append(...names.map((name, index) => new Option(name, index + 2, false, index === chosen)));
    return select;
  });
  place.append("Any pair: ", up, " (up) against ", across, " (across). A hollow point hit a limit.");
  const svg = draw(place, "svg", { viewBox: "-45 -250 305 270", role: "img" });
  (place.onchange = () => drawPair(svg, table, across, up))();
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
document.querySelectorAll(".pair").forEach(addPairChooser);
document.querySelectorAll("code").forEach(addCopyButton);
addEventListener("beforeprint", unfoldForPrint);
