// Keeps a page current, and sends buttons without a reload. Every page works without this.

(() => {
  const POLL_MS = 1200;
  const PATIENCE_MS = 10000;
  const DOUBLE_TAP_MS = 600;
  const OUT_OF_DATE = "No connection. This page may be out of date, and will catch up by itself.";
  const NOT_SAVED = "Your last tap did not get through. Check the connection, then tap again.";

  /** Fields that hold something typed, which a refresh must leave alone. @type {WeakSet<Element>} */
  const edited = new WeakSet();
  /** The buttons whose press has not been answered yet. @type {Set<HTMLButtonElement>} */
  const waiting = new Set();
  let presses = Promise.resolve();
  let pressCount = 0;
  let isOffline = false;
  let hasLostPress = false;

  function showConnection() {
    const banner = document.getElementById("connection");
    const message = hasLostPress ? NOT_SAVED : isOffline ? OUT_OF_DATE : "";
    if (banner && banner.textContent !== message) banner.textContent = message;
  }

  /**
   * @param {string} attribute
   * @param {Element} element
   */
  function mayUpdate(attribute, element) {
    if (attribute === "open" || attribute === "data-shown") return false;
    if (attribute === "aria-busy") return !waiting.has(/** @type {HTMLButtonElement} */ (element));
    const isState = ["value", "checked", "selected"].includes(attribute);
    return !(isState && edited.has(element.closest("select") ?? element));
  }

  /** Morphing keeps the scroll position, the focus and what is being typed. @param {string} html */
  function show(html) {
    const page = new DOMParser().parseFromString(html, "text/html");
    for (const id of ["main", "last-change"]) {
      const [shown, fresh] = [document.getElementById(id), page.getElementById(id)];
      const callbacks = { beforeAttributeUpdated: mayUpdate };
      if (shown) Idiomorph.morph(shown, fresh?.innerHTML ?? "", { morphStyle: "innerHTML", callbacks });
    }
    document.title = page.title;
    document.body.dataset.revision = page.body.dataset.revision ?? "";
    document.body.dataset.source = page.body.dataset.source ?? "";
    document.dispatchEvent(new Event("page-changed"));
  }

  /**
   * @param {string} url
   * @param {RequestInit} options
   */
  async function request(url, options) {
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), PATIENCE_MS);
    try {
      const response = await fetch(url, { ...options, cache: "no-store", signal: timeout.signal });
      // These come from a proxy whose server is down.
      if (response.status >= 502) throw new Error(response.statusText);
      return { response, html: await response.text() };
    } finally {
      clearTimeout(timer);
    }
  }

  async function refresh() {
    const { revision, source } = document.body.dataset;
    const isBusy = () => waiting.size > 0 || document.querySelector(".sortable-chosen") !== null;
    if (!revision || !source || document.hidden || isBusy()) return;
    const countBefore = pressCount;
    try {
      const { response, html } = await request(source, { headers: { "If-None-Match": revision } });
      isOffline = response.status === 500;
      if (pressCount !== countBefore || isBusy() || isOffline || response.status === 304) return;
      if (response.redirected) location.assign(response.url);
      else show(html);
    } catch {
      isOffline = true;
    } finally {
      showConnection();
    }
  }

  async function poll() {
    await refresh();
    setTimeout(poll, POLL_MS);
  }

  /**
   * @param {HTMLFormElement} form
   * @param {string} action
   * @param {URLSearchParams} body
   */
  async function send(form, action, body) {
    const { response, html } = await request(action, { method: "POST", body });
    hasLostPress = isOffline = false;
    if (response.ok && new URL(response.url).pathname !== location.pathname) {
      location.assign(response.url);
      return;
    }
    for (const field of form.elements) edited.delete(field);
    show(html);
    if (!response.ok) {
      document.getElementById("main")?.focus();
      scrollTo(0, 0);
    }
  }

  /**
   * @param {HTMLFormElement} form
   * @param {HTMLButtonElement} button
   */
  function press(form, button) {
    const { name, value } = button;
    const action = button.hasAttribute("formaction") ? button.formAction : form.action;
    const read = () => {
      const fields = [...new FormData(form)].map(([key, text]) => [key, String(text)]);
      return new URLSearchParams(name ? [...fields, [name, value]] : fields);
    };
    // A change of mind is sent with what the earlier press made of the form, not as a conflict.
    const asSeen = [...waiting].some((other) => other.form === form) ? null : read();
    waiting.add(button);
    pressCount += 1;
    button.setAttribute("aria-busy", "true");
    presses = presses
      .then(() => send(form, action, asSeen ?? read()))
      .catch(() => void (hasLostPress = true))
      .finally(() => {
        waiting.delete(button);
        button.removeAttribute("aria-busy");
        showConnection();
      });
  }

  // A result can bring a new game under the same thumb at once, so a second tap there is dropped.
  let lastTap = { x: 0, y: 0, time: -Infinity };
  document.addEventListener("click", (event) => {
    const { clientX: x, clientY: y, timeStamp: time, target } = event;
    const button = target instanceof Element && target.closest("form[data-in-place] button");
    if (event.detail === 0) return;
    const isRepeat = time - lastTap.time < DOUBLE_TAP_MS && Math.hypot(x - lastTap.x, y - lastTap.y) < 24;
    if (isRepeat && button && !button.closest(".stepper")) event.preventDefault();
    else lastTap = { x, y, time };
  });
  document.addEventListener("submit", (event) => {
    const { target: form, submitter: button } = event;
    if (!(form instanceof HTMLFormElement && button instanceof HTMLButtonElement)) return;
    if (!form.hasAttribute("data-in-place")) return;
    event.preventDefault();
    if (!waiting.has(button) && !button.hasAttribute("aria-disabled")) press(form, button);
  });
  document.addEventListener("input", ({ target }) => {
    if (!(target instanceof Element)) return;
    const name = target.getAttribute("name") ?? "";
    const isRadio = target.matches("[type=radio]");
    for (const field of isRadio ? document.getElementsByName(name) : [target]) edited.add(field);
  });
  document.addEventListener("visibilitychange", refresh);
  setTimeout(poll, POLL_MS);
})();
