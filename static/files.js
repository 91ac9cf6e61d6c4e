// The button that copies the newsletter's text.

(() => {
  const [button, text, status] = ["copy", "to-copy", "copied"].map((id) => document.getElementById(id));
  if (!button || !status || !(text instanceof HTMLTextAreaElement)) return;

  button.hidden = false;
  button.addEventListener("click", () => {
    text.select();
    // The clipboard API needs HTTPS, which a classroom's network seldom has.
    status.textContent = document.execCommand("copy") ? "Copied." : "Selected. Now copy it yourself.";
    button.focus();
  });
})();
