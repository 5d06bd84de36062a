// The marks behind the editor's boxes. The server makes them; this keeps them on their words meanwhile.

// The button of the last easier word that she took, for the server to offer its undoing.
let taken = "";

const boxOf = (row) => row.querySelector("textarea");

function showMarks(page) {
  const fresh = page.querySelectorAll(".paragraphs > li");
  document.querySelectorAll(".paragraphs > li").forEach((row, index) => {
    const [marks, advice] = [".marks", ".advice"].map((part) => fresh[index]?.querySelector(part));
    // She has typed on, and the next answer is on its way.
    if (!marks || (marks.textContent && marks.textContent !== boxOf(row).value)) return;
    row.querySelector(".marks").replaceWith(marks);
    const shown = row.querySelector(".advice");
    if (shown.isEqualNode(advice)) return;
    const hadFocus = shown.contains(document.activeElement);
    shown.replaceWith(advice);
    if (hadFocus) (advice.querySelector("button") ?? boxOf(row)).focus({ preventScroll: true });
  });
}

// Makes her edit in the marks too: what differs lies between a common start and a common end.
function followEdit(box) {
  const marks = box.closest("li").querySelector(".marks");
  const [was, now] = [marks.textContent, box.value];
  const most = Math.min(was.length, now.length);
  let [head, tail] = [0, 0];
  while (head < most && was[head] === now[head]) head += 1;
  while (tail < most - head && was.at(-1 - tail) === now.at(-1 - tail)) tail += 1;
  let typed = now.slice(head, now.length - tail);
  let start = 0;
  for (const run of marks.children) {
    const text = run.textContent;
    const [from, to] = [head, was.length - tail].map((at) => Math.max(at - start, 0));
    start += text.length;
    if (from > text.length || (!to && !typed)) continue;
    run.textContent = text.slice(0, from) + typed + text.slice(to);
    typed = "";
  }
  if (typed) marks.append(Object.assign(document.createElement("span"), { textContent: typed }));
}

// As if she had typed it, so that Ctrl+Z undoes it too.
function takeEdit(button) {
  const [verb, json] = button.value.split(/:(.*)/s);
  const [number, start, old, wanted] = JSON.parse(json);
  const box = boxOf(button.closest("li"));
  // The server counts code points; and an edit since its answer may have moved the word.
  const expected = [...box.value].slice(0, start).join("").length;
  const places = [box.value.lastIndexOf(old, expected), box.value.indexOf(old, expected)].filter((at) => at >= 0);
  const [at] = places.sort((a, b) => Math.abs(a - expected) - Math.abs(b - expected));
  if (at === undefined) return;
  taken = `${verb}:${JSON.stringify([number, [...box.value.slice(0, at)].length, old, wanted])}`;
  button.disabled = true;
  box.focus({ preventScroll: true });
  box.setSelectionRange(at, at + old.length);
  document.execCommand("insertText", false, wanted);
}
