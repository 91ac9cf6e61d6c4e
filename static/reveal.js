// Lets the keyboard, or a presenter's clicker, uncover the podium's next place.

document.addEventListener("keydown", (event) => {
  // A key that is held down must not run through every place.
  if (event.repeat || ![" ", "ArrowRight", "ArrowDown", "PageDown"].includes(event.key)) return;
  event.preventDefault();
  document.getElementById("reveal-next")?.click();
});
