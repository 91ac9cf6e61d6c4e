// Knows when a finger or a mouse is on the page, so that updates can wait for it.

/* exported Touches */
const Touches = (() => {
  const SETTLE_MS = 700;
  /** Browsers do not always say that a press has ended, or that a list of options has closed. */
  const LONGEST_HOLD_MS = 15000;

  let downAt = -Infinity;
  let upAt = -Infinity;
  let listOpenedAt = -Infinity;
  let lastY = innerHeight / 2;

  const isDown = () => Date.now() - downAt < LONGEST_HOLD_MS;

  /** During a touch, just after one, and while a list of options is open. */
  const isInUse = () => isDown() || Date.now() - upAt < SETTLE_MS || Date.now() - listOpenedAt < LONGEST_HOLD_MS;

  /** Resolves once nothing is pressed, and any click has been delivered. */
  async function lifted() {
    const pause = () => new Promise((resolve) => setTimeout(resolve, 100));
    if (!isDown()) return;
    while (isDown()) await pause();
    await pause();
  }

  function lift() {
    [downAt, upAt] = [-Infinity, Date.now()];
  }

  document.addEventListener("pointerdown", ({ target, clientY, button }) => {
    lastY = clientY;
    if (target instanceof HTMLSelectElement) listOpenedAt = Date.now();
    else if (button === 0) downAt = Date.now();
  }, true);
  // Scrolling or dragging cancels a pointer, so the other events must say when it has left.
  for (const type of ["pointerup", "dragend", "touchend", "touchcancel"]) document.addEventListener(type, lift, true);
  for (const type of ["change", "focusout"]) {
    document.addEventListener(type, ({ target }) => {
      if (target instanceof HTMLSelectElement) listOpenedAt = -Infinity;
    });
  }

  return { isInUse, lifted, lastY: () => lastY };
})();
