// The script on every page.
import { DemoHost } from "./demo.js";
import { download } from "./download-links.js";
import { offerOffline } from "./offline.js";
import { ProgramHost } from "./program.js";
import { offerSearch } from "./search/index.js";
import "./cells/index.js";
import "./practice/index.js";
import "./exercises/index.js";
import "./folds.js";
import "./menus.js";
import "./reading.js";
import "./zoom.js";

for (const root of document.querySelectorAll("[data-demo]")) new DemoHost(root);
for (const root of document.querySelectorAll("[data-program]")) new ProgramHost(root);
for (const box of document.querySelectorAll("[data-offline]")) offerOffline(box);
for (const root of document.querySelectorAll("[data-search]")) offerSearch(root);
document.addEventListener("click", download);

// Keep this last: without it, startup.js tells the reader that the page is not working.
document.dispatchEvent(new Event("nncourse-started"));
