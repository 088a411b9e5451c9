// Printing, and every export.
import { button, count, fill, h } from "../../formats/page/dom.js";
import { rich } from "../../formats/page/text.js";
import { quiz, sync, watch } from "../../formats/page/store.js";
import { concerns } from "../../formats/page/concerns.js";
import { printOut } from "../../formats/page/print.js";
import { call, ofQuiz } from "./api.js";
import { reporting, saveFile, when } from "./parts.js";

const PAPERS = [
  ["word", "Word", "A paper that you can edit, and its answer sheet."],
  ["paper", "Web page", "The same, to send to someone who will print it."],
];
const PLATFORMS = [
  ["kahoot", "Kahoot", "In Kahoot, choose “Import spreadsheet”."],
  ["moodle", "Moodle", "Import it into the question bank as “Moodle XML format”."],
  ["qti", "Canvas", "Import it as a “QTI .zip file”."],
  ["gift", "GIFT", "For other sites that take Moodle’s text format."],
];
const COPIES = [
  ["csv", "Spreadsheet", "Every question, with its options, mistakes and feedback."],
  ["html", "Review page", "A colleague can read and edit it without Misstep."],
  ["results", "Results file", "For Misstep’s other commands."],
];

export const paperName = (paper) => `${when(paper.at)}: ${count(paper.lines, "question")}, ${count(paper.versions, "version")}`;

export function sharingScreen() {
  const versions = h("input", { type: "number", min: 1, max: 40, value: 1, required: true });
  const accepted = h("input", { type: "checkbox" });
  const [standing, earlier] = [h("p"), h("div")];
  const settings = (isPaper) => {
    if (isPaper && !versions.reportValidity()) throw new Error("A paper may have 1 to 40 versions.");
    return { versions: isPaper ? versions.value : 1, accepted: accepted.checked };
  };

  // `job` gives what is to be said under its row.
  function row(name, about, label, job) {
    const [status, outcome] = [h("p", { role: "alert" }), h("div.outcome", { role: "status" })];
    const run = reporting(status, "Preparing…");
    const start = () => run(async () => {
      fill(outcome);
      fill(outcome, await job());
      await sync();
    });
    return h("li", {}, h("div", {}, h("b", {}, name), h("p.note", {}, about)), button(label, start, { ariaLabel: `${label} ${name}` }), status, outcome);
  }
  const warned = (messages) => messages.length > 0 && h("div.notice", {}, h("div", {}, messages.map((message) => rich("p", message))));

  const exporter = (isPaper) => ([to, name, about]) => row(name, about, "Download", async () => {
    const { files: [file, answers], messages } = await call(ofQuiz("/export"), {}, { to, ...settings(isPaper) });
    saveFile(file);
    return [h("p.good", {}, `Downloaded ${file[0]}. `, answers && button("Download its answer sheet", () => saveFile(answers))), warned(messages)];
  });
  const printer = (what) => async () => {
    const { pages, missing } = await call(ofQuiz("/papers"), {}, settings(true));
    printOut(what, pages);
    return warned(missing.map((id) => `Question ${id} is left out, as it is not ready.`));
  };

  function update() {
    const lines = quiz.questions.map(({ line }) => line).filter((line) => !line.removed);
    const done = lines.filter((line) => line.accepted).length;
    const flagged = lines.filter((line) => concerns(line).length).length;
    fill(standing, `You have accepted ${done} of ${count(lines.length, "question")}. `,
      flagged > 0 && h("span.unsure", {}, `${flagged} still ${flagged === 1 ? "needs" : "need"} attention.`));
    fill(earlier, quiz.papers.length > 0 && h("div.panel", {},
      h("h2", {}, "Papers that you have made"),
      h("p.note", {}, "Each is kept as it was, so you can mark it even if you have edited the quiz since."),
      h("ul.rows", {}, quiz.papers.map((paper, at) => h("li", {},
        h("div", {}, paperName(paper)),
        button("Print its answers", async () => printOut("answers", (await call(ofQuiz(`/papers/${at}`))).pages)))).reverse())));
  }
  watch(update);
  update();

  const panel = (heading, ...content) => h("div.panel", {}, h("h2", {}, heading), content.slice(0, -1), h("ul.rows", {}, content.at(-1)));
  return h("div", {},
    h("div.intro", {}, standing, h("label.inline", {}, accepted, "Use only the accepted questions")),
    panel("On paper",
      h("label.inline", {}, "Versions", versions, h("span.note", {}, "Each has its own order of questions and options.")),
      [
        row("Student paper", "Questions and lettered options, with no answers.", "Print", printer("paper")),
        row("Answer sheet", "The right letters, and the mistake that each wrong letter shows.", "Print", printer("answers")),
        PAPERS.map(exporter(true)),
      ]),
    panel("Online", PLATFORMS.map(exporter(false))),
    panel("For you and your colleagues", [
      row("My review", "Every question with its answer, mistakes and feedback.", "Print", () => printOut("review")),
      COPIES.map(exporter(false)),
    ]),
    earlier);
}
