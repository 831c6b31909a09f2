// Keeps a double tap, or a held key, from doing two different things.

const DOUBLE_TAP_MS = 600;
const DOUBLE_TAP_PX = 30;

/** @type {{ x: number, y: number, time: number, control: Element | null } | null} */
let lastTap = null;

/** @param {EventTarget | null} target */
function controlOf(target) {
  const controls = "button, a, label, select, textarea, summary, [role=gridcell]";
  return target instanceof Element ? target.closest(controls) : null;
}

/**
 * Whether this is the second half of a double tap whose first half changed what lies there.
 * @param {MouseEvent} event
 */
function hitsNewControl({ clientX, clientY, target }) {
  if (!lastTap?.control || performance.now() - lastTap.time >= DOUBLE_TAP_MS) return false;
  const { x, y, control } = lastTap;
  if (Math.hypot(clientX - x, clientY - y) > DOUBLE_TAP_PX) return false;
  return controlOf(target) !== control && controlOf(document.elementFromPoint(x, y)) !== control;
}

/** @param {MouseEvent} event */
function guardTap(event) {
  if (!event.detail) return; // a click by key or by script
  if (hitsNewControl(event)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.type === "click") {
    const { clientX: x, clientY: y } = event;
    // The finger's own point can lie just outside the control that the browser gave the tap to.
    const control = controlOf(document.elementFromPoint(x, y));
    lastTap = { x, y, time: performance.now(), control };
  }
}

/** @param {KeyboardEvent} event */
function guardHeldKey(event) {
  const presses = event.key === "Enter" || event.key === " ";
  if (!event.repeat || !presses || !controlOf(event.target)) return;
  if (event.target instanceof HTMLTextAreaElement) return;
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("mousedown", guardTap, true);
addEventListener("click", guardTap, true);
addEventListener("keydown", guardHeldKey, true);
