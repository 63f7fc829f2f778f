// Screens describe what they show with `h`, and `patch` makes the page match. Elements that stay are
// kept, and with them focus and transitions. Strings only ever become text nodes.

/**
 * Attributes, and also: `key` (tells siblings apart), `onclick` and the like, `onmount` (called with the
 * new element), `--name` (a CSS variable) and `.name` (a property of the element).
 * @typedef {Record<string, any>} Props
 * @typedef {{selector: string, props: Props, children: Shape[], node?: Node}} Shape
 * @typedef {Shape | string | number | false | null | undefined | Content[]} Content
 */

const TEXT = "#text";
const SVG_TAGS = new Set(["svg", "use", "g", "path", "rect"]);

/**
 * @param {string} selector a tag and its classes, as in "p.hint"
 * @param {Props} [props]
 * @param {Content[]} content
 * @returns {Shape}
 */
export function h(selector, props = {}, ...content) {
  return { selector, props, children: flatten(content) };
}

/** @param {Content} content @returns {Shape[]} */
function flatten(content) {
  if (Array.isArray(content)) return content.flatMap(flatten);
  if (content === false || content === null || content === undefined) return [];
  if (typeof content === "object") return [content];
  return [{ selector: TEXT, props: { ".data": String(content) }, children: [] }];
}

/** @type {WeakMap<Node, Shape[]>} */
const drawn = new WeakMap();

/** @param {Element} root @param {Content} content */
export function patch(root, content) {
  /** @type {(() => void)[]} */
  const mounts = [];
  patchChildren(root, flatten(content), mounts);
  for (const mount of mounts) mount();
}

/** @param {Node} parent @param {Shape[]} shapes @param {(() => void)[]} mounts */
function patchChildren(parent, shapes, mounts) {
  const spare = [...(drawn.get(parent) ?? [])];
  const matches = shapes.map((shape) => {
    const at = spare.findIndex((old) => old.selector === shape.selector && old.props.key === shape.props.key);
    return at < 0 ? undefined : spare.splice(at, 1)[0];
  });
  for (const { node } of spare) if (node) parent.removeChild(node);
  shapes.forEach((shape, index) => {
    const old = matches[index];
    const node = old?.node ?? create(shape.selector);
    shape.node = node;
    patchChildren(node, shape.children, mounts);
    for (const name of Object.keys({ ...old?.props, ...shape.props })) {
      const value = shape.props[name];
      if (name.startsWith(".") || value !== old?.props[name]) assign(node, name, value);
    }
    const present = parent.childNodes[index];
    if (present !== node) parent.insertBefore(node, present ?? null);
    if (!old && shape.props.onmount) mounts.push(() => shape.props.onmount(node));
  });
  drawn.set(parent, shapes);
}

/** @param {string} selector @returns {Node} */
function create(selector) {
  if (selector === TEXT) return document.createTextNode("");
  const [tag, ...classes] = selector.split(".");
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  return element;
}

/** @param {any} node @param {string} name @param {any} value */
function assign(node, name, value) {
  if (name === "key" || name === "onmount") return;
  if (name.startsWith(".")) {
    if (node[name.slice(1)] !== value) node[name.slice(1)] = value;
  } else if (name.startsWith("on")) {
    node[name] = value && ((/** @type {Event} */ event) => handle(value, event));
  } else if (name.startsWith("--")) {
    node.style.setProperty(name, value ?? "");
  } else if (value === false || value === null || value === undefined) {
    node.removeAttribute(name);
  } else {
    node.setAttribute(name, value);
  }
}

/** @param {(event: Event) => void} handler @param {Event} event */
function handle(handler, event) {
  handler(event);
  redraw();
}

let draw = () => {};
let queued = false;

/** @param {() => void} drawPage */
export function drawWith(drawPage) {
  draw = drawPage;
}

/** Draws the page once the running code has finished. Event handlers need not call it. */
export function redraw() {
  if (queued) return;
  queued = true;
  queueMicrotask(() => {
    queued = false;
    draw();
  });
}
