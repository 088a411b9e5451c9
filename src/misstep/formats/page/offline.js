// The exported page: the questions that came with it, and her changes in the browser's storage.
import { button, fill, h, raiseAlarm, saveAs } from "./dom.js";
import { learn, typesetWith } from "./text.js";
import { lineOf, quiz, sync } from "./store.js";
import { questionList, saveForms } from "./list.js";
import { enablePrinting, printOut } from "./print.js";
import { typeset } from "./typeset.js";
import { compare, withQuestion } from "./compare.js";
import { entriesSince, keep } from "./storage.js";
import { jsonLines, strayNotices } from "./strays.js";

const data = JSON.parse(document.getElementById("data").textContent);
const thisPage = JSON.stringify([data.title, location.pathname + location.search]);
const formulas = new Map(data.formulas);
const pulled = new Set();
const ownKeys = new Set(data.keys);
let exported = [
  ...data.lines.map(({ id, ...set }, at) => ({ kind: "base", question: data.keys[at], set })),
  { kind: "read", order: data.lines.map(({ id }, at) => [data.keys[at], id || `${at + 1}`]), notices: [] },
];
let isAtRisk = false;

// As `misstep export` has them, unless she has changed which options there are.
function printedOrder({ line, first }, at) {
  const textsOf = ({ distractors, key }) => [...distractors.filter((option) => !option.right).map((option) => option.text), key];
  const [texts, before] = [textsOf(line), [...first.distractors.map((option) => option.text), first.key]];
  if (JSON.stringify(texts) === JSON.stringify(before)) return data.orders[at].map((place) => before[place]);
  const scatter = (text) => [...text + line.stem].reduce((sum, sign) => Math.imul(sum ^ sign.codePointAt(0), 16777619) >>> 0, at);
  const rank = (text) => (/^(all|none|both|neither) of/i.test(text) ? 2 ** 32 + /^n/i.test(text) : scatter(text));
  return texts.sort((a, b) => rank(a) - rank(b));
}

quiz.backend = {
  cannotTell: "This page cannot tell whether that is wrong, so check it yourself.",
  pull() {
    const entries = [...exported, ...entriesSince(pulled).filter((entry) => entry.page === thisPage && ownKeys.has(entry.question))];
    exported = [];
    return entries;
  },
  push(entry, question) {
    const { id, stem, key, explanation, topics, distractors } = lineOf(question);
    // The page may be exported again without this question, or with other options for it.
    const first = question.revision === 1 ? { id, stem, key, explanation, topics, distractors } : undefined;
    const set = entry.set.accepted ? { distractors, ...entry.set } : entry.set;
    if (!keep({ ...entry, set, first, page: thisPage })) {
      isAtRisk = true;
      raiseAlarm("This browser cannot remember your changes. Download them before you close the page.");
    }
    return true;
  },
  verdict: compare,
  rewritten: withQuestion,
  answer: () => "",
  preview: () => {},
  paper: () => [quiz.questions.map((question, at) => ({ ...question.line, order: printedOrder(question, at) }))
    .filter((line) => !line.removed && !line.error && line.key && line.order.length > 1)],
};
Object.assign(quiz, { title: data.title, wanted: data.wanted });
learn(data.markup);
typesetWith((text) => typeset(text, formulas));
await sync();
quiz.questions.forEach((question, at) => { question.first = data.lines[at]; });

async function download() {
  await saveForms();
  saveAs("reviewed.jsonl", jsonLines(quiz.questions.filter(({ line }) => !line.removed).map(lineOf)));
  isAtRisk = false;
}

const printer = (label, what) => button(label, async () => {
  await saveForms();
  printOut(what, quiz.backend.paper());
});

fill(document.querySelector("main"),
  h("details.limits", {},
    h("summary", {}, "This page works without Misstep, so it cannot check everything"),
    h("p", {}, "It refuses an option that repeats another or is the same plain number as the answer. It cannot tell "
      + "whether algebra, words or another unit are right too, explain a new option, or write new options when you "
      + "change a question. For those, download your work and open it with “misstep review”."),
    h("p", {}, "This browser remembers your changes until you clear its data. Download keeps them as a file.")),
  h("div.printing", {}, printer("Print the paper", "paper"), printer("Print the answers", "answers"), printer("Print my review", "review")),
  strayNotices(thisPage),
  questionList(button("Download", download, {}, ".primary")));
enablePrinting();
addEventListener("storage", sync);
addEventListener("beforeunload", (event) => isAtRisk && event.preventDefault());
