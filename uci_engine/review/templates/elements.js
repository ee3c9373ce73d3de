// Text from the games reaches the page only through textContent.
const byId = (id) => document.getElementById(id);
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function shape(parent, tag, attributes, text = "") {
  const node = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.textContent = text;
  return parent.appendChild(node);
}

function button(text, onClick, className = "") {
  return Object.assign(element("button", text, className), { type: "button", onclick: onClick });
}

// A list of moves is one stop for the Tab key; the arrow keys go through it.
function markCurrent(buttons, current) {
  const hadFocus = buttons.includes(document.activeElement);
  for (const move of buttons) {
    move.classList.toggle("current", move === current);
    move.setAttribute("aria-current", move === current);
    move.tabIndex = move === (current ?? buttons[0]) ? 0 : -1;
  }
  if (hadFocus) current?.focus({ preventScroll: true });
}

// Each control is the id of its button, its key and its action; either of the first two may be null.
function bindControls(controls) {
  for (const [id, , action] of controls) if (id) byId(id).onclick = () => action();
  document.addEventListener("keydown", (event) => {
    const control = controls.find(([, key]) => key?.toLowerCase() === event.key.toLowerCase());
    if (!control || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    const isInNoMove = ["Escape", "ArrowUp", "ArrowDown", "v"].includes(control[1]);
    if (event.target instanceof HTMLInputElement && !isInNoMove) return;
    event.preventDefault();
    control[2]();
  });
}
