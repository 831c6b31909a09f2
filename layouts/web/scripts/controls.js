// Small parts of the page. All text goes in as text, never as markup.

const SECOND_TAP_MS = 4000;

function byId(id) {
  return document.getElementById(id);
}

function element(tag, attributes = {}, ...children) {
  const drawn = ["svg", "rect", "path", "text", "image"].includes(tag);
  const made = drawn
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** Unlike `disabled`, this leaves the keyboard's focus where it is. */
function enable(button, enabled) {
  button.setAttribute("aria-disabled", !enabled);
}

function onTap(button, act) {
  button.addEventListener("click", () => button.getAttribute("aria-disabled") !== "true" && act());
}

/** For what cannot be undone: the first tap asks, and only a second one soon after acts. */
function onSecondTap(button, act, refuses = () => false) {
  const label = button.textContent;
  let timer = null;
  let tapped = 0;
  const calm = () => {
    clearTimeout(timer);
    timer = null;
    button.textContent = label;
    button.style.width = button.style.height = "";
    button.classList.remove("asking");
    announce("");
  };
  button.addEventListener("blur", () => timer && calm());
  addEventListener("popstate", () => timer && calm());
  onTap(button, () => {
    const isDoubleTap = performance.now() - tapped < DOUBLE_TAP_MS;
    tapped = performance.now();
    if ((timer && isDoubleTap) || refuses()) return;
    if (timer) {
      calm();
      return act();
    }
    timer = setTimeout(calm, SECOND_TAP_MS);
    button.focus({ preventScroll: true }); // Safari does not, and then there would be no blur
    const { width, height } = button.getBoundingClientRect();
    Object.assign(button.style, { width: `${width}px`, height: `${height}px` });
    button.textContent = say("web.tap_again");
    button.classList.add("asking");
    announce(say("web.tap_again_to", { action: label }));
  });
}

/** For screen readers alone. */
function announce(text) {
  byId("announcer").textContent = text;
}

function actionButtons(actions) {
  return Object.entries(actions).map(([key, act], index) => {
    const button = element("button", { class: index ? "" : "primary" }, say(`web.${key}`));
    button.dataset.action = key;
    onTap(button, act);
    return button;
  });
}

/** A message in a live region, with a key to the grid's marks and buttons for what to do next. */
class Note {
  constructor(root) {
    this.root = root;
    [this.live, this.key, this.actions] = root.children;
  }

  show({ tone = "plain", title, text, key = [], actions = {}, pinned = false }) {
    this.root.dataset.tone = tone;
    const heading = title ? [element("strong", {}, title), " "] : [];
    this.live.replaceChildren(...heading, element("p", {}, ...withQuotes(text)));
    const entry = (mark) => element("span", { class: mark }, say(`web.key.${mark}`));
    this.key.replaceChildren(...key.map(entry));
    this.actions.replaceChildren(...actionButtons(actions));
    this.text = text;
    settleNote(this, pinned);
  }

  /** On a phone the note may lie below the screen's edge. */
  reveal(message) {
    this.show({ ...message, pinned: true });
    bringIntoView(this);
  }

  clear() {
    delete this.root.dataset.tone;
    for (const part of this.root.children) part.replaceChildren();
    this.text = null;
    settleNote(this, false);
  }
}
