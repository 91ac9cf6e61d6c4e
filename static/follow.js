// Follows children on a parent's phone. It keeps only the addresses of their pages, on the phone itself, and
// reads each name and board from there, so a name is never shown in a style that the organiser has dropped.

(() => {
  const MOST_FOLLOWED = 6;
  const strip = document.getElementById("following");
  const home = strip?.dataset.home ?? "";
  /** What each followed page said when it was last read. @type {Map<string, string[]>} */
  const news = new Map();
  let followed = recall();

  /** @returns {string[]} */
  function recall() {
    try {
      const kept = JSON.parse(localStorage.getItem(home) ?? "null") ?? [];
      // Release 0.1.0 kept one player, with their name.
      return Array.isArray(kept) ? kept : [kept.path];
    } catch {
      return [];
    }
  }

  /** @param {string[]} paths */
  function remember(paths) {
    followed = paths;
    try {
      localStorage.setItem(home, JSON.stringify(followed));
    } catch {
      // Private browsing may refuse, and the list of names is then one tap away as before.
    }
  }

  /** Another tab may have changed the list, so it is read again first. @param {string} path */
  const allBut = (path) => recall().filter((other) => other !== path);
  const isFull = () => followed.length >= MOST_FOLLOWED;

  /** Nobody is dropped to make room. @param {string} path */
  function follow(path) {
    followed = recall();
    if (!followed.includes(path) && !isFull()) remember([...followed, path]);
  }

  /** @param {string} path */
  function linkTo(path) {
    const link = Object.assign(document.createElement("a"), { href: path, className: "child" });
    link.append(document.createElement("bdi"), document.createElement("small"));
    if (path === location.pathname) link.setAttribute("aria-current", "page");
    return strip?.insertBefore(link, strip.lastElementChild) ?? link;
  }

  /** The links are kept from one update to the next, so that none loses the focus or a tap. */
  function showStrip() {
    if (!strip) return;
    strip.hidden = followed.length === 0;
    const links = new Map([...strip.querySelectorAll(".child")].map((link) => [link.getAttribute("href") ?? "", link]));
    for (const [path, link] of links) if (!followed.includes(path)) link.remove();
    for (const path of followed) {
      const [name, seat] = (links.get(path) ?? linkTo(path)).children;
      [name.textContent, seat.textContent] = news.get(path) ?? ["…", ""];
    }
  }

  function markPage() {
    document.getElementById("find-me")?.toggleAttribute("hidden", followed.length > 0);
    const button = document.getElementById("follow");
    const offer = isFull() ? `You follow ${MOST_FOLLOWED} already. Stop following one first` : "Follow on this phone";
    if (button) button.textContent = followed.includes(location.pathname) ? "Stop following" : offer;
    for (const name of document.querySelectorAll(":is(.pairings, .byes, .standings, .rows, .match, .name-grid) a")) {
      if (name instanceof HTMLAnchorElement && followed.includes(name.pathname)) name.closest(".match p, li, tr")?.classList.add("mine");
    }
  }

  /** @param {string} path */
  async function read(path) {
    const response = path === location.pathname ? null : await fetch(path);
    const page = response ? new DOMParser().parseFromString(await response.text(), "text/html") : document;
    const text = (/** @type {string} */ selector) => page.querySelector(selector)?.textContent?.trim() ?? "";
    const isOurs = page.querySelector("meta[name=generator][content=Nextboard]");
    const isGone = response?.status === 404 || (response?.redirected && !text(".answer h2"));
    if (isOurs && isGone) return remember(allBut(path));
    // A child who has moved to another section has a new page.
    const current = isOurs && response?.redirected ? new URL(response.url).pathname : path;
    if (current !== path) remember([...new Set(recall().map((other) => (other === path ? current : other)))]);
    if (text(".answer h2")) news.set(current, [text(".answer h2"), text(".seat") || text(".standing")]);
  }

  async function update() {
    markPage();
    showStrip();
    // With no connection the strip keeps what it last read.
    await Promise.allSettled(followed.map(read));
    markPage();
    showStrip();
  }

  document.addEventListener("click", ({ target }) => {
    const pressed = target instanceof Element ? target.closest(".name-grid a, #follow") : null;
    if (pressed instanceof HTMLAnchorElement) return follow(pressed.pathname);
    if (!pressed) return;
    if (followed.includes(location.pathname)) remember(allBut(location.pathname));
    else follow(location.pathname);
    update();
  });
  document.addEventListener("page-changed", update);
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    followed = recall();
    update();
  });
  document.body.classList.add("scripted");
  if (followed.length > 0) remember(followed);

  // Only on arriving from the QR code or a bookmark, as the first tab must still open. A podium comes first.
  const hasJustArrived = location.pathname === home && !document.referrer.startsWith(location.origin);
  update().then(() => {
    if (hasJustArrived && news.has(followed[0]) && !document.querySelector(".podium")) location.replace(followed[0]);
  });
})();
