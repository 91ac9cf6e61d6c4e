// Remembers whose phone this is, on the phone itself, and leads with that player's page.

(() => {
  const home = document.getElementById("public-tabs")?.dataset.home ?? "";

  /** @returns {{ path: string, name: string } | null} */
  function recall() {
    try {
      return JSON.parse(localStorage.getItem(home) ?? "null");
    } catch {
      return null;
    }
  }

  /** @param {{ path: string, name: string } | null} player */
  function remember(player) {
    try {
      localStorage.setItem(home, JSON.stringify(player));
    } catch {
      // Private browsing may refuse, and the list of names is then one tap away as before.
    }
  }

  function showTab() {
    const [tab, player] = [document.getElementById("my-page"), recall()];
    if (!tab || !player) return;
    Object.assign(tab, { href: player.path, textContent: player.name, hidden: false });
    document.getElementById("find-me")?.setAttribute("hidden", "");
    for (const name of document.querySelectorAll(":is(.pairings, .byes, .standings, .rows) a")) {
      if (name.getAttribute("href") === player.path) name.closest("li, tr")?.classList.add("mine");
    }
    if (location.pathname !== player.path) return;
    document.querySelector("#public-tabs [aria-current]")?.removeAttribute("aria-current");
    tab.setAttribute("aria-current", "page");
  }

  document.addEventListener("click", ({ target }) => {
    const choice = target instanceof Element && target.closest(".name-grid a");
    if (choice instanceof HTMLAnchorElement) remember({ path: choice.pathname, name: choice.text });
  });
  document.addEventListener("page-changed", showTab);
  showTab();

  // Only on arriving from the QR code or a bookmark: the Pairings tab must still open.
  const player = recall();
  if (player && location.pathname === home && !document.referrer.startsWith(location.origin)) {
    fetch(player.path, { method: "HEAD" }).then(({ ok }) => (ok ? location.replace(player.path) : remember(null)));
  }
})();
