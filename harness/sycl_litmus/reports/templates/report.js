"use strict";

// Search, filters, links to rules and copy buttons. The page reads well without any of them.
const toolbar = document.querySelector(".toolbar");
const items = [...document.querySelectorAll("[data-tags]")].map((element) => {
  const searchable = element.cloneNode(true);
  // Every reproducer holds much the same support code, which would match most words.
  searchable.querySelectorAll(".reproducer, h4, dt").forEach((part) => part.remove());
  const tags = ["", ...element.dataset.tags.split(" ")];
  return { element, tags, text: searchable.textContent.toLowerCase() };
});

function applyFilters() {
  const words = toolbar.elements.query.value.toLowerCase().split(/\s+/);
  const found = items.filter((item) => words.every((word) => item.text.includes(word)));
  for (const item of items) {
    item.element.hidden = !found.includes(item) || !item.tags.includes(toolbar.elements.tag.value);
  }
  for (const group of document.querySelectorAll("[data-group]")) {
    group.hidden = !group.querySelector("[data-tags]:not([hidden])");
  }
  for (const filter of toolbar.elements.tag) {
    const hasTag = (item) => item.tags.includes(filter.value);
    filter.parentElement.hidden = !items.some(hasTag);
    filter.nextElementSibling.textContent = found.filter(hasTag).length;
  }
  document.getElementById("no-match").hidden = items.some((item) => !item.element.hidden);
}

function reveal(hash) {
  const target = document.getElementById(decodeURIComponent(hash.slice(1)));
  if (!target) return;
  if (target.closest("[hidden]")) {
    toolbar.reset();
    applyFilters();
  }
  if (target.matches("details")) target.open = true;
  target.scrollIntoView();
}

async function copyProgram(button) {
  const program = button.nextElementSibling;
  getSelection().selectAllChildren(program);
  // A page served over plain HTTP has no clipboard; the selection is then there to copy.
  await navigator.clipboard?.writeText(program.textContent);
  button.textContent = navigator.clipboard ? "Copied" : "Selected";
}

toolbar.hidden = false;
toolbar.addEventListener("input", applyFilters);
toolbar.addEventListener("submit", (event) => event.preventDefault());
for (const link of document.querySelectorAll("a[href^='#']")) {
  link.addEventListener("click", () => reveal(link.hash));
}
for (const button of document.querySelectorAll(".reproducer button")) {
  button.hidden = false;
  button.addEventListener("click", () => copyProgram(button));
}
addEventListener("hashchange", () => reveal(location.hash));
applyFilters();
reveal(location.hash);
