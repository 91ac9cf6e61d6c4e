// Answers the planner's question as it is typed, and keeps it in the address.

(() => {
  const PAUSE_MS = 200;
  const form = document.getElementById("question");
  if (!(form instanceof HTMLFormElement)) return;
  let timer = 0;
  let latest = "";

  /** @param {ParentNode} page */
  function adapt(page) {
    page.querySelector("[data-print-timetable]")?.removeAttribute("hidden");
    page.querySelector("#question [autofocus]")?.removeAttribute("autofocus");
  }

  /** What has been typed, chosen or unfolded is newer than the answer. @param {string} attribute */
  const beforeAttributeUpdated = (attribute) => !["open", "value", "checked", "selected"].includes(attribute);

  /** @param {HTMLFormElement} question */
  async function update(question) {
    const fields = [...new FormData(question)].map(([name, value]) => [name, String(value)]);
    const address = `${location.pathname}?${new URLSearchParams(fields)}`;
    latest = address;
    const html = await (await fetch(address)).text();
    const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("main");
    const shown = document.getElementById("main");
    if (address !== latest || !fresh || !shown) return;
    adapt(fresh);
    Idiomorph.morph(shown, fresh.innerHTML, { morphStyle: "innerHTML", callbacks: { beforeAttributeUpdated } });
    history.replaceState(null, "", address);
  }

  form.addEventListener("input", () => {
    clearTimeout(timer);
    // Without a connection the old answer stays, and the button still asks afresh.
    timer = setTimeout(() => update(form).catch(() => {}), PAUSE_MS);
  });
  document.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.matches("[data-print-timetable]")) print();
  });
  adapt(document);
})();
