// Simple LaTeX as she would type it, for an edit box, and what she types there as LaTeX again.
const LATEX_OF = { "×": "times", "÷": "div", "±": "pm", "≤": "le", "≥": "ge", "≠": "ne", "π": "pi" };
const POWERS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const SET_APART = /(\\begin\{(?:tabular|array)\}.*?\\end\{(?:tabular|array)\}|!\[.*?\]\([^()\n]*\)|\\\(.*?\\\)|\\\[.*?\\\]|\$\$.+?\$\$|\$[^$\d\s][^$]*\$)/s;
const MEASURE = String.raw`(?:[mck]m|[mk][gl]|[mg])(?![a-z/])`;
const FACTOR = String.raw`(?:\d+ (?=\d+/\d+(?![\w/^(${POWERS}]|[.,]\d))|\d+(?:[.,]\d+)*(?!\d)(?: ${MEASURE})?|[a-zπ](?![a-z]))`;
const TERM = String.raw`(?:-?(?:√?\(-?){0,3}√?${FACTOR}(?:[)%°${POWERS}]|\^-?\d+(?!\d))*)`;
const SIGN = String.raw`[^\p{L}\d\s.,?!:;(]`;
// Whole words, with no sign beside them: half of a sum must not be typeset without the rest.
const MATHS = new RegExp(String.raw`(?<!\S|(?:^|\s)${SIGN} )${TERM}(?:(?: ?(?:[<>]=|[-+×÷±=<>≤≥≠/:]) ?|(?!-))${TERM}){0,40}(?=[.,?!:;]?(?:\s|$))(?! ${SIGN}\s)`, "gu");
const FRACTION = /(?:(?<=\d) )?(?<![\w/^.)√}])(\d*[a-z]|\d+|\([^()]+\))\/([a-z]|\d+|\([^()]+\))(?![\w/^(]|[.,]\d)/g;

const unbracketed = (part) => part.replace(/^\((.*)\)$/, "$1");
const bracketed = (part) => (/^(\d*[a-z]|\d+)$/.test(part) ? part : `(${part})`);
const setAlike = (latex) => latex.replace(/\\(le|ge|ne)q/g, "\\$1").replace(/\\mathrm/g, "\\text").replace(/\\(left|right|,)|[\s~]|\{(\w)\}/g, "$2");

const toLatex = (typed) => typed
  .replace(/<=/g, "≤").replace(/>=/g, "≥")
  .replace(new RegExp(`[${POWERS}]+`, "g"), (power) => `^${[...power].map((sign) => POWERS.indexOf(sign)).join("")}`)
  .replace(/\^(-?\d+)/g, "^{$1}")
  .replace(FRACTION, (_, top, bottom) => `\\frac{${unbracketed(top)}}{${unbracketed(bottom)}}`)
  .replace(/√([\d.]+|[a-z]|\([^()]+\))/g, (_, under) => `\\sqrt{${unbracketed(under)}}`)
  .replace(new RegExp(String.raw`(?<=[\d}]) (${MEASURE})`, "g"), " \\text{ $1}")
  .replace(/[×÷±≤≥≠π] ?/g, (sign) => `\\${LATEX_OF[sign[0]]} `).replace(/%/g, "\\%").replace(/°/g, "^{\\circ}");

// Only if that gives the same formula back.
function toTyped(latex) {
  const typed = setAlike(latex.replace(/\\[a-z]+(?= )/g, "$&{}")).replace(/\{\}/g, "\0")
    .replace(/\\text\{?([a-z]+)\}?/g, " $1").replace(/\^\{?\\circ\0?\}?/g, "°").replace(/\\%/g, "%")
    .replace(/\^(?:(\d)|\{(\d+)\})/g, (_, one, more) => (one ?? more).replace(/\d/g, (digit) => POWERS[digit]))
    .replace(/\\sqrt(?:(\w)|\{([^{}]*)\})/g, (_, one, more) => `√${one ?? (/^\d+$/.test(more) ? more : `(${more})`)}`)
    .replace(/(\d?)\\frac(?:(\w)|\{([^{}]*)\})(?:(\w)|\{([^{}]*)\})/g,
      (_, whole, a, b, c, d) => `${whole && `${whole} `}${bracketed(a ?? b)}/${bracketed(c ?? d)}`)
    .replace(/\\([a-z]+)\0?/g, (command, name) => Object.keys(LATEX_OF).find((sign) => LATEX_OF[sign] === name) ?? command)
    .replace(/(?<=[^-+×÷±=<>≤≥≠(])[-+×÷±=<>≤≥≠]/g, " $& ");
  return typed.match(MATHS)?.[0] === typed && setAlike(toLatex(typed)) === setAlike(latex) ? typed : null;
}

// `shown` goes in the box, and `styled` gives what to save. A formula that she leaves alone is saved
// as it was. New maths is typeset if `model` is, since an option that was not would stand out.
export function plainly(text, model = text) {
  const sources = new Map();
  const shown = text.split(SET_APART).map((part, at) => {
    const typed = at % 2 && part.startsWith("\\(") && toTyped(part.slice(2, -2));
    if (typed) sources.set(typed, part);
    if (at % 2 === 0) for (const maths of part.match(MATHS) ?? []) sources.set(maths, maths);
    return typed || part;
  }).join("");
  const hasTypesetNumbers = /^\\\(.*\\\)$|\\\( ?[\d.]+ ?(\\\)|\\text|\\mathrm)/s.test(model);
  function saved(maths) {
    if (sources.has(maths)) return sources.get(maths);
    const isBalanced = maths.split("(").length === maths.split(")").length;
    const isProse = /^\(?[a-z](\/[a-z])?\)?$/.test(maths) || (/^[\d.,]+( [a-z]+)?$/.test(maths) && !hasTypesetNumbers);
    return isBalanced && !isProse ? `\\( ${toLatex(maths).trim()} \\)` : maths;
  }
  const styled = (typed) => (!model.includes("\\(") ? typed
    : typed.split(SET_APART).map((part, at) => (at % 2 || /[\\$]/.test(part) ? part : part.replace(MATHS, saved))).join(""));
  return styled(shown) === text ? { shown, styled } : { shown: text, styled: (typed) => typed };
}
