// Narrows the public list of names to those that begin as typed, whatever their case and accents.

(() => {
  const collator = new Intl.Collator("en", { sensitivity: "base" });
  const wordsOf = (/** @type {string} */ text) => text.split(/[\s.-]+/).filter(Boolean);
  /** @type {(word: string, start: string) => boolean} */
  const begins = (word, start) => collator.compare(word.slice(0, start.length), start) === 0;

  /**
   * A family name that is typed in full still finds its short form, as "Amara Okafor" does "Amara O.".
   * @param {string} name
   * @param {string[]} typed
   */
  function matches(name, typed) {
    const words = wordsOf(name);
    const isShortFor = (/** @type {string} */ part) => name.endsWith(".") && begins(part, words[words.length - 1]);
    return typed.every((part) => words.some((word) => begins(word, part)) || isShortFor(part));
  }

  function narrow() {
    const search = document.getElementById("name-search");
    if (!(search instanceof HTMLInputElement)) return;
    const [typed, items] = [wordsOf(search.value), [...document.querySelectorAll(".name-grid li")]];
    for (const item of items) item.toggleAttribute("hidden", !matches(item.querySelector("bdi")?.textContent ?? "", typed));
    document.getElementById("no-match")?.toggleAttribute("hidden", items.some((item) => !item.hasAttribute("hidden")));
  }

  document.addEventListener("input", narrow);
  document.addEventListener("page-changed", narrow);
  addEventListener("pageshow", narrow);
})();
