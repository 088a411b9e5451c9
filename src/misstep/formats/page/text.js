// Text into the page. Only markup that was made at export is ever parsed as HTML.
const data = JSON.parse(document.getElementById("data").textContent);
const markup = new Map(data.markup);

function h(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes);
  element.append(...children.flat(2).filter(Boolean));
  return element;
}

function rich(selector, text) {
  if (markup.has(text)) return h(selector, { innerHTML: markup.get(text) });
  const pieces = text.split(/\\\((.*?)\\\)/s);
  return h(selector, {}, pieces.map((piece, index) => (index % 2 ? preview(piece) : piece)));
}

const SYMBOLS = new Map(Object.entries({
  times: "×", div: "÷", pm: "±", cdot: "·", le: "≤", leq: "≤", ge: "≥", geq: "≥", neq: "≠",
  approx: "≈", pi: "π", circ: "∘", degree: "°", square: "□", ldots: "…", left: "", right: "",
  "%": "%", $: "$", ",": "\u2009", " ": "\u00a0",
}));

// The converter stays behind at export, so a formula typed here gets a preview of everyday
// notation. Anything else is shown as typed.
function preview(latex) {
  const tokens = latex.match(/\\(?:mathrm|text)\{[^{}]*\}|\\[a-z]+|\\.|\d+(?:\.\d+)?|\S/gi) ?? [];
  const m = (tag, ...children) => {
    const element = document.createElementNS("http://www.w3.org/1998/Math/MathML", tag);
    element.append(...children);
    return element;
  };
  function row() {
    const atoms = [];
    while (tokens.length && tokens[0] !== "}") {
      const script = { "^": "msup", _: "msub" }[tokens[0]];
      if (script) tokens.shift();
      atoms.push(script ? m(script, atoms.pop() ?? m("mrow"), atom()) : atom());
    }
    tokens.shift();
    return m("mrow", ...atoms);
  }
  function atom() {
    const token = tokens.shift();
    if (token === "{") return row();
    if (/^\\[dt]?frac$/.test(token)) return m("mfrac", atom(), atom());
    if (token === "\\sqrt" && tokens[0] !== "[") return m("msqrt", atom());
    if (/^\\\w+\{/.test(token)) return m("mtext", token.replace(/^.*?\{|\}$/g, "").replace(/[~ ]/g, "\u00a0"));
    const symbol = token?.[0] === "\\" ? SYMBOLS.get(token.slice(1)) : token;
    if (symbol === undefined) throw new SyntaxError(latex);
    return m(/^\d/.test(symbol) ? "mn" : /\p{L}/u.test(symbol) ? "mi" : "mo", symbol.replace("-", "−"));
  }
  try {
    const formula = row();
    if (!tokens.length) return m("math", formula);
  } catch {
    // Shown as typed, below.
  }
  return h("code", {}, latex);
}

const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const percent = (fraction) => `${Math.round(100 * fraction)}%`;
