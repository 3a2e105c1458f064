// Starts the page's coding exercises, if it has any.
import { ExerciseHost } from "./exercise.js";
import { offerHandIn } from "./hand-in.js";
import { showProgress } from "./progress.js";

const panel = document.querySelector("[data-progress]");
if (panel) {
  const hosts = [...document.querySelectorAll("[data-exercise]")].map((root) => new ExerciseHost(root));
  const names = hosts.map(({ name }) => name);
  const handIn = document.querySelector("[data-hand-in]");
  showProgress(panel, names, Boolean(handIn));
  if (handIn) offerHandIn(handIn, names);

  // A screen early, so that the editors are in place before anyone scrolls or tabs to them.
  const approach = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    approach.disconnect();
    for (const host of hosts) host.openEditor();
  }, { rootMargin: "100% 0px" });
  approach.observe(panel.parentElement);
}
