// Search, All, None and the filters above a list of tick boxes, with a count.

(() => {
  /** Without case, accents, spacing and punctuation, as the server compares names. @param {string} text */
  const plain = (text) => text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f]|[^\p{L}\p{M}\p{N}]/gu, "");

  /** @param {Element} chooser */
  function boxesOf(chooser) {
    const boxes = [...(chooser.closest("form")?.querySelectorAll("input") ?? [])];
    return boxes.filter((box) => box.type === "checkbox" && box.name === chooser.getAttribute("data-chooser"));
  }

  /** The row that goes when a box is filtered out. @param {HTMLInputElement} box */
  const rowOf = (box) => box.closest("li, tr, fieldset > label, .columns > label") ?? box;

  /** Shows those who pass the search and the filters, and counts the ticks. @param {Element} chooser */
  function narrow(chooser) {
    const words = (chooser.querySelector("input")?.value ?? "").split(/\s+/).map(plain).filter(Boolean);
    const lists = [...chooser.querySelectorAll("select")].filter((list) => list.value);
    const chosen = lists.map((list) => new Set(list.selectedOptions[0].dataset.people?.split(" ")));
    const boxes = boxesOf(chooser);
    let [ticked, tickedUnseen] = [0, 0];
    for (const box of boxes) {
      const label = box.closest("label");
      const name = words.length > 0 ? plain((label?.querySelector("bdi") ?? label)?.textContent ?? "") : "";
      const passes = words.every((word) => name.includes(word)) && chosen.every((people) => people.has(box.value));
      rowOf(box).toggleAttribute("hidden", !passes);
      ticked += Number(box.checked);
      tickedUnseen += Number(box.checked && !passes);
    }
    chooser.removeAttribute("hidden");
    chooser.querySelector("[data-tick=only]")?.toggleAttribute("hidden", words.length + chosen.length === 0);
    const count = `${ticked} of ${boxes.length} ticked${tickedUnseen > 0 ? `, ${tickedUnseen} of them not shown` : ""}`;
    const status = chooser.querySelector("[role=status]");
    if (status && status.textContent !== count) status.textContent = count;
  }

  let isTicking = false;

  function narrowAll() {
    if (!isTicking) document.querySelectorAll("[data-chooser]").forEach(narrow);
  }

  /**
   * All and None reach only those who are shown. "Only these" also unticks the rest.
   * @param {Element} chooser
   * @param {string | null} which
   */
  function tick(chooser, which) {
    isTicking = true;
    for (const box of boxesOf(chooser).filter((box) => !box.disabled)) {
      const isShown = !rowOf(box).hasAttribute("hidden");
      const wanted = isShown ? which !== "none" : box.checked && which !== "only";
      if (box.checked === wanted) continue;
      box.checked = wanted;
      // A live update keeps a tick only if it has heard of it.
      box.dispatchEvent(new Event("change", { bubbles: true }));
    }
    isTicking = false;
    chooser.dispatchEvent(new Event("input", { bubbles: true }));
  }

  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("[data-tick]");
    const chooser = button && button.closest("[data-chooser]");
    if (button && chooser) tick(chooser, button.getAttribute("data-tick"));
  });
  // Enter in the search box must not send the form around it.
  document.addEventListener("keydown", (event) => {
    const isSearch = event.target instanceof Element && event.target.matches("[data-chooser] > input");
    if (isSearch && event.key === "Enter") event.preventDefault();
  });
  for (const event of ["input", "change", "page-changed"]) document.addEventListener(event, narrowAll);
  addEventListener("pageshow", narrowAll);
  narrowAll();
})();
