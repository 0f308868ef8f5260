"use strict";

// Search, filters, links to rules and copy buttons. The page reads well without any of them.
const toolbar = document.querySelector(".toolbar");
const items = [...document.querySelectorAll("[data-tags]")].map((element) => {
  const searchable = element.cloneNode(true);
  searchable.querySelectorAll("h4, dt").forEach((part) => part.remove());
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

async function copyBugReport(button) {
  const report = button.parentElement.nextElementSibling;
  try {
    await navigator.clipboard.writeText(report.textContent);
    button.textContent = "Copied";
  } catch {
    // A page served over plain HTTP has no clipboard, and a browser may refuse it.
    report.hidden = false;
    getSelection().selectAllChildren(report);
    button.textContent = "Selected below: copy it";
  }
}

toolbar.hidden = false;
toolbar.addEventListener("input", applyFilters);
toolbar.addEventListener("submit", (event) => event.preventDefault());
for (const link of document.querySelectorAll("a[href^='#']")) {
  link.addEventListener("click", () => reveal(link.hash));
}
for (const button of document.querySelectorAll(".actions button")) {
  button.hidden = false;
  button.addEventListener("click", () => copyBugReport(button));
}
addEventListener("hashchange", () => reveal(location.hash));
applyFilters();
reveal(location.hash);
