// Search, All, None and the filters above a list of tick boxes, with a count. Also what follows
// those ticks: a preview's headline, and links that carry them to the next page.

(() => {
  /** Without case, accents, spacing and punctuation, as the server compares names. @param {string} text */
  const plain = (text) => text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f]|[^\p{L}\p{M}\p{N}]/gu, "");

  /** The tick boxes that an element's attribute names. @param {Element} element */
  function boxesOf(element, attribute = "data-chooser") {
    const boxes = [...(element.closest("form")?.querySelectorAll("input") ?? [])];
    return boxes.filter((box) => box.type === "checkbox" && box.name === element.getAttribute(attribute));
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

  /**
   * Only the server knows what other ticks would come to, so until it is asked they are only counted.
   * @param {Element} headline
   */
  function recount(headline) {
    const boxes = boxesOf(headline, "data-counts");
    const isAsServed = boxes.every((box) => box.checked === box.defaultChecked);
    const ticked = boxes.filter((box) => box.checked).length;
    const leftOut = ticked < boxes.length ? ` and ${boxes.length - ticked} left out` : "";
    const text = isAsServed ? headline.getAttribute("data-served") : `${ticked} ${ticked === 1 ? "row" : "rows"} ticked${leftOut}`;
    if (headline.textContent !== text) headline.textContent = text;
    headline.closest("form")?.querySelector("[data-as-served]")?.toggleAttribute("hidden", !isAsServed);
  }

  let isTicking = false;

  function narrowAll() {
    if (isTicking) return;
    document.querySelectorAll("[data-chooser]").forEach(narrow);
    document.querySelectorAll("[data-counts]").forEach(recount);
  }

  const CARRIED = "carried-choices";

  /** A form's boxes and visible fields, each with a key that outlasts a new order. @param {Element | null} form */
  function controlsOf(form) {
    const controls = [...(form?.querySelectorAll("input") ?? []), ...(form?.querySelectorAll("select") ?? [])];
    return controls
      .filter((control) => control.type !== "hidden")
      .map((control) => ({ control, key: control.id || `${control.name}=${control.value}` }));
  }

  /** Keeps the ticks, the filter and what is typed for the page that a link leads to. @param {HTMLAnchorElement} link */
  function carry(link) {
    const values = controlsOf(link.closest("form")).map(({ control, key }) => [
      key,
      control instanceof HTMLInputElement && control.type === "checkbox" ? control.checked : control.value,
    ]);
    try {
      sessionStorage.setItem(CARRIED, JSON.stringify({ to: link.href, values }));
    } catch {
      // With storage switched off, the link works as it does without a script.
    }
  }

  function takeCarried() {
    try {
      const carried = JSON.parse(sessionStorage.getItem(CARRIED) ?? "null");
      sessionStorage.removeItem(CARRIED);
      return new Map(carried?.to === location.href ? carried.values : []);
    } catch {
      return new Map();
    }
  }

  function restoreCarried() {
    const values = takeCarried();
    for (const { control, key } of controlsOf(document.querySelector("form a[data-carries]")?.closest("form") ?? null)) {
      const value = values.get(key);
      if (typeof value === "string") control.value = value;
      else if (value !== undefined && control instanceof HTMLInputElement) control.checked = value;
    }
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
    const link = target instanceof Element && target.closest("a[data-carries]");
    if (link instanceof HTMLAnchorElement) carry(link);
  });
  // Enter in the search box must not send the form around it.
  document.addEventListener("keydown", (event) => {
    const isSearch = event.target instanceof Element && event.target.matches("[data-chooser] > input");
    if (isSearch && event.key === "Enter") event.preventDefault();
  });
  for (const event of ["input", "change", "page-changed"]) document.addEventListener(event, narrowAll);
  addEventListener("pageshow", narrowAll);
  restoreCarried();
  narrowAll();
})();
