// The forms for a question and for an option. Each shows its text as students will see it.
import { button, fill, h, say } from "./dom.js";
import { bare, rich } from "./text.js";
import { lineOf, quiz } from "./store.js";
import { plainly } from "./plainly.js";
import { refusal, saveOption, saveQuestion, verdictOn } from "./edits.js";

export const DETAILS = { misconception: "Mistake", working: "Working", feedback: "Feedback" };
const PAUSE = 150;

// `check` gives a function that shows what it found, so that a late reply can be passed over.
// `models` has, for each field that is edited as plain maths, the text whose look it takes.
function editor({ labels, seen, needed, check, save, close, models }) {
  const names = Object.keys(labels);
  const first = Object.fromEntries(names.map((name) => [name, (seen[name] ?? "").replace(/\r\n?/g, "\n").trim()]));
  const plain = Object.fromEntries(names.map((name) => [name, plainly(first[name], models[name] ?? "")]));
  const inputs = Object.fromEntries(names.map((name) => (
    [name, h("textarea", { name, value: plain[name].shown, rows: 1, maxLength: 20000 })])));
  const previews = Object.fromEntries(names.map((name) => [name, h("div.preview")]));
  const values = () => Object.fromEntries(names.map((name) => [name, plain[name].styled(inputs[name].value.trim())]));
  const changed = () => Object.fromEntries(Object.entries(values()).filter(([name, value]) => value !== first[name]));
  const [verdict, failure] = [h("div.verdict", { role: "status" }), h("p.failure", { role: "alert" })];
  let [timer, asked, saving] = [0, 0, null];

  async function refresh() {
    clearTimeout(timer);
    const turn = ++asked;
    const show = await check(values());
    if (turn !== asked) return;
    fill(verdict, show(inputs, refresh));
    await quiz.backend.preview(Object.values(values()));
    if (turn !== asked) return;
    for (const [name, text] of Object.entries(values())) {
      const shown = rich("div", text);
      const isUseful = text && (name === names[0] || shown.textContent !== text);
      fill(previews[name], isUseful && [h("span", {}, "Shown as"), shown]);
    }
  }
  const report = (error) => { failure.textContent = error.message; };

  async function submit() {
    try {
      const missing = Object.keys(needed).find((name) => !values()[name]);
      if (missing) throw new Error(needed[missing]);
      form.ariaBusy = true;
      for (const input of Object.values(inputs)) input.readOnly = true;
      await refresh();
      await save(changed());
      close();
    } catch (error) {
      report(error);
      fill(verdict, verdict.textContent !== error.message && [...verdict.childNodes]);
    } finally {
      [form.ariaBusy, saving] = [false, null];
      for (const input of Object.values(inputs)) input.readOnly = false;
    }
  }

  const form = h("form", { noValidate: true },
    names.map((name) => [h("label", {}, labels[name], inputs[name]), previews[name], name === (inputs.key ? "key" : "text") && verdict]),
    failure,
    h("div.actions", {},
      h("span.note", {}, "Type maths plainly, such as 3/4. Enter saves, and Esc cancels."),
      button("Cancel", close),
      h("button.primary", {}, "Save")));
  form.isChanged = () => Object.keys(changed()).length > 0;
  form.finish = () => (saving ??= Promise.resolve().then(submit));
  form.cancel = close;
  form.onsubmit = (event) => {
    event.preventDefault();
    form.finish();
  };
  form.oninput = (event) => {
    event.target.isHers = true;
    failure.textContent = "";
    clearTimeout(timer);
    timer = setTimeout(() => refresh().catch(report), PAUSE);
  };
  form.onkeydown = (event) => {
    if (event.key === "Escape") close();
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing && event.target.matches("textarea")) {
      event.preventDefault();
      form.finish();
    }
  };
  refresh().catch(report);
  return form;
}

export function optionForm(question, option, close) {
  const [seen, asked] = [{ ...option }, question.line];
  const check = async ({ text }) => {
    const isNew = bare(text) !== bare(option.text ?? "");
    const found = text ? await verdictOn(lineOf(question), text, option.text) : {};
    return (inputs) => {
      // What was said of the old option is not true of a new one, unless she has just written it.
      const details = isNew ? found.details ?? {} : option;
      for (const name of Object.keys(DETAILS)) if (!inputs[name].isHers) inputs[name].value = details[name] ?? "";
      return text && described(found);
    };
  };
  return editor({
    labels: { text: "Wrong option", ...DETAILS, feedback: "Feedback for the student" },
    needed: { text: "Write the option." },
    seen, check, close,
    models: { text: asked.key },
    save: (fields) => saveOption(question, seen, fields, asked),
  });
}

function described(found) {
  if (refusal(found)) return h("p.bad", {}, refusal(found));
  if (found.proof) {
    const isKnown = found.details?.misconception;
    return h("p.good", {}, "This is wrong, as it should be: ", rich("span", found.proof), isKnown ? "." : ". No known mistake leads to it.");
  }
  if (found.differs) return h("p.good", {}, "This differs from the answer, and the question has only one.");
  return h("p.unsure", {}, quiz.backend.cannotTell);
}

export function questionForm(question, close) {
  const seen = { ...question.line };
  const check = async ({ stem, key }) => {
    const answer = stem && await quiz.backend.answer({ stem, key });
    return (inputs, refresh) => answer && h("p.unsure", {},
      "Misstep works this out as ", rich("span", answer), ". ",
      button("Use that answer", () => {
        inputs.key.value = answer;
        inputs.key.focus();
        return refresh();
      }));
  };
  return editor({
    labels: { stem: "Question", key: "Answer", explanation: "Explanation" },
    needed: { stem: "Write the question.", ...(!quiz.backend.solves && { key: "Write the answer." }) },
    seen, check, close,
    models: { stem: seen.stem, key: seen.key, explanation: seen.explanation },
    save: async (fields) => {
      const texts = () => question.line.distractors.map((option) => option.text).join("\0");
      const before = texts();
      await saveQuestion(question, seen, fields);
      if (!fields.key && seen.key && question.line.key !== seen.key) say("The answer and the options were worked out afresh. Undo brings the old ones back.");
      else if (texts() !== before) say("The options and the explanation were written afresh. Undo brings the old ones back.");
    },
  });
}
