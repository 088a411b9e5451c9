// Where questions come in: for a new quiz, or to add to one.
import { button, h } from "../../formats/page/dom.js";
import { call, place, upload } from "./api.js";
import { filePicker, reporting, when } from "./parts.js";

const EXAMPLE = "1. Work out 1/4 + 2/5\n2. What is 15% of £60?\nAnswer: £9\n3. Solve 3x + 4 = 19";

function inlet(quiz) {
  const status = h("p", { role: "alert" });
  const run = reporting(status, "Reading…");
  const name = h("input", { placeholder: "Quiz", maxLength: 60 });
  // Kept for when she sees how it was read, and comes back to mend it.
  const pasted = h("textarea.pasted", { placeholder: EXAMPLE, value: quiz ? "" : sessionStorage.getItem("pasted") ?? "" });
  pasted.oninput = () => sessionStorage.setItem("pasted", pasted.value);
  const read = (content, file = "") => run(async () => {
    if (!content.size) throw new Error(file ? `${file} is empty.` : "Paste or type your questions first.");
    const reply = await upload("questions", content, { file, quiz, title: name.value });
    history.pushState(null, "", `#quiz=${reply.quiz}${quiz ? "" : "&new"}`);
    location.reload();
  });
  return h("div", {},
    h("div.inlets", {},
      h("form.panel", { onsubmit: (event) => event.preventDefault() },
        h("h2", {}, "Paste your questions"),
        h("label", {}, "Number them. Answers are optional, and so are options of your own.", pasted),
        !quiz && h("label", {}, "Name of the quiz", name),
        h("div.actions", {}, button("Read my questions", () => read(new Blob([pasted.value])), {}, ".primary"))),
      h("div.panel", {},
        h("h2", {}, "Or open a file"),
        filePicker("Choose a file", "Or drop it here: a Word worksheet, a spreadsheet, a text file, or Moodle XML or GIFT.",
          (file) => read(file, file.name)))),
    status);
}

export const addingScreen = () => h("div", {},
  h("p.intro", {}, "Questions that the quiz already has are not added again, and keep your changes."),
  inlet(place.get("quiz")));

export async function startScreen() {
  const { quizzes, folder } = await call("quizzes");
  return [
    h("p.intro", {}, "Give Misstep your questions. It writes the wrong options, each from a mistake that students really make."),
    inlet(""),
    quizzes.length > 0 && h("div.panel", {},
      h("h2", {}, "Carry on with a quiz"),
      h("ul.rows", {}, quizzes.map(({ quiz, title, at }) => h("li", {}, h("a", { href: `#quiz=${quiz}` }, title), h("span.note", {}, when(at)))))),
    h("p.note", {}, `Your quizzes are saved on this computer, in ${folder}.`),
  ];
}
