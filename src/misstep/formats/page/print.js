// What the browser prints: the students' paper, unless she asked for the answers or her review.
import { fill, h } from "./dom.js";
import { rich } from "./text.js";
import { lineOf, quiz } from "./store.js";
import { card } from "./card.js";

let askedFor = null;

// `pages` are a paper's versions. Each is a list of lines, whose `order` has their options from A on.
export function printOut(what, pages) {
  askedFor = () => (what === "review" ? review() : pages.map((lines, at) => sheet(what, lines, pages.length > 1 ? ` (version ${at + 1})` : "")));
  print();
}

// `instead` gives what the screen that is open prints, if that is not the paper.
export function enablePrinting(instead = () => null) {
  const printed = document.getElementById("printed");
  addEventListener("beforeprint", () => {
    try {
      fill(printed, askedFor?.() ?? instead() ?? sheet("paper", quiz.backend.paper()[0], ""));
    } catch (error) {
      fill(printed, error.message);
    }
  });
  addEventListener("afterprint", () => {
    askedFor = null;
    fill(printed);
  });
}

const letterAt = (place) => String.fromCharCode(65 + place);
const lettered = (letter, text) => h("li", {}, h("b", {}, letter), rich("div", text));

function sheet(what, lines, version) {
  const isPaper = what === "paper";
  return h(`section.${what}`, {},
    h("h1", {}, `${quiz.title}${isPaper ? "" : ": answers"}${version}`),
    isPaper && h("p.name", {}, h("span", {}, "Name"), h("span", {}, "Date")),
    lines.map(isPaper ? asked : answered));
}

function asked({ stem, order }, at) {
  const options = order.map((text, place) => lettered(letterAt(place), text));
  const longest = Math.max(...options.map((option) => option.textContent.length));
  return h("div.entry", {},
    h("b", {}, `${at + 1}.`),
    h("div", {}, rich("div", stem), h(longest < 10 ? "ol.fours" : longest < 22 ? "ol.twos" : "ol", {}, options)));
}

function answered({ key, distractors, order }, at) {
  const mistakeIn = (text) => distractors.find((option) => option.text === text)?.misconception;
  return h("div.entry", {},
    h("b", {}, `${at + 1}. ${letterAt(order.indexOf(key))}`),
    h("div", {}, rich("div", key), h("ol", {}, order.map((text, place) => mistakeIn(text) && lettered(letterAt(place), mistakeIn(text))))));
}

function review() {
  const kept = quiz.questions.filter(({ line }) => !line.removed);
  return h("section.review", {},
    h("h1", {}, `${quiz.title}: review`),
    kept.map((question) => card({ id: question.id, line: lineOf(question), past: [], future: [] })));
}
