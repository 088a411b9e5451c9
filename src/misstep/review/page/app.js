// The app's screens, and which of them is shown.
import { button, fill, h } from "../../formats/page/dom.js";
import { rich } from "../../formats/page/text.js";
import { quiz, sync, watch } from "../../formats/page/store.js";
import { questionList, saveForms } from "../../formats/page/list.js";
import { enablePrinting } from "../../formats/page/print.js";
import { backend, call, ofQuiz, place } from "./api.js";
import { addingScreen, startScreen } from "./start.js";
import { isWaiting, readingScreen } from "./reading.js";
import { sharingScreen } from "./sharing.js";
import { classScreen, printedResults } from "./class.js";

const POLL = 2000;
const [header, main, title] = ["header", "main", "h1"].map((tag) => document.querySelector(tag));

function notices() {
  const element = h("div");
  const draw = () => fill(element, quiz.notices.length > 0 && h("div.notice", {},
    h("div", {}, quiz.notices.map((notice) => rich("p", notice))),
    button("OK", () => call(ofQuiz("/noted"), {}).then(sync))));
  watch(draw);
  return draw();
}

function openQuiz() {
  const screens = {
    "Questions": h("div", {}, notices(), questionList()),
    "Add questions": addingScreen(),
    "Print and share": sharingScreen(),
    "Class results": classScreen(),
  };
  const tabs = Object.keys(screens).map((name) => button(name, async () => {
    await saveForms();
    show(name);
  }));
  function show(name) {
    for (const tab of tabs) tab.ariaCurrent = tab.textContent === name ? "page" : null;
    for (const [each, screen] of Object.entries(screens)) screen.hidden = each !== name;
    place.set("screen", name);
    history.replaceState(null, "", `#${place}`);
  }
  fill(main, h("nav.tabs", { ariaLabel: "This quiz" }, tabs), Object.values(screens));
  show(Object.hasOwn(screens, place.get("screen")) ? place.get("screen") : "Questions");
}

async function begin() {
  document.body.classList.toggle("with-quiz", place.has("quiz"));
  if (!place.has("quiz")) {
    title.textContent = "Make a multiple-choice quiz";
    fill(main, await startScreen());
    return;
  }
  quiz.backend = backend;
  fill(main, h("p.note", {}, "Opening your quiz…"));
  await sync();
  document.title = `${quiz.title} · Misstep`;
  title.textContent = quiz.title;
  header.append(h("p.note.saved", {}, h("span", {}, `Saved as you go, in ${quiz.path}`), h("a", { href: "#" }, "All quizzes")));
  enablePrinting(() => (place.get("screen") === "Class results" ? printedResults() : null));
  if (quiz.questions.some(isWaiting)) await new Promise((done) => { fill(main, readingScreen(done)); });
  openQuiz();
  const refresh = () => document.hidden || sync().catch(() => {});
  setInterval(refresh, POLL);
  addEventListener("focus", refresh);
}

// The store holds one quiz, so another address is another load.
addEventListener("hashchange", () => location.reload());
begin().catch((error) => fill(main, h("div.panel", {}, h("p.bad", {}, error.message), place.has("quiz") && h("a", { href: "#" }, "All quizzes"))));
