// The script on every page.
import { DemoHost } from "./demo.js";
import { offerOffline } from "./offline.js";
import "./exercises/index.js";
import "./reading.js";

for (const root of document.querySelectorAll("[data-demo]")) new DemoHost(root);
for (const box of document.querySelectorAll("[data-offline]")) offerOffline(box);
