// Opens a figure to its moments. Transcript text is only ever set as textContent.
const { figures, moments } = JSON.parse(document.getElementById("figures").textContent);
const dialog = document.querySelector("dialog");

function item({ id, day, label, project, text }) {
  const copy = document.querySelector("template").content.cloneNode(true);
  const parts = { time: day, b: label, span: project, code: id, "[dir]": text };
  for (const [selector, content] of Object.entries(parts)) copy.querySelector(selector).textContent = content;
  return copy;
}

function open({ title, count, command, ids = [] }) {
  const cut = ids.length > 0 && ids.length < count ? `, ${ids.length} of the latest shown` : "";
  document.getElementById("opened").textContent = title;
  document.getElementById("shown").textContent = `${count.toLocaleString("en-US")} in all${cut}.`;
  document.getElementById("command").textContent = command;
  dialog.querySelector("ol").replaceChildren(...ids.map((id) => item(moments[id])));
  dialog.showModal();
  dialog.querySelector("ol").scrollTop = 0;
}

document.addEventListener("click", (event) => {
  const figure = event.target.closest("[data-figure]");
  if (event.target === dialog) dialog.close();
  if (!figure) return;
  event.preventDefault();
  open(figures[figure.dataset.figure]);
});
