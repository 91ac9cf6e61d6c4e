// Keeps the boards on the screen where they are across an update, and notes any that are new or had to move.

/* global Touches */
/* exported Places */
const Places = (() => {
  /** No game is over this soon, so a tap on it was probably meant for the one before. */
  const NEW_MS = 3000;
  /** A thumb that is already on its way lands within this. */
  const MOVED_MS = 1000;
  /** How far a board may move unquestioned. The reader's own result may add a line of text, and they see it come. */
  const HARMLESS_PX = { poll: 12, result: 40 };

  /** @typedef {{ element: HTMLElement, list: HTMLElement | null, top: number }} Place */

  /** @type {WeakMap<Element, { until: number, isNew: boolean }>} */
  const doubts = new WeakMap();

  /** @param {string} selector */
  function placesOf(selector) {
    const all = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
    const unfolded = all.filter((element) => !element.parentElement?.closest("details:not([open])"));
    return unfolded.map((element) => {
      const { top, bottom } = element.getBoundingClientRect();
      return { element, list: element.parentElement, top, isOnScreen: bottom > 0 && top < innerHeight };
    });
  }

  /** @param {Place} place */
  const shiftOf = ({ element, top }) => element.getBoundingClientRect().top - top;

  /** @param {Place} place */
  const remains = ({ element, list }) => element.isConnected && element.parentElement === list;

  /**
   * The next update takes this away, and puts it back only if it is still on the screen.
   * @param {HTMLElement} element
   * @param {number} pixels
   */
  function leaveGapAbove(element, pixels) {
    if (pixels >= 1) element.style.marginTop = `${parseFloat(getComputedStyle(element).marginTop) + pixels}px`;
  }

  /** Scrolls an element back to its place, lengthening the page if it is too short for that. @param {Place} place */
  function scrollBack(place) {
    if (Math.abs(shiftOf(place)) < 1) return;
    const wanted = scrollY + shiftOf(place);
    document.body.style.minHeight = `${Math.max(wanted, 0) + innerHeight}px`;
    scrollTo(scrollX, wanted);
  }

  /** A board that has gone leaves a gap. One that arrives pushes the others away from the thumb. @param {Place[]} boards */
  function pin(boards) {
    boards.slice(1).forEach((board, index) => {
      const above = boards[index];
      const isInOrder = above.element.compareDocumentPosition(board.element) & Node.DOCUMENT_POSITION_FOLLOWING;
      if (isInOrder) leaveGapAbove(board.element, shiftOf(above) - shiftOf(board));
    });
    const distance = (/** @type {Place} */ { top, element }) => Math.abs(top + element.offsetHeight / 2 - Touches.lastY());
    const nearest = boards.reduce((best, board) => (distance(board) < distance(best) ? board : best));
    scrollBack(nearest);
    if (boards[0].list) leaveGapAbove(boards[0].list, -shiftOf(nearest));
    scrollBack(nearest);
  }

  /**
   * Runs `update`. A button that is not on a board, such as Undo, is expected to rearrange the boards.
   * @param {"poll" | "result" | "button"} cause
   * @param {() => void} update
   */
  function keepAcross(cause, update) {
    const before = placesOf(".board[id]");
    // The calls stick to the top of the screen, so they say nothing of how far the page has moved.
    const landmarks = scrollY > 0 ? placesOf("#main :is(ol, ul, form, details, section)[id]:not(#calls)") : [];

    update();

    document.body.style.minHeight = "";
    const boards = before.filter((board) => board.isOnScreen && remains(board));
    const landmark = landmarks.find((place) => place.isOnScreen && remains(place));
    if (boards.length > 0 && cause !== "button") pin(boards);
    else if (landmark) scrollBack(landmark);
    if (cause === "button") return;

    const old = new Set(before.filter(remains).map(({ element }) => element));
    for (const { element } of placesOf(".board[id]")) {
      if (!old.has(element)) doubts.set(element, { until: Date.now() + NEW_MS, isNew: true });
    }
    for (const { element } of boards.filter((board) => Math.abs(shiftOf(board)) > HARMLESS_PX[cause])) {
      if (!doubtAbout(element)) doubts.set(element, { until: Date.now() + MOVED_MS, isNew: false });
    }
  }

  /** Why a tap on this board may have been meant for another, if it may. @param {Element} board */
  function doubtAbout(board) {
    const doubt = doubts.get(board);
    if (!doubt || Date.now() >= doubt.until) return "";
    return doubt.isNew ? "This game has only just appeared" : "This game has only just moved";
  }

  return { keepAcross, doubtAbout };
})();
