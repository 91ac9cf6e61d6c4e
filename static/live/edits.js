// Carries what has been typed, ticked, chosen, unfolded or focused across an update.
//
// Morphing reuses an element that has no id for whatever now comes in its place, such as another
// child's checkbox. So each of these is matched by what it means, and lent an id for the update.

/* exported Edits */
const Edits = (() => {
  /** Fields and folds whose state is the reader's, not the server's. @type {Set<Element>} */
  const edited = new Set();

  /** What tells a control from the others near it. @param {Element} element */
  function meaningOf(element) {
    const summary = element.matches("details, summary") && element.closest("details")?.querySelector("summary");
    return JSON.stringify([
      element.closest("form")?.getAttribute("action"),
      ...["name", "type", "href", "formaction"].map((attribute) => element.getAttribute(attribute)),
      element.matches("button, [type=checkbox], [type=radio]") && element.getAttribute("value"),
      summary && (summary.getAttribute("aria-label") ?? summary.textContent),
    ]);
  }

  /**
   * The element of the new page that means the same, if there is one.
   * @param {Element} element
   * @param {Document} page
   */
  function twinOf(element, page) {
    const scope = element.closest("[id]");
    const freshScope = page.getElementById(scope?.id ?? "");
    if (!scope || !freshScope || scope === element) return freshScope;
    const meaning = meaningOf(element);
    const alike = (/** @type {Element} */ within) =>
      [...within.querySelectorAll(element.localName)].filter((other) => meaningOf(other) === meaning);
    return alike(freshScope)[alike(scope).indexOf(element)];
  }

  /** A function that puts a field back as it is now. @param {Element} field */
  function save(field) {
    if (field instanceof HTMLSelectElement) {
      const chosen = field.value;
      return () => {
        // If the choice has gone, the list goes back to its start, never to whoever took that place.
        const options = [...field.options];
        const fallback = options.find((option) => option.defaultSelected) ?? options[0];
        field.value = options.some((option) => option.value === chosen) ? chosen : (fallback?.value ?? "");
      };
    }
    const isTicked = field instanceof HTMLInputElement && field.checked;
    return () => isTicked && Object.assign(field, { checked: true });
  }

  /**
   * Runs `update`, which morphs `page` in.
   * @param {Document} page
   * @param {() => void} update
   */
  function keepAcross(page, update) {
    for (const fold of document.querySelectorAll("details[open]")) edited.add(fold);
    const focused = document.activeElement;
    const kept = [...new Set(focused ? [...edited, focused] : edited)];
    const lent = kept.filter((element) => !element.id && element !== document.body);
    lent.map((element) => twinOf(element, page)).forEach((twin, index) => {
      // The reader's own press may change a button, as Pause becomes Resume, and the focus stays on it.
      if (!twin && lent[index].hasAttribute("aria-busy")) return;
      lent[index].id = `kept-${index}`;
      if (twin && !twin.id) twin.id = lent[index].id;
    });
    const restorers = [...edited].map(save);

    update();

    for (const restore of restorers) restore();
    for (const element of lent) element.removeAttribute("id");
    for (const element of edited) if (!element.isConnected) edited.delete(element);
    if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus({ preventScroll: true });
  }

  /**
   * Whether an update must leave this attribute alone.
   * @param {string} attribute
   * @param {Element} element
   */
  function owns(attribute, element) {
    return edited.has(element) && ["value", "checked", "open"].includes(attribute);
  }

  /** Once a form is sent, its fields are the server's again. @param {HTMLFormElement} form */
  function forget(form) {
    for (const field of form.elements) edited.delete(field);
  }

  /** @param {Event} event */
  function noteEdit({ target }) {
    if (!(target instanceof Element)) return;
    const isRadio = target instanceof HTMLInputElement && target.type === "radio";
    for (const field of isRadio ? document.getElementsByName(target.name) : [target]) edited.add(field);
  }

  document.addEventListener("input", noteEdit);
  document.addEventListener("change", noteEdit);
  document.addEventListener("click", ({ target }) => {
    const fold = target instanceof Element && target.closest("summary")?.parentElement;
    if (fold) edited.add(fold);
  });

  return { keepAcross, owns, forget };
})();
