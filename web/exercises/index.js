// Starts the page's coding exercises, if it has any.
import { ExerciseHost } from "./exercise.js";
import { showProgress } from "./progress.js";

const panel = document.querySelector("[data-progress]");
if (panel) {
  const hosts = [...document.querySelectorAll("[data-exercise]")].map((root) => new ExerciseHost(root));
  showProgress(panel, hosts.map(({ name }) => name));

  // A screen early, so that the editors are in place before anyone scrolls or tabs to them.
  const approach = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    approach.disconnect();
    for (const host of hosts) host.openEditor();
  }, { rootMargin: "100% 0px" });
  approach.observe(panel.parentElement);
}
