// The command's own text, laid out: its wording and its rounding are decided in one place, in C.
// There a heading starts at the margin, a paragraph is indented and wrapped, and a table is aligned.
const WRAPPED_AT = 88;
const isAligned = (line) => /^ {3}|\S {2,}\S/.test(line) && line.startsWith(" ");
const isNumber = (cell) => /^[-+]?([\d.]+(e[-+]?\d+)?%?|∞)$/.test(cell);
const byteCount = (text) => new TextEncoder().encode(text).length;

// A column ends where every line has a space, and some line has two.
function cellsOf(lines) {
  const rows = lines.map((line) => [...line]), width = Math.max(...rows.map((row) => row.length)), cuts = [0];
  const blank = (at) => rows.every((row) => (row[at] ?? " ") === " ");
  const cell = (row, from, to) => row.slice(from, to).join("").trim();
  for (let at = 1; at < width; at++) {
    const wide = rows.some((row) => row[at - 1] === " " || row[at + 1] === " ");
    const filled = rows.slice(rows.length > 1).some((row) => cell(row, cuts.at(-1), at));
    if (blank(at) && !blank(at + 1) && wide && filled) cuts.push(at);
  }
  // A long line may run across the last columns.
  return rows.map((row) => [...cuts.slice(1).map((to, k) => cell(row, cuts[k], to)), ...cell(row, cuts.at(-1)).split(/ {2,}/)]);
}

function showProse(parent, text) {
  const paragraph = add(parent, "p");
  text.split(/`(\w[\w -]*)`/).forEach((piece, k) => (k % 2 ? add(paragraph, "code", {}, piece) : paragraph.append(piece)));
}

function showTable(parent, lines) {
  const rows = cellsOf(lines), [first, ...rest] = rows;
  const headed = rest.some((row) => row.some(isNumber)) && (!first.some(isNumber) || !first[0]);
  const body = headed ? rest : rows;
  table(parent, headed && first, body, first.map((_, k) => body.every((row) => !row[k] || isNumber(row[k]))));
}

function showLines(parent, lines) {
  for (let at = 0, end; at < lines.length; at = end) {
    const goesOn = isAligned(lines[at])
      ? isAligned
      : (line) => /^ {2}\S/.test(line) && !isAligned(line) && lines[end - 1].startsWith(" ") && byteCount(lines[end - 1] + line.trim().split(" ")[0]) >= WRAPPED_AT;
    for (end = at + 1; end < lines.length && goesOn(lines[end]); ) end++;
    const own = lines.slice(at, end);
    if (isAligned(own[0])) showTable(parent, own);
    else showProse(parent, own.map((line) => line.trim()).join(" "));
  }
}

function showAccount() {
  const [text, opening] = [document.getElementById("text"), document.querySelector("header").textContent];
  const blocks = text.textContent.split(/\n{2,}/).map((block) => block.split("\n").filter((line) => line && !opening.includes(line) && line !== `  ${data.recommended?.switches}`));
  const [account, guarantees] = [document.getElementById("account"), document.getElementById("guarantees")];
  text.remove();
  for (const lines of blocks.filter((block) => block.length && !shownElsewhere?.test(block[0]))) {
    const headed = lines.length > 1 && /^\S.*[^.]$/.test(lines[0]);
    const proved = headed && /^(Worst-case g|G)uarantee/.test(lines[0]);
    const part = add(proved ? guarantees : account, "div", { class: "part" });
    if (lines[0] === "Caution") document.querySelector("header").after(Object.assign(part, { className: "warning" }));
    if (headed) add(part, proved ? "h2" : "h3", {}, lines[0]);
    showLines(part, lines.slice(headed));
  }
  // Without a verdict, these are the answer's proof.
  if (!data.verdict) document.getElementById("charts").before(guarantees);
  account.hidden = !account.querySelector(".part");
}

showAccount();
