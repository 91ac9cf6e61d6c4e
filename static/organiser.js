// Dragging the ranking, the register's running commentary, and other comforts for organisers.

(() => {
  /** A drop presses the row's own button, so it takes the same path as the keyboard. */
  function makeRankingDraggable() {
    const ranking = document.getElementById("ranking");
    if (!ranking || Sortable.get(ranking)) return;
    Sortable.create(ranking, {
      handle: ".handle",
      forceFallback: true,
      onUpdate({ item, from, oldIndex = 0, newIndex = 0 }) {
        // The row goes back until the server has agreed, so that a lost move never looks saved.
        from.insertBefore(item, from.children[oldIndex + (newIndex < oldIndex ? 1 : 0)] ?? null);
        const button = Object.assign(document.createElement("button"), {
          hidden: true,
          name: "place",
          value: String(newIndex + 1),
        });
        item.querySelector("form")?.append(button);
        button.click();
      },
    });
  }

  /**
   * @param {string} id
   * @param {string} text
   */
  function say(id, text) {
    const element = document.getElementById(id);
    if (element && element.textContent !== text) element.textContent = text;
  }

  function describeRegister() {
    const ticks = /** @type {HTMLInputElement[]} */ ([...document.getElementsByName("here")]);
    const here = new Set(ticks.filter((tick) => tick.checked).map((tick) => tick.value));
    for (const offer of document.querySelectorAll("[data-both-here]")) {
      const players = offer.getAttribute("data-both-here")?.split(" ") ?? [];
      offer.toggleAttribute("hidden", !players.every((player) => here.has(player)));
    }

    const offers = document.querySelectorAll("[data-both-here]:not([hidden])").length;
    const makeUps = offers === 0 ? "" : ` ${offers} make-up game${offers === 1 ? "" : "s"} on offer below.`;
    say("tally", `${here.size} here, ${ticks.length - here.size} away.${makeUps}`);

    const field = document.getElementById("names");
    const typed = field instanceof HTMLInputElement ? field.value.trim().toLowerCase() : "";
    const names = ticks.map((tick) => tick.parentElement?.textContent?.trim() ?? "");
    const alike = names.filter((name) => typed.length >= 3 && name.toLowerCase().includes(typed));
    say("already-entered", alike.length > 0 ? `Already on the list: ${alike.join(", ")}` : "");
  }

  /** Choosing a tie-break that is already listed swaps the two. @param {HTMLSelectElement} changed */
  function swapTieBreaks(changed) {
    const lists = /** @type {HTMLSelectElement[]} */ ([...document.getElementsByName("tie-break")]);
    const twin = lists.find((list) => list !== changed && list.value && list.value === changed.value);
    if (twin) twin.value = changed.dataset.was ?? changed.querySelector("[selected]")?.getAttribute("value") ?? "";
    for (const list of lists) list.dataset.was = list.value;
  }

  /**
   * Keys that are typed ahead of the next page must not be added to a number that has been sent.
   * @param {ParentNode} within
   * @param {boolean} isLocked
   */
  function lock(within, isLocked) {
    for (const field of within.querySelectorAll("[data-locks] input")) field.toggleAttribute("readonly", isLocked);
  }

  function start() {
    makeRankingDraggable();
    describeRegister();
  }

  document.addEventListener("page-changed", start);
  document.addEventListener("input", describeRegister);
  document.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLSelectElement && target.name === "tie-break") swapTieBreaks(target);
  });
  document.addEventListener("submit", ({ target }) => target instanceof HTMLFormElement && lock(target, true));
  addEventListener("pageshow", () => lock(document, false));
  start();
  // The `autofocus` attribute would scroll what is above the field out of sight.
  const first = document.querySelector("[data-focus]");
  if (first instanceof HTMLElement) first.focus({ preventScroll: true });
})();
