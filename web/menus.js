// Mends the theme's menus and its "Back to top" button, for small screens.

// On a phone each sidebar is a menu that covers the page, and is open while its box is checked.
for (const side of ["primary", "secondary"]) {
  document.querySelector(`.bd-sidebar-${side}`)?.addEventListener("click", ({ target }) => {
    if (target.closest("a")) document.getElementById(`pst-${side}-sidebar-checkbox`).checked = false;
  });
}

// The theme floats this button over the text. In the bar at the top, it covers nothing.
const backToTop = document.getElementById("pst-back-to-top");
if (backToTop) document.querySelector(".header-article-items__start").append(backToTop);
