// Starts the page's drills, notes its quick checks, and fills in the progress page.
import { Drill } from "./drill.js";
import { showOverview } from "./overview.js";
import { records } from "./records.js";

for (const root of document.querySelectorAll("[data-drill]")) new Drill(root);
for (const root of document.querySelectorAll("[data-overview]")) showOverview(root);

// A click, since printing opens every fold too.
for (const option of document.querySelectorAll(".nn-check .nn-right > summary")) {
  option.addEventListener("click", () => records.update(`check/${option.closest(".nn-check").id}`, { right: 1 }));
}
