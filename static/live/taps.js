// Catches taps that were probably not meant: a double tap, and one on a game that has only just appeared.

/* global Places, Touches */
/* exported Taps */
const Taps = (() => {
  const DOUBLE_TAP_MS = 600;
  const SAME_SPOT_PX = 24;

  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
   */
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

  /**
   * @param {string} doubt
   * @param {Element} board
   * @param {HTMLButtonElement} button
   * @param {() => void} goAhead
   */
  function ask(doubt, board, button, goAhead) {
    const names = [...board.querySelectorAll(".name")].map((name) => name.textContent).join(" v ");
    const winner = button.querySelector(".name")?.textContent;
    const result = winner ? `${winner} won` : (button.innerText || button.textContent || "").split("\n")[0];
    // It opens in the other half of the screen, where one more tap cannot answer it.
    const dialog = make("dialog", { className: Touches.lastY() < innerHeight / 2 ? "tap-check low" : "tap-check" });
    const cancel = make("button", { className: "primary", textContent: "Cancel", onclick: () => dialog.close() });
    const confirm = make("button", { onclick: () => dialog.close("confirmed") });
    confirm.append(make("bdi", { textContent: `Yes: ${result}` }));
    const actions = make("div", { className: "actions" });
    actions.append(cancel, confirm);
    const question = `${button.form?.getAttribute("aria-label") ?? "It"} is now ${names}. Is this result theirs?`;
    dialog.append(make("h2", { id: "tap-check-title", textContent: doubt }), make("p", { textContent: question }), actions);
    dialog.setAttribute("aria-labelledby", "tap-check-title");
    dialog.addEventListener("close", () => {
      dialog.remove();
      if (dialog.returnValue === "confirmed") goAhead();
    });
    document.body.append(dialog);
    dialog.showModal();
  }

  /**
   * Goes ahead at once, or in a doubtful case when the reader has said to.
   * @param {HTMLButtonElement} button
   * @param {() => void} goAhead
   */
  function check(button, goAhead) {
    const board = button.closest(".board[id]");
    const doubt = board && Places.doubtAbout(board);
    if (doubt) ask(doubt, board, button, goAhead);
    else goAhead();
  }

  let lastTap = { x: 0, y: 0, time: -Infinity };
  document.addEventListener("click", (event) => {
    const { clientX: x, clientY: y, timeStamp: time, target } = event;
    const button = target instanceof Element && target.closest("form[data-in-place] button");
    if (event.detail === 0) return;
    const isRepeat = time - lastTap.time < DOUBLE_TAP_MS && Math.hypot(x - lastTap.x, y - lastTap.y) < SAME_SPOT_PX;
    if (isRepeat && button && !button.closest(".stepper")) event.preventDefault();
    else lastTap = { x, y, time };
  });

  return { check };
})();
