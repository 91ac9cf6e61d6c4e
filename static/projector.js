// Turns the projector's pages, and runs its countdown.

(() => {
  let subject = "";
  let turnsAt = 0;
  /** The server's clock less this screen's, in seconds. */
  let skew = 0;

  function turnPages() {
    const slides = [...document.querySelectorAll(".slide")];
    const shown = slides.findIndex((slide) => slide.hasAttribute("data-shown"));
    const latest = document.getElementById("slides")?.dataset.subject ?? "";
    if (shown >= 0 && latest === subject && Date.now() < turnsAt) return;
    const next = slides[latest === subject ? (shown + 1) % slides.length : 0];
    for (const slide of slides) slide.toggleAttribute("data-shown", slide === next);
    subject = latest;
    turnsAt = Date.now() + 1000 * Number(next?.getAttribute("data-seconds"));
  }

  function countDown() {
    const countdown = document.getElementById("countdown");
    if (!countdown) return;
    const left = Math.ceil(Number(countdown.dataset.end) - Date.now() / 1000 - skew);
    const clock = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    countdown.textContent = left > 0 ? clock : "Time";
  }

  function tick() {
    turnPages();
    countDown();
  }

  function start() {
    const latest = Number(document.getElementById("countdown")?.dataset.now) - Date.now() / 1000;
    if (Math.abs(latest - skew) > 2) skew = latest;
    tick();
  }

  document.body.classList.add("turning");
  document.addEventListener("page-changed", start);
  setInterval(tick, 250);
  start();
})();
