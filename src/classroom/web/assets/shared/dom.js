// A page describes itself with `h`, and `patch` makes the document match. Text only ever becomes text
// nodes, so nothing that a user types can become markup.

/**
 * @typedef {Record<string, any>} Props Attributes and `on…` handlers. `style` sets CSS variables. An
 *   element takes the focus when its `focus` changes to something true, and likewise scrolls into
 *   view for `reveal`. An element follows its `key` among its siblings, and a new key makes a new element.
 * @typedef {View | string | number | false | null | undefined} Leaf
 * @typedef {Leaf | Leaf[]} Child
 */

export class View {
  /**
   * @param {string} selector
   * @param {Props} props
   * @param {(View | string)[]} children
   */
  constructor(selector, props, children) {
    this.selector = selector;
    this.props = props;
    this.children = children;
  }
}

/**
 * @param {string} selector Such as `p`, `p.note` or `p#result.big`.
 * @param {Props | Child} [props] May be left out.
 * @param {Child[]} children
 * @returns {View}
 */
export function h(selector, props, ...children) {
  const hasProps = props?.constructor === Object;
  const leaves = (hasProps ? children : [/** @type {Child} */ (props), ...children]).flat();
  // What is left out still takes a place, so that its neighbours keep their elements.
  const shown = leaves.map((leaf) => (leaf instanceof View ? leaf : leaf || leaf === 0 ? String(leaf) : ""));
  return new View(selector, hasProps ? /** @type {Props} */ (props) : {}, shown);
}

/**
 * Changes only what differs, so that the focus and a half-typed word survive.
 * @param {Element} parent
 * @param {(View | string)[]} before
 * @param {(View | string)[]} after
 * @param {(() => void)[]} effects Gains what has to wait until the whole page is in place.
 * @returns {void}
 */
export function patch(parent, before, after, effects) {
  const oldNodes = [...parent.childNodes];
  const partners = pairUp(before, after);
  const nodes = after.map((view, index) => {
    const old = before[partners[index]];
    const node = oldNodes[partners[index]];
    if (view === old) return node;
    if (view instanceof View && old instanceof View && isSame(old, view)) {
      update(node, old, view, effects);
      return node;
    }
    return view instanceof View ? create(view, effects) : document.createTextNode(view);
  });

  const kept = new Set(nodes);
  oldNodes.filter((node) => !kept.has(node)).forEach((node) => node.remove());
  /** @type {Node | null} */
  let next = null;
  for (const node of nodes.reverse()) {
    // An element loses the focus when it is moved. So that one stays, and the others move around it.
    const isInPlace =
      node.parentNode === parent && (node.nextSibling === next || node.contains(document.activeElement));
    if (!isInPlace) parent.insertBefore(node, next);
    next = node;
  }
}

/**
 * For each new child, the index of the old one that it follows on from, or -1. A child with a key
 * follows the one that had that key, wherever it stood. Any other follows the one in its place.
 * @type {(before: (View | string)[], after: (View | string)[]) => number[]}
 */
function pairUp(before, after) {
  const keyOf = (/** @type {View | string | undefined} */ view) => (view instanceof View ? view.props.key : undefined);
  const places = new Map(before.map((view, index) => [keyOf(view), index]));
  return after.map((view, index) => {
    const key = keyOf(view);
    if (key === undefined) return keyOf(before[index]) === undefined ? index : -1;
    const place = places.get(key) ?? -1;
    // If two children have one key, only the first gets the old element.
    places.delete(key);
    return place;
  });
}

/** @type {(old: View, view: View) => boolean} */
const isSame = (old, view) => old.selector === view.selector && old.props.key === view.props.key;

/** @type {(view: View, effects: (() => void)[]) => Element} */
function create(view, effects) {
  const [start, ...classes] = view.selector.split(".");
  const [tag, id] = start.split("#");
  const isDrawing = tag === "svg" || tag === "path";
  const element = isDrawing ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  if (id) element.id = id;
  classes.forEach((name) => element.classList.add(name));
  update(element, new View(view.selector, {}, []), view, effects);
  return element;
}

/** @type {(element: any, old: View, view: View, effects: (() => void)[]) => void} */
function update(element, old, view, effects) {
  patch(element, old.children, view.children, effects);
  for (const name of Object.keys({ ...old.props, ...view.props })) {
    const value = view.props[name];
    if (name.startsWith("on") || name === "value" || name === "checked") {
      // These are compared with the element itself, which the user may have changed.
      if (element[name] !== value) element[name] = value;
    } else if (name === "style") {
      Object.entries(value ?? {}).forEach(([variable, to]) => element.style.setProperty(variable, to));
    } else if (value === old.props[name] || name === "key") {
      continue;
    } else if (name === "focus" || name === "reveal") {
      if (value)
        effects.push(() => (name === "focus" ? takeFocus(element) : element.scrollIntoView({ block: "nearest" })));
    } else if (value === undefined || (value === false && !name.startsWith("aria-"))) {
      element.removeAttribute(name);
    } else {
      element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
    }
  }
}

/** @type {(element: HTMLElement) => void} Only a dialog calls someone away from a form where they may be typing. */
function takeFocus(element) {
  const form = document.activeElement?.closest("form");
  if (!form || form.contains(element) || element.matches("[aria-modal]")) element.focus();
}

/**
 * Copies an element's text. A page on plain http has no `navigator.clipboard`, so this goes through the
 * selection. If copying fails, the text stays selected.
 * @type {(id: string) => boolean}
 */
export function copyText(id) {
  const element = document.getElementById(id);
  if (element) getSelection()?.selectAllChildren(element);
  return document.execCommand("copy");
}
