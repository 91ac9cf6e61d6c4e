// Small comforts for menus, folded figures and printing.

(() => {
  /** @param {(menu: HTMLDetailsElement) => boolean} shouldClose */
  function closeMenus(shouldClose) {
    for (const menu of document.querySelectorAll("details.menu[open]")) {
      if (!(menu instanceof HTMLDetailsElement) || !shouldClose(menu)) continue;
      if (menu.contains(document.activeElement)) menu.querySelector("summary")?.focus();
      menu.open = false;
    }
  }

  function openLinkedFigure() {
    const figure = document.getElementById(location.hash.slice(1));
    if (figure instanceof HTMLDetailsElement) figure.open = true;
  }

  document.addEventListener("click", ({ target }) =>
    closeMenus((menu) => !(target instanceof Node && menu.contains(target))),
  );
  document.addEventListener("keydown", ({ key }) => closeMenus(() => key === "Escape"));
  document.addEventListener("submit", () => closeMenus(() => true));
  addEventListener("hashchange", openLinkedFigure);
  openLinkedFigure();

  const printButton = document.querySelector("button[data-print]");
  printButton?.removeAttribute("hidden");
  printButton?.addEventListener("click", () => print());
  if (document.body.hasAttribute("data-print-on-load")) addEventListener("load", () => print());
})();
