// Pieces that several of the app's screens use.
import { button, h, saveAs } from "../../formats/page/dom.js";

// It takes a file that is chosen or dropped. The same file can be given again once it is mended.
export function filePicker(label, hint, take) {
  const input = h("input", { type: "file", hidden: true });
  const zone = h("div.drop", {}, button(label, () => input.click(), {}, ".primary"), h("p.note", {}, hint), input);
  input.onchange = async () => {
    if (input.files[0]) await take(input.files[0]);
    input.value = "";
  };
  zone.ondragover = (event) => event.preventDefault();
  zone.ondrop = (event) => {
    event.preventDefault();
    if (event.dataTransfer.files[0]) take(event.dataTransfer.files[0]);
  };
  return zone;
}

// Runs one job at a time, and says in `element` that it is busy or why it failed.
export function reporting(element, busy) {
  let isBusy = false;
  return async (job) => {
    if (isBusy) return;
    isBusy = true;
    Object.assign(element, { className: "note", textContent: busy });
    try {
      await job();
      element.textContent = "";
    } catch (error) {
      Object.assign(element, { className: "failure", textContent: error.message });
      element.scrollIntoView({ block: "nearest" });
    }
    isBusy = false;
  };
}

export const saveFile = ([name, base64]) => saveAs(name, Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)));

export const when = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
