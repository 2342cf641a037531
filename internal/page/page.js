"use strict";
// `page` and `sources` hold the results. Their strings only ever become text.

const $ = (selector) => document.querySelector(selector);
const rows = page.rows ?? [];
const coverage = new Map((page.coverage ?? []).map((file) => [file.file, file.lines ?? []]));
const view = { row: null, step: 0, file: null, sort: null, descending: false };

function element(tag, text = "", className = "") {
  const made = document.createElement(tag);
  made.textContent = text;
  made.className = className;
  return made;
}

function fill(parent, children) {
  parent.replaceChildren();
  for (const child of children) parent.append(child);
}

function tableRow(cells, choose) {
  const tr = element("tr");
  tr.append(...cells);
  tr.tabIndex = 0;
  tr.onclick = choose;
  tr.onkeydown = (event) => { if (event.key === "Enter") choose(); };
  return tr;
}

// The table of results.

function drawRows() {
  const text = $("#filter").value.toLowerCase(), verdict = $("#verdicts").value;
  const shown = rows.filter((row) => (!verdict || row.verdict === verdict) &&
    [row.target, row.verdict, row.kind, ...row.notes ?? []].join("\n").toLowerCase().includes(text));
  if (view.sort) {
    const order = new Intl.Collator("en", { numeric: true });
    shown.sort((a, b) => order.compare(a[view.sort], b[view.sort]) * (view.descending ? -1 : 1));
  }
  fill($("#results tbody"), shown.map((row, i) => {
    const cells = [element("td", row.target), element("td", row.verdict, row.tone), element("td", row.kind)];
    const tr = tableRow(cells, () => {
      $("#results .chosen")?.classList.remove("chosen");
      tr.classList.add("chosen");
      chooseRow(row);
    });
    tr.classList.toggle("chosen", row === view.row);
    if (row.group && row.group === shown[i - 1]?.group) {
      tr.classList.add("same");
      tr.title = "about the same defect as the row above";
    }
    return tr;
  }));
}

function sortBy(button) {
  view.descending = view.sort === button.dataset.sort && !view.descending;
  view.sort = button.dataset.sort;
  $("th[aria-sort]")?.removeAttribute("aria-sort");
  button.parentNode.setAttribute("aria-sort", view.descending ? "descending" : "ascending");
  drawRows();
}

function chooseRow(row) {
  view.row = row;
  const inputs = row.inputs ?? [], count = steps().length;
  $("#detail").hidden = false;
  fill($("#notes"), (row.notes ?? []).map((note) => element("p", note)));
  fill($("#inputs"), inputs.flatMap((input) => [element("dt", input.name), element("dd", input.text)]));
  $("#inputs").parentNode.hidden = inputs.length === 0;
  $("#stack").parentNode.hidden = $("#stepper").hidden = count === 0;
  $("#variables").parentNode.hidden = !row.path?.scopes;
  $("#slider").max = count - 1;
  if (count > 0) stepTo(count - 1);
  else showLine(row.file, row.line);
}

// The witness's path.

function steps() { return view.row?.path?.steps ?? []; }

function stepTo(step) {
  const count = steps().length;
  if (count === 0) return;
  const path = view.row.path;
  view.step = step = Math.max(0, Math.min(step, count - 1));
  $("#slider").value = step;
  $("#position").textContent = `step ${step + 1 + (step >= path.gap ? path.omitted : 0)} of ${count + path.omitted}`;
  const stack = [];
  for (let i = path.steps[step]; i >= 0; i = path.frames[i].caller) stack.push(path.frames[i]);
  fill($("#stack"), stack.map((frame) => {
    const item = element("li"), link = element("button", `${frame.function}  ${frame.file}:${frame.line}`);
    link.onclick = () => showLine(frame.file, frame.line);
    item.append(link);
    return item;
  }));
  const variables = (path.scopes ? path.variables[path.scopes[step]] : []).map((i) => path.values[i]);
  fill($("#variables"), variables.flatMap((variable) => [element("dt", variable.name), element("dd", variable.text)]));
  showLine(stack[0].file, stack[0].line);
}

// The source.

function coverageMark(line) {
  if (line.dead) return ["dead", "proved dead"];
  if (line.tests === 0) return ["missed", "not covered"];
  if (line.taken < line.branches) return ["partial", `${line.taken} of ${line.branches} branches`];
  return ["covered", ""];
}

function drawFile(name) {
  view.file = $("#files").value = name;
  const lines = sources.find((source) => source.name === name)?.lines ?? [];
  fill($("#code"), lines.map((spans, i) => {
    const line = element("div");
    line.dataset.number = i + 1;
    for (const [className, text] of spans) line.append(className ? element("span", text, className) : text);
    return line;
  }));
}

function showLine(file, number) {
  if (file !== view.file) drawFile(file);
  const lines = [...$("#code").children];
  const mark = (at, className, remark) => {
    lines[at - 1]?.classList.add(className);
    if (remark) lines[at - 1]?.setAttribute("data-remark", remark);
  };
  for (const line of lines) {
    line.className = "line";
    line.removeAttribute("data-remark");
  }
  for (const line of coverage.get(file) ?? []) mark(line.line, ...coverageMark(line));
  for (const step of steps().slice(0, view.step + 1)) {
    const frame = view.row.path.frames[step];
    if (frame.file === file) mark(frame.line, "visited");
  }
  if (view.row?.tone === "bad" && view.row.file === file) mark(view.row.line, "fault", view.row.kind);
  mark(number, "current");

  const code = $("#code"), top = lines[number - 1]?.offsetTop ?? 0, margin = 40;
  if (top < code.scrollTop + margin || top > code.scrollTop + code.clientHeight - margin)
    code.scrollTop = top - code.clientHeight / 2;
}

function drawCoverage() {
  const ratio = (part, whole) => whole ? `${part}/${whole} (${Math.floor(100 * part / whole)}%)` : "none";
  $("#coverage").hidden = coverage.size === 0;
  fill($("#coverage tbody"), [...coverage].map(([file, lines]) => {
    const sum = (count) => lines.reduce((total, line) => total + count(line), 0);
    const cells = [file, ratio(sum((line) => line.tests > 0), lines.length),
      ratio(sum((line) => line.taken), sum((line) => line.branches)), sum((line) => line.dead)];
    return tableRow(cells.map((text) => element("td", text)), () => showLine(file, 0));
  }));
}

// The plot. Each curve has its own scale, which its label gives.

function drawProgress() {
  const samples = [{ seconds: 0, paths: 0, found: 0 }, ...page.progress ?? []], last = samples.at(-1);
  if (last.seconds === 0) return;
  $("#progress").hidden = false;
  const svg = $("#progress svg"), [left, right, top, bottom] = [2, 398, 18, 94];
  const draw = (tag, attributes, text = "") => {
    const shape = svg.appendChild(document.createElementNS(svg.namespaceURI, tag));
    for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
    shape.textContent = text;
  };
  draw("polyline", { class: "axis", points: `${left},${top} ${left},${bottom} ${right},${bottom}` });
  draw("text", { x: left, y: bottom + 13 }, "0 s");
  draw("text", { x: right, y: bottom + 13, "text-anchor": "end" }, `${Number(last.seconds.toPrecision(3))} s`);
  for (const [key, label, x, anchor] of [["paths", "paths", left, "start"], ["found", page.goal, right, "end"]]) {
    const most = samples.reduce((most, sample) => Math.max(most, sample[key]), 1);
    const points = samples.filter((sample) => sample[key] >= 0).map((sample) =>
      `${left + (right - left) * sample.seconds / last.seconds},${bottom - (bottom - top) * sample[key] / most}`);
    draw("polyline", { class: key, points: points.join(" ") });
    draw("text", { class: key, x, y: 10, "text-anchor": anchor }, `${label}: ${last[key].toLocaleString("en")}`);
  }
}

for (const verdict of new Set(rows.map((row) => row.verdict))) $("#verdicts").add(new Option(verdict, verdict));
for (const source of sources) $("#files").add(new Option(source.name, source.name));
for (const button of document.querySelectorAll("[data-sort]")) button.onclick = () => sortBy(button);
$("#filter").oninput = $("#verdicts").onchange = drawRows;
$("#files").onchange = () => showLine($("#files").value, 0);
$("#slider").oninput = () => stepTo($("#slider").valueAsNumber);
$("#first").onclick = () => stepTo(0);
$("#back").onclick = () => stepTo(view.step - 1);
$("#next").onclick = () => stepTo(view.step + 1);
$("#last").onclick = () => stepTo(Infinity);
document.onkeydown = (event) => {
  const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!move || steps().length === 0 || event.altKey || event.target.matches("input, select")) return;
  event.preventDefault();
  stepTo(view.step + move);
};

drawCoverage();
drawProgress();
if (coverage.size > 0) showLine(coverage.keys().next().value, 0);
else if (rows.length > 0) chooseRow(rows[0]);
$("#results").hidden = rows.length === 0;
drawRows();
