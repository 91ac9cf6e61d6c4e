// Asks the server for pages, and says so when it cannot be reached.

/* exported Connection */
const Connection = (() => {
  const PATIENCE_MS = 10000;
  const OUT_OF_DATE = "No connection. This page may be out of date, and will catch up by itself.";
  const NOT_SAVED = "Your last tap did not get through. Check the connection, then tap again.";
  const OVERTAKEN = "Your last tap did not get through, and that game has since been given another result.";

  /** @typedef {{ action: string, name: string, value: string, seen: string | null, lastChange: string }} Press */

  let isOffline = false;
  /** The last press, if it had no answer. It may have been saved all the same. @type {Press | null} */
  let lost = null;

  /**
   * What a button would do, and what the page shows beside it.
   * @param {HTMLButtonElement} button
   * @returns {Press}
   */
  function describe(button) {
    return {
      action: button.getAttribute("formaction") ?? button.form?.getAttribute("action") ?? "",
      name: button.name,
      value: button.value,
      seen: button.form?.querySelector("[name=seen]")?.getAttribute("value") ?? null,
      lastChange: document.getElementById("last-change")?.textContent ?? "",
    };
  }

  /** What is left to say of a lost press, going by the page as it is now. @param {Press} press */
  function verdictOn(press) {
    const offered = [...document.querySelectorAll("button")].filter((button) => button.value === press.value);
    const now = offered.map(describe).find(({ action, name }) => action === press.action && name === press.name);
    if (!now) return "";
    if (press.seen === null) return now.lastChange === press.lastChange ? NOT_SAVED : "";
    if (now.seen === press.seen) return NOT_SAVED;
    return now.seen === press.value ? "" : OVERTAKEN;
  }

  /** Brings the banner up to date. */
  function report() {
    const verdict = lost ? verdictOn(lost) : "";
    if (!verdict) lost = null;
    const message = verdict || (isOffline ? OUT_OF_DATE : "");
    const banner = document.getElementById("connection");
    if (banner && banner.textContent !== message) banner.textContent = message;
  }

  /**
   * Our server's answer, with no page if it is unchanged. Silence and anyone else's answer are both null.
   * @param {string} url
   * @param {RequestInit} options
   */
  async function request(url, options) {
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), PATIENCE_MS);
    try {
      const response = await fetch(url, { ...options, cache: "no-store", signal: timeout.signal });
      if (response.status === 304) return { response, page: null };
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      return page.querySelector("meta[name=generator][content=Nextboard]") ? { response, page } : null;
    } catch {
      return null;
    } finally {
      clearTimeout(timer);
    }
  }

  /**
   * The page at an address, unless it is still at this revision or cannot be had.
   * @param {string} url
   * @param {string} revision
   */
  async function poll(url, revision) {
    const answer = await request(url, { headers: { "If-None-Match": revision } });
    isOffline = !answer || answer.response.status >= 500;
    return isOffline ? null : answer;
  }

  /**
   * The answer to a press, unless it was lost.
   * @param {Press} press
   * @param {URLSearchParams} body
   */
  async function post(press, body) {
    const answer = await request(press.action, { method: "POST", body });
    lost = answer ? null : press;
    if (answer) isOffline = false;
    return answer;
  }

  return { describe, poll, post, report };
})();
