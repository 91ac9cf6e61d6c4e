// Keeps a page current, and sends buttons without a reload. Every page works without this.

/* global Connection, Edits, Places, Taps, Touches */
(() => {
  const POLL_MS = 1200;

  /** The buttons whose press has not been answered yet. @type {Set<HTMLButtonElement>} */
  const waiting = new Set();
  let presses = Promise.resolve();
  /** Rises with each press and each update, as either makes an answer that is on its way out of date. */
  let generation = 0;

  /**
   * @param {string} attribute
   * @param {Element} element
   */
  function mayUpdate(attribute, element) {
    if (attribute === "aria-busy") return !waiting.has(/** @type {HTMLButtonElement} */ (element));
    return attribute !== "data-shown" && !Edits.owns(attribute, element);
  }

  /** @param {Document} page */
  function morph(page) {
    const callbacks = { beforeAttributeUpdated: mayUpdate };
    for (const id of ["main", "last-change"]) {
      const [shown, fresh] = [document.getElementById(id), page.getElementById(id)];
      if (shown) Idiomorph.morph(shown, fresh?.innerHTML ?? "", { morphStyle: "innerHTML", restoreFocus: false, callbacks });
    }
  }

  /**
   * @param {Document} page
   * @param {"poll" | "result" | "button"} cause
   */
  function show(page, cause) {
    generation += 1;
    Places.keepAcross(cause, () => {
      Edits.keepAcross(page, () => morph(page));
      document.title = page.title;
      document.body.dataset.revision = page.body.dataset.revision ?? "";
      document.body.dataset.source = page.body.dataset.source ?? "";
      document.dispatchEvent(new Event("page-changed"));
    });
  }

  const isBusy = () => waiting.size > 0 || Touches.isInUse() || document.querySelector("dialog[open], .sortable-chosen");

  async function refresh() {
    const { revision, source } = document.body.dataset;
    if (!revision || !source || document.hidden || waiting.size > 0) return;
    const asked = generation;
    const answer = await Connection.poll(source, revision);
    // An answer that is dropped here comes again with the next poll.
    if (answer?.page && generation === asked && !isBusy()) {
      if (answer.response.redirected) location.assign(answer.response.url);
      else show(answer.page, "poll");
    }
    Connection.report();
  }

  function poll() {
    refresh().finally(() => setTimeout(poll, POLL_MS));
  }

  /**
   * @param {HTMLFormElement} form
   * @param {HTMLButtonElement} button
   */
  function press(form, button) {
    const meant = Connection.describe(button);
    const isOnBoard = button.closest(".board") !== null;
    const read = () => {
      const fields = [...new FormData(form)].map(([key, text]) => [key, String(text)]);
      return new URLSearchParams(meant.name ? [...fields, [meant.name, meant.value]] : fields);
    };
    // A change of mind is sent with what the earlier press made of the form, not as a conflict.
    const asSeen = [...waiting].some((other) => other.form === form) ? null : read();

    async function send() {
      const answer = await Connection.post(meant, asSeen ?? read());
      if (!answer?.page) return;
      const { ok, url } = answer.response;
      if (ok && new URL(url).pathname !== location.pathname) return location.assign(url);
      await Touches.lifted();
      Edits.forget(form);
      show(answer.page, isOnBoard && ok ? "result" : "button");
      if (ok) return;
      document.getElementById("main")?.focus();
      scrollTo(0, 0);
    }

    waiting.add(button);
    generation += 1;
    button.setAttribute("aria-busy", "true");
    presses = presses.then(send, send).finally(() => {
      waiting.delete(button);
      button.removeAttribute("aria-busy");
      Connection.report();
    });
  }

  document.addEventListener("submit", (event) => {
    const { target: form, submitter: button } = event;
    if (!(form instanceof HTMLFormElement && button instanceof HTMLButtonElement)) return;
    if (!form.hasAttribute("data-in-place")) return;
    event.preventDefault();
    if (!waiting.has(button) && !button.hasAttribute("aria-disabled")) Taps.check(button, () => press(form, button));
  });
  document.addEventListener("visibilitychange", refresh);
  setTimeout(poll, POLL_MS);
})();
