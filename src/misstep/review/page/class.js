// Loading a class's answers. They stay in this tab, and no student's name is saved with the quiz.
import { button, fill, h } from "../../formats/page/dom.js";
import { learn } from "../../formats/page/text.js";
import { quiz, watch } from "../../formats/page/store.js";
import { call, ofQuiz, place, upload } from "./api.js";
import { filePicker, reporting, saveFile } from "./parts.js";
import { paperName } from "./sharing.js";
import { picture } from "./picture.js";

export function classScreen() {
  const [paper, version] = [h("select"), h("select")];
  const versionLabel = h("label", {}, "Which version?", version);
  const blank = button("Download a blank sheet to fill in", async () => saveFile((await call(ofQuiz(`/papers/${paper.value}/sheet`))).files[0]));
  const [status, shown] = [h("p", { role: "alert" }), h("div.results")];
  const run = reporting(status, "Marking…");
  const memory = `class ${place.get("quiz")}`;
  let sheet = null;

  const mark = () => run(async () => {
    fill(shown);
    sessionStorage.removeItem(memory);
    const chosen = Object.entries({ paper: paper.value, version: version.value }).filter(([, value]) => value);
    const report = await upload("answers", sheet, { quiz: place.get("quiz"), file: sheet.name, ...Object.fromEntries(chosen) });
    fill(shown, picture(report));
    shown.scrollIntoView();
    try {
      sessionStorage.setItem(memory, JSON.stringify(report));
    } catch {
      // Too large to outlast a reload. Her sheet can be loaded again.
    }
  });

  function listVersions() {
    const total = quiz.papers[paper.value]?.versions ?? 0;
    fill(version, new Option("The sheet has a Version column", ""), Array.from({ length: total }, (_, at) => new Option(`Everyone had version ${at + 1}`, at + 1)));
    versionLabel.hidden = total < 2;
    blank.hidden = total === 0;
  }
  function listPapers() {
    if (paper.length === quiz.papers.length + 1) return;
    fill(paper, quiz.papers.map((each, at) => new Option(`The paper of ${paperName(each)}`, at)).reverse(),
      new Option("An online quiz, or answers written out in full", ""));
    listVersions();
  }
  paper.onchange = () => {
    listVersions();
    if (sheet) mark();
  };
  version.onchange = () => sheet && mark();
  watch(listPapers);
  listPapers();

  const remembered = JSON.parse(sessionStorage.getItem(memory));
  if (remembered) {
    learn(remembered.markup);
    fill(shown, picture(remembered));
  }
  return h("div", {},
    h("p.intro", {}, "Load your class’s answers to see who holds which misconception."),
    h("div.inlets", {},
      h("form.panel", {}, h("h2", {}, "What did they sit?"), h("label", {}, "The quiz", paper), versionLabel, h("p.blank", {}, blank)),
      h("div.panel", {},
        h("h2", {}, "Their answers"),
        filePicker("Choose a spreadsheet", "A row for each student, under the headings Student, Q1, Q2 and so on.", (file) => {
          sheet = file;
          return mark();
        }))),
    status,
    shown);
}

export function printedResults() {
  const panels = [...document.querySelectorAll("main .results .panel")];
  return panels.length ? h("section.results", {}, h("h1", {}, `${quiz.title}: class results`), panels.map((panel) => panel.cloneNode(true))) : null;
}
