// Text into the page. Only markup that Misstep made is ever parsed as HTML.
import { h } from "./dom.js";

const markup = new Map();
const flattened = new Map();
let typesetUnknown = (text) => text;

export function learn(pairs) {
  for (const [text, html] of pairs) {
    markup.set(text, html);
    flattened.delete(text);
  }
}

export function typesetWith(typesetter) {
  typesetUnknown = typesetter;
}

export const rich = (selector, text) => (
  markup.has(text) ? h(selector, { innerHTML: markup.get(text) }) : h(selector, {}, typesetUnknown(text)));

// A text as it is shown, on one line: for labels, and for searching and comparing.
export function flat(text) {
  if (!flattened.has(text)) {
    const isPlain = !markup.has(text) && !/[\\$^<>*]|!\[/.test(text);
    flattened.set(text, (isPlain ? text : linear(rich("span", text))).replace(/\s+/g, " ").trim());
  }
  return flattened.get(text);
}

const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹";

function linear(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  const parts = [...(node.localName.startsWith("m") && node.children.length ? node.children : node.childNodes)].map(linear);
  const [base, other] = parts.map((part) => (/^[-−]?[\p{L}\d.]+$/u.test(part.trim()) ? part.trim() : `(${part})`));
  switch (node.localName) {
    case "mfrac": return ` ${base}/${other} `;
    case "msqrt": return parts.length > 1 ? `√(${parts.join("")})` : `√${base}`;
    case "mroot": return `root ${other} of ${base}`;
    case "mover": return `${parts[0]}\u0307`;
    case "msup":
      if (/^[∘°]$/.test(parts[1])) return `${parts[0]}°`;
      if (!/^[-−]?\d+$/.test(other)) return `${parts[0]} to the power ${other} `;
      return parts[0] + other.replace(/./g, (sign) => RAISED[sign] ?? "⁻");
    case "br": case "td": case "mtd": case "div": case "mspace": return ` ${parts.join("")} `;
    default: return parts.join("");
  }
}

// The same for two texts that differ in notation alone.
export const bare = (text) => flat(text)
  .replace(/[⁻⁰¹²³⁴-⁹]+/g, "^$&").replace(/[¼-¾⅐-⅞]/g, " $&").normalize("NFKC")
  .replace(/ to the power /g, "^").replace(/[−–]/g, "-").replace(/⁄/g, "/").replace(/[\u2061-\u2063]/g, "")
  .replace(/\p{L}{2,}/gu, (word) => word.toLowerCase())
  .replace(/(?<=\d),(?=\d{3}(?!\d))/g, "").replace(/\s+/g, " ").replace(/(?<!\d) | (?!\d)|\.$/g, "");
