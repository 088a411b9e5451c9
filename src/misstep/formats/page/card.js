// One question's card. It is drawn afresh after each change, and an open form moves over to it.
import { button, fill, h, say } from "./dom.js";
import { bare, flat, rich } from "./text.js";
import { redo, undo } from "./store.js";
import { WORKED_OUT, concerns, isGuess, remarks } from "./concerns.js";
import { REJECTED, accept, dismiss, leaveOut, reject, swap, use } from "./edits.js";
import { DETAILS, optionForm, questionForm } from "./forms.js";

const LONG_OPTION = 12;
export const openForms = new Map();

export function card(question) {
  const article = h("article", { tabIndex: -1, question });
  return redraw(article);
}

// A button's name finds it again afterwards, so that the keyboard keeps its place.
export function redraw(article, focusOn) {
  const { line, id } = article.question;
  const focused = article.contains(document.activeElement) && document.activeElement;
  const flags = concerns(line);
  article.ariaLabel = `Question ${id}`;
  article.className = line.removed ? "removed" : flags.length ? "flagged" : line.accepted ? "accepted" : "";
  article.classList.toggle("wide", [line.key, ...line.distractors.map((o) => o.text)].some((text) => flat(text).length > LONG_OPTION));
  fill(article, new Parts(article).all(flags));
  if (focused || focusOn) {
    const again = article.querySelector(`button[name="${focusOn ?? focused.name}"]:enabled`);
    (article.contains(focused) && focused !== article ? focused : again ?? article).focus({ preventScroll: true });
  }
  return article;
}

export async function act(doing, prefix = "") {
  const did = await doing;
  if (did) say(`${prefix}${did}.`);
}

class Parts {
  constructor(article) {
    Object.assign(this, { article, question: article.question, line: article.question.line });
    this.open = openForms.get(this.question);
  }

  // One form at a time, so that nothing else on the card can change under what she is typing.
  button(label, name, action, more, look) {
    return button(label, action, { name, disabled: Boolean(this.open), ...more }, look);
  }

  editButton(label, name, slot, make, more) {
    return this.button(label, name, () => {
      const form = make(() => {
        const hadFocus = form.contains(document.activeElement);
        openForms.delete(this.question);
        redraw(this.article.isConnected ? this.article : form.closest("article") ?? this.article, hadFocus ? name : undefined);
      });
      openForms.set(this.question, { slot, form });
      redraw(this.article);
      form.elements[0].focus();
    }, more);
  }

  all(flags) {
    const { line, question, open } = this;
    if (line.removed) return [this.heading(), rich("div.stem", line.stem), open?.form];
    const place = line.distractors.findIndex((option) => option.text === open?.slot);
    const canDismiss = remarks(line).length > 0 || line.distractors.some((option) => option.stale);
    return [
      this.heading(),
      flags.length > 0 && h("div.concerns", {},
        h("div", {}, flags.map((flag) => rich("p", flag))),
        canDismiss && this.button("I have checked", "dismiss", () => act(dismiss(question)))),
      open?.slot === null ? open.form : [rich("div.stem", line.stem), this.answer()],
      line.distractors.map((option, at) => (at === place ? open.form : this.offered(option, at))),
      open && open.slot !== null && place < 0 && open.form,
      this.hers(),
      this.fold("runners_up", "More options to choose from", line.runners_up, "Use"),
      this.fold("dropped", "Options that you rejected", line.dropped?.filter((o) => o.reason === REJECTED), "Restore"),
      this.fold("refused", "Your options that were not kept", line.dropped?.filter((o) => o.source === "teacher" && o.reason !== REJECTED)),
      h("div.foot", {},
        this.editButton("Add an option", "add", "", (close) => optionForm(question, {}, close)),
        this.button(line.accepted ? "Accepted" : "Accept", "accept", () => act(accept(question)),
          { ariaPressed: String(Boolean(line.accepted)) }, ".accept")),
    ];
  }

  heading() {
    const { line, question } = this;
    const [last, next] = [question.past.at(-1), question.future.at(-1)];
    return h("div.heading", {},
      h("h2", {}, `Question ${question.id}`),
      h("p.topics", {}, line.removed ? "Left out" : (line.topics ?? []).join(" › ")),
      h("div.actions", {},
        last && this.button("Undo", "undo", () => act(undo(question), "Undone: "), { title: last.did }),
        next && this.button("Redo", "redo", () => act(redo(question), "Redone: "), { title: next.did }),
        !line.removed && this.editButton("Edit question", "question", null, (close) => questionForm(question, close)),
        this.button(line.removed ? "Put back" : "Leave out", "out", () => act(leaveOut(question, !line.removed)))));
  }

  answer() {
    const { key, explanation, notes } = this.line;
    return key && h("div.option.key", {},
      rich("div.text", key),
      h("div.about", {},
        h("p.lead", {}, "Right answer", notes?.includes(WORKED_OUT) && h("span.tag", {}, "Worked out by Misstep")),
        explanation && rich("div.note", explanation)));
  }

  offered(option, at) {
    const { question } = this;
    const named = (label) => ({ ariaLabel: `${label} ${flat(option.text)}` });
    return this.row(option, [
      this.editButton("Edit", `edit-${at}`, option.text, (close) => optionForm(question, option, close), named("Edit")),
      this.line.runners_up?.length > 0 && this.button("Swap", `swap-${at}`, () => act(swap(question, option.text)), named("Swap")),
      this.button("Reject", `reject-${at}`, () => act(reject(question, option.text)), named("Reject"), ".danger"),
    ]);
  }

  row(option, buttons) {
    const detail = (name) => option[name] && h("div.detail", {}, h("span", {}, DETAILS[name]), rich("div", option[name]));
    const isHers = ["teacher", "reviewer"].includes(option.source) || this.line.reference?.some((o) => bare(o.text) === bare(option.text));
    return h(option.right ? "div.option.right" : "div.option", {},
      rich("div.text", option.text),
      h("div.about", {},
        option.misconception && rich("div.lead", option.misconception),
        (isGuess(option) || (/^analogy:/.test(option.source) && !option.misconception))
          && h("p.note", {}, "It looks like the answer, but no known mistake leads to it."),
        option.reason && option.reason !== REJECTED && rich("p.note", option.reason),
        detail("working"),
        detail("feedback"),
        h("p.tags", {},
          isHers && h("span.tag", {}, "One of yours"),
          option.stale && h("span.tag.warn", {}, "Written before the question changed"),
          option.share !== undefined && h("span.tag", {}, `Chosen by ${Math.round(100 * option.share)}%`))),
      h("div.actions", {}, buttons));
  }

  useButton(label, list, option, at) {
    return this.button(label, `${list}-${at}`, () => act(use(this.question, list, option.text)), { ariaLabel: `${label} ${flat(option.text)}` });
  }

  hers() {
    const { reference, distractors } = this.line;
    const offered = new Set(distractors.map((option) => bare(option.text)));
    return reference?.length > 0 && h("div.teachers", {},
      h("span.note", {}, "Your own options"),
      reference.map((option, at) => h("div.chip", {},
        rich("span", option.text),
        offered.has(bare(option.text)) ? h("span.good", {}, "In use") : this.useButton("Use", "reference", option, at))));
  }

  // Its rows are drawn only when it is open.
  fold(list, label, options, verb) {
    if (!options?.length) return null;
    const opened = (this.question.folds ??= new Set());
    const rows = h("div");
    const draw = () => fill(rows, options.map((option, at) => this.row(option, verb && this.useButton(verb, list, option, at))));
    const details = h("details", { open: opened.has(list) }, h("summary", {}, `${label} (${options.length})`), rows);
    details.ontoggle = () => {
      opened[details.open ? "add" : "delete"](list);
      if (!rows.firstChild) draw();
    };
    if (details.open) draw();
    return details;
  }
}
