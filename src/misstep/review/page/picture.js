// A class's results: students by misconceptions, then each question.
import { button, count, fill, h } from "../../formats/page/dom.js";
import { flat, rich } from "../../formats/page/text.js";
import { saveFile } from "./parts.js";

const COLUMNS = 8;

export function picture({ misconceptions, students, questions, notes, files }) {
  const stems = new Map(questions.map(({ question }) => [question.id, question.stem]));
  const sat = students.filter((student) => student.answered);
  const marks = sat.flatMap((student) => student.marks);
  const total = (verdict) => marks.filter((mark) => mark.verdict === verdict).length;
  const explained = marks.filter((mark) => mark.verdict === "wrong" && mark.misconception).length;
  const dialog = h("dialog", { ariaLabel: "A student’s answers" });

  function open(student) {
    const missed = student.marks.filter((mark) => mark.verdict !== "right");
    fill(dialog,
      h("div.heading", {}, h("h2", {}, student.name), h("p.topics", {}, `${student.right} of ${student.answered} right`), button("Close", () => dialog.close())),
      missed.map((mark) => h("div.missed", {},
        h("p.note", {}, `Question ${mark.question}`),
        rich("div", stems.get(mark.question)),
        detail("Answered", mark.answer || "Nothing"),
        detail("Mistake", mark.misconception || { wrong: "Not a known mistake", unknown: "Misstep could not mark this" }[mark.verdict]),
        detail("Working", mark.working),
        detail("Feedback", mark.feedback))),
      !missed.length && h("p.missed.good", {}, "Every answer is right."));
    dialog.showModal();
  }

  const table = h("div.scroll", { tabIndex: 0, role: "region", ariaLabel: "Students by misconceptions" });
  const legend = h("ol.legend");
  const all = button(`Show all ${misconceptions.length}`, () => draw(misconceptions));
  function draw(held) {
    fill(legend, held.map(({ name, students: holders, questions: where }) => h("li", {},
      h("div", {}, rich("span.lead", name), h("span.note", {}, ` ${where.length > 1 ? "Questions" : "Question"}\u00a0${where.join(", ")}`)),
      bar(Object.keys(holders).length, sat.length))));
    fill(table, grid(held, sat, open));
    all.hidden = held.length === misconceptions.length;
  }
  draw(misconceptions.slice(0, COLUMNS));

  return [
    notes.length > 0 && h("div.notice", {}, h("div", {}, notes.map((note) => rich("p", note)))),
    h("div.panel", {},
      h("h2", {}, "Who holds which misconception"),
      h("p.note", {}, `${count(sat.length, "student")}. Known mistakes explain ${explained} of ${count(total("wrong"), "wrong answer")}. `,
        total("unknown") > 0 && `Misstep could not mark ${count(total("unknown"), "answer")}. `,
        "An answer is evidence of a mistake, and not proof."),
      legend, all, table,
      h("p.note", {}, "A number is how many of a student’s answers show that misconception. Choose a name to see the answers."),
      h("div.actions.files", {},
        button("Download this table", () => saveFile(files[0])),
        button("Download every answer", () => saveFile(files[1])),
        button("Print", () => print()))),
    h("div.panel", {}, h("h2", {}, "Question by question"), h("ul.rows", {}, questions.filter((asked) => asked.answered).map(byQuestion))),
    dialog,
  ];
}

const detail = (label, text) => text && h("div.detail", {}, h("span", {}, label), rich("div", text));

const bar = (value, max, words = "") => h("div.bar", {}, h("progress", { value, max, ariaHidden: "true" }), `${value} of ${max}${words}`);

function grid(held, students, open) {
  const cell = (student, { name, students: holders }) => {
    const times = Object.hasOwn(holders, student.name) ? holders[student.name].length : 0;
    return times ? h(times > 1 ? "td.often" : "td.once", { title: flat(name) }, `${times}`) : h("td");
  };
  return h("table.grid", {},
    h("thead", {}, h("tr", {},
      h("th", { scope: "col" }, "Student"),
      h("th", { scope: "col" }, "Right"),
      held.map(({ name }, at) => h("th", { scope: "col", title: flat(name), ariaLabel: flat(name) }, h("span.number", {}, `${at + 1}`))))),
    h("tbody", {}, students.map((student) => h("tr", {},
      h("th", { scope: "row" }, button(student.name, () => open(student))),
      h("td.note", {}, `${student.right} of ${student.answered}`),
      held.map((misconception) => cell(student, misconception))))));
}

function byQuestion({ question, answers, right, answered, notes }) {
  const wrong = answers.find((given) => given.verdict === "wrong" && given.students.length);
  return h("li", {},
    h("div", {},
      h("b", {}, `${question.id}. `), rich("span", question.stem),
      wrong && h("p.note", {}, "Commonest wrong answer: ", rich("span", wrong.text), `, from ${count(wrong.students.length, "student")}`),
      notes.map((note) => rich("p.unsure", note))),
    bar(right, answered, " right"));
}
