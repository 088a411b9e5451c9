// Changes that this browser holds and this page does not show. She is told of each once.
import { button, count, h, saveAs } from "./dom.js";
import { quiz, record } from "./store.js";
import { changedQuestions, entriesSince, keep } from "./storage.js";

export const jsonLines = (lines) => lines.map((line) => `${JSON.stringify(line)}\n`).join("");

// A line from 0.1.0 has no key, and she may have edited its stem.
function isOf({ key, line }, question) {
  if (key) return key === question.key;
  const sharesAnOption = line.distractors?.some((a) => question.first.distractors.some((b) => a.text === b.text));
  return line.stem === question.first.stem
    ? line.key === question.first.key || line.id === question.id
    : line.id === question.id && (line.key === question.first.key || sharesAnOption);
}

export function strayNotices(page) {
  const mark = ({ name, changes }) => `${name} ${changes}`;
  const told = new Set(entriesSince(new Set()).filter((entry) => entry.page === page).flatMap((entry) => entry.told ?? []));
  const strays = changedQuestions().filter((stray) => !told.has(mark(stray)))
    .map((stray) => ({ ...stray, question: quiz.questions.find((question) => isOf(stray, question)) }));

  function notice(list, words, label, action) {
    const close = () => {
      keep({ kind: "told", page, told: list.map(mark) });
      element.remove();
    };
    const element = h("div.notice", {}, h("p", {}, words), h("div.actions", {},
      button(label, async () => { await action(); close(); }), button("No thanks", close)));
    return element;
  }

  const lost = strays.filter((stray) => stray.page === page && !stray.question);
  const elsewhere = strays.filter((stray) => stray.page !== page && stray.question);
  return [
    lost.length > 0 && notice(lost,
      `You changed ${count(lost.length, "question")} that this page no longer has, or now words differently.`,
      "Download them", () => saveAs("earlier-changes.jsonl", jsonLines(lost.map(({ line }) => line)))),
    [...new Set(elsewhere.map((stray) => stray.page))].map((other) => {
      const list = elsewhere.filter((stray) => stray.page === other);
      const where = other ? `“${JSON.parse(other)[0]}”, which is another page` : "a page from an earlier version of Misstep";
      return notice(list, `You changed ${list.length} of these questions in ${where}.`, "Copy those changes here", async () => {
        for (const { question, line, fields } of list) {
          const copied = (own) => (fields ? { ...own, ...fields, ...line } : line);
          await record(question, "Copied from another page", copied);
        }
      });
    }),
  ];
}
