/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} '${id}'`);
  return found;
}

/**
 * Strings among the children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties).append(...children);
  return made;
}

/**
 * Replaces a container's inputs. If the user is in one, the new one with the same id takes over.
 * @param {HTMLElement} container
 * @param {HTMLElement[]} children
 */
export function replaceKeepingFocus(container, children) {
  const old = container.contains(document.activeElement) ? document.activeElement : null;
  container.replaceChildren(...children);
  const heir = old && document.getElementById(old.id);
  heir?.focus({ preventScroll: true });
  if (old instanceof HTMLInputElement && heir instanceof HTMLInputElement) {
    heir.setSelectionRange(old.selectionStart, old.selectionEnd);
  }
}

/**
 * The buttons are never truly disabled, which would take the keyboard's focus from them.
 * @param {string} id
 * @param {() => unknown} action
 */
export function onPress(id, action) {
  const button = byId(id, HTMLButtonElement);
  button.addEventListener("click", () => button.ariaDisabled === "true" || action());
}
