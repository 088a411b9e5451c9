// The exported page has no converter. What she types there is shown with the formulas that came
// with the page, and a preview of everyday notation for new ones. Anything else is shown as typed.
import { h } from "./dom.js";

const SIGNS = new Map(Object.entries({
  times: "×", div: "÷", pm: "±", cdot: "·", le: "≤", leq: "≤", ge: "≥", geq: "≥", ne: "≠", neq: "≠", lt: "<", gt: ">",
  approx: "≈", equiv: "≡", pi: "π", theta: "θ", circ: "∘", degree: "°", square: "□", bigstar: "★", ldots: "…", infty: "∞",
  angle: "∠", pounds: "£", sin: "sin", cos: "cos", tan: "tan", log: "log", ln: "ln", left: "", right: "", displaystyle: "",
  "%": "%", $: "$", "{": "{", "}": "}", ",": "\u2009", ";": "\u00a0", " ": "\u00a0", quad: "\u2003",
}));
const TABLE = /((?:\\[([]\s*)?\\begin\{tabular\}.*?\\end\{tabular\}(?:\s*\\[)\]])?)/s;
const MARKED = /(!\[.*?\]\([^()\n]*\)|\\\(.*?\\\)|\\\[.*?\\\]|\$\$.+?\$\$|(?<![\d\\])\$(?=\S)[^$]*[^\s$\\]\$(?!\d))/s;
const LOOSE = /(\\[A-Za-z]+(?:\{[^{}]*\})*|[\w.]*\^(?:\{[^{}]*\}|\([^()]*\)|-?\d+|[a-z]))/;

// `formulas` has the markup of each formula and picture by its source.
export function typeset(text, formulas) {
  const alternately = (source, pattern, between, matched) => source.split(pattern).map((part, at) => (at % 2 ? matched : between)(part));
  const words = (part) => alternately(withSigns(part).replace(/\\([$%&])/g, "$1"), /(\n)/, String, () => h("br"));
  const prose = (part) => alternately(part, LOOSE, words, (loose) => formula(loose.replace(/\^\((.*)\)|\^(-?\d+)/, "^{$1$2}")));
  const inline = (part) => alternately(part, MARKED, prose, marked);

  function marked(source) {
    if (formulas.has(source)) return h("span", { innerHTML: formulas.get(source) });
    if (source[0] === "!") return h("div.picture", {}, h("b", {}, "Picture: "), inline(source.slice(2, source.lastIndexOf("]("))));
    const edge = /^\$[^$]/.test(source) ? 1 : 2;
    return h(/^(\\\[|\$\$)/.test(source) ? "span.display" : "span", {}, formula(source.slice(edge, -edge)));
  }

  function table(source) {
    if (formulas.has(source)) return marked(source);
    const body = source.replace(/^.*?\{tabular\}\s*\{(?:[^{}]|\{[^{}]*\})*\}|\\end\{tabular\}.*|\\hline|\\cline\{.*?\}/gs, "");
    const cell = (content) => {
      const [, colSpan = 1, inside = content] = content.match(/^\\multicolumn\{(\d+)\}\{[^{}]*\}\{(.*)\}$/s) ?? [];
      return h("td", { colSpan }, inline(inside));
    };
    return h("table", {}, body.split("\\\\").filter((row) => row.trim()).map((row) => (
      h("tr", {}, row.split(/(?<!\\)&/).map((content) => cell(content.trim()))))));
  }

  return alternately(text, TABLE, (part) => inline(part.replace(/^\n+|\n+$/g, "")), table);
}

const withSigns = (text) => text.replace(/<=/g, "≤").replace(/>=/g, "≥").replace(/\bsqrt ?(?=[(\d])/g, "√").replace(/(?<=[\d)]) ?\* ?(?=[\d(-])/g, " × ");

function mathElement(tag, ...children) {
  const element = document.createElementNS("http://www.w3.org/1998/Math/MathML", tag);
  element.append(...children);
  return element;
}

function formula(latex) {
  const tokens = withSigns(latex).match(/\\(?:mathrm|text)\s*\{[^{}]*\}|\\[a-z]+|\\.|\d+(?:\.\d+)?|\S/gi) ?? [];
  function atoms() {
    const found = [];
    while (tokens.length && tokens[0] !== "}") {
      const script = { "^": "msup", _: "msub" }[tokens[0]];
      if (script) tokens.shift();
      found.push(script ? mathElement(script, found.pop() ?? mathElement("mrow"), atom()) : atom());
    }
    tokens.shift();
    return found;
  }
  function atom() {
    const token = tokens.shift();
    if (token === "{") return mathElement("mrow", ...atoms());
    if (/^\\[dt]?frac$/.test(token)) return mathElement("mfrac", atom(), atom());
    if (token === "\\sqrt" && tokens[0] !== "[") return mathElement("msqrt", atom());
    if (/^\\\w+\s*\{/.test(token)) return mathElement("mtext", token.replace(/^.*?\{|\}$/g, "").replace(/[~ ]/g, "\u00a0"));
    const sign = token?.[0] === "\\" ? SIGNS.get(token.slice(1)) : token?.replace("~", "\u00a0").replace("-", "−");
    if (sign === undefined) throw new SyntaxError(latex);
    const element = mathElement(/^\d/.test(sign) ? "mn" : /\p{L}/u.test(sign) ? "mi" : /^\s*$/.test(sign) ? "mtext" : "mo", sign);
    element.setAttribute("stretchy", "false");
    return element;
  }
  try {
    // A browser ends no line inside a formula, so it is cut after each sign.
    const parts = [mathElement("math")];
    for (const each of atoms()) {
      const last = parts.at(-1);
      last.append(each);
      if (last.children.length > 1 && /^[+−=<>≤≥×÷,]$/.test(each.textContent) && last.children[last.children.length - 2].localName !== "mo") {
        each.setAttribute("form", "infix");
        parts.push(mathElement("math"));
      }
    }
    if (!tokens.length) return parts.map((part) => [part, h("wbr")]);
  } catch {
    // Shown as typed, below.
  }
  return h("code", {}, latex);
}
