// Choosing, finding and filtering. The address holds the chosen item, so that Back works.
"use strict";

const indexOf = new Map(items.map((item, index) => [item.id, index]));
const find = document.getElementById("find");
const isOn = (name) => document.getElementById("controls").querySelector(`[name=${name}]`).checked;
const chosen = () => indexOf.get(new URLSearchParams(location.hash.slice(1)).get("item")) ?? null;

function refresh() {
  const selected = chosen();
  const kinds = KINDS.filter(isOn);
  const navigation = isOn("navigation");
  document.getElementById("status").textContent = draw(selected, {
    item: (index) => index === selected || kinds.includes(items[index].kind),
    edge: (edge) => navigation || !data.navigation.includes(edge[2]),
  });
  find.value = "";
  showInPanel(selected === null ? [] : itemDetails(selected));
}

function choose(id) {
  const hash = id ? `#${new URLSearchParams({ item: id })}` : "";
  if (hash === location.hash) refresh();
  else location.hash = hash;
}

function showMatches() {
  const words = find.value.toLowerCase().split(/\s+/).filter(Boolean);
  if (!words.length) return refresh();
  const found = items.filter((item) => words.every((word) => `${item.title} ${item.label}`.toLowerCase().includes(word)));
  showInPanel([element("h3", {}, `${found.length.toLocaleString("en")} found`), itemList(found.map((item) => ({ item })))]);
}

network.on("click", ({ nodes }) => nodes.length && choose(items[nodes[0]].id));
find.addEventListener("input", showMatches);
document.getElementById("controls").addEventListener("change", refresh);
document.getElementById("overview").addEventListener("click", () => choose(""));
document.getElementById("panel").addEventListener("click", ({ target }) => target.dataset.id && choose(target.dataset.id));
window.addEventListener("hashchange", () => {
  refresh();
  document.querySelector("#details h2")?.focus({ preventScroll: true });
});
refresh();
