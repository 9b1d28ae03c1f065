// The bar that tells what happened to a draft or a link.
import { byId, make, onPress } from "./dom.js";

/**
 * @param {string} [text] None closes the bar.
 * @param {HTMLElement[]} controls
 */
export function notify(text = "", ...controls) {
  byId("notice-text", HTMLElement).textContent = text;
  byId("notice-controls", HTMLElement).replaceChildren(...controls);
  byId("notice", HTMLElement).classList.toggle("shown", text !== "");
}

/**
 * A button for the bar, which it closes.
 * @param {string} label
 * @param {() => unknown} action
 */
export function noticeButton(label, action) {
  const button = make("button", { type: "button" }, label);
  button.addEventListener("click", () => {
    notify();
    action();
  });
  return button;
}

onPress("close-notice", () => notify());
