/**
 * Makes an element. Strings become text nodes, so that a project's own text is never read as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string | null)} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter((child) => child !== null));
  return made;
}

/**
 * @param {string} className
 * @param {() => void} onClick
 * @param {...(Node | string | null)} children
 */
export function button(className, onClick, ...children) {
  const made = element("button", className, ...children);
  made.addEventListener("click", onClick);
  return made;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * "1 model", "1,200 models".
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Cuts a long name in its middle, since names that share a start differ at their end.
 * @param {string} name
 */
export function shortened(name) {
  const letters = [...name];
  return letters.length <= 40 ? name : `${letters.slice(0, 13).join("")}…${letters.slice(-26).join("")}`;
}
