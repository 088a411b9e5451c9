// Small helpers for building the page. Strings given to them are always text, never HTML.

export function h(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes);
  return children.length ? fill(element, children) : element;
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

// Whatever goes wrong in an action is said to her.
export const button = (label, action, more, look = "") => h(`button${look}`, {
  type: "button",
  onclick: async (event) => {
    try {
      await action(event);
    } catch (error) {
      say(error.message);
    }
  },
  ...more,
}, label);

export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

let fading;
export function say(message) {
  const said = document.getElementById("said");
  said.textContent = message;
  clearTimeout(fading);
  fading = setTimeout(() => { said.textContent = ""; }, 7000);
}

// For as long as her work cannot be saved.
export function raiseAlarm(message) {
  const alarm = document.getElementById("alarm");
  if (alarm.textContent !== message) alarm.textContent = message;
}

export function saveAs(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
}
