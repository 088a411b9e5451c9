// How her questions were read, before any options are written.
import { button, count, h } from "../../formats/page/dom.js";
import { rich } from "../../formats/page/text.js";
import { quiz, sync } from "../../formats/page/store.js";
import { call, ofQuiz, place } from "./api.js";
import { reporting } from "./parts.js";

export const isWaiting = ({ line }) => line.pending && !line.removed;

const asRead = ({ id, line }) => h("li", {},
  h("b", {}, id),
  h("div", {},
    rich("div.stem", line.stem),
    h("div.detail", {}, h("span", {}, "Answer"), line.key ? rich("div.good", line.key) : h("div.note", {}, "None given, so Misstep will try to work it out")),
    line.distractors.length > 0 && h("div.detail", {},
      h("span", {}, "Options"), h("div.own", {}, line.distractors.map((option) => rich("span.text", option.text))))));

export function readingScreen(done) {
  const waiting = quiz.questions.filter(isWaiting);
  const status = h("p", { role: "alert" });
  const progress = h("progress", { max: waiting.length, value: 0, hidden: true, ariaLabel: "Questions written" });
  const run = reporting(status, "Writing…");

  const write = () => run(async () => {
    progress.hidden = false;
    while (quiz.questions.some(isWaiting)) {
      await call(ofQuiz("/write"), {});
      await sync();
      progress.value = waiting.length - quiz.questions.filter(isWaiting).length;
    }
    await call(ofQuiz("/noted"), {});
    await sync();
    sessionStorage.removeItem("pasted");
    place.delete("new");
    done();
  });
  const startAgain = () => run(async () => {
    await call(ofQuiz("/discard"), {});
    location.hash = "";
  });

  return [
    h("h2.step", {}, "Check how your questions were read"),
    quiz.notices.length > 0 && h("div.notice", {}, h("div", {}, quiz.notices.map((notice) => rich("p", notice)))),
    h("div.toolbar.proceed", {},
      h("p", {}, `${count(waiting.length, "question")} found. You can still edit them afterwards.`),
      progress,
      place.has("new") && button("Start again", startAgain),
      button("Write the wrong options", write, {}, ".primary")),
    status,
    h("div.panel", {}, h("ol.read", {}, waiting.map(asRead))),
  ];
}
