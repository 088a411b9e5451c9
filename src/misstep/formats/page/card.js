// One question's card. It is drawn afresh after each change.
const DETAILS = { misconception: "Misconception", working: "Working", feedback: "Feedback" };

function card(question) {
  const { line } = question;
  const article = h("article", { tabIndex: -1, ariaLabel: `Question ${line.id}` });
  const flags = concerns(question);
  article.classList.toggle("flagged", flags.length > 0);
  article.classList.toggle("removed", Boolean(line.removed));

  // `name` finds the button again in the new card, so that the keyboard keeps its place.
  function redraw(name) {
    const fresh = card(question);
    article.replaceWith(fresh);
    fresh.querySelectorAll("details").forEach((part) => {
      part.open = article.querySelector(`details.${part.className}`)?.open ?? false;
    });
    // A form that is saved because a filter was used must not take the focus from that filter.
    if (!document.activeElement.closest("nav")) {
      (fresh.querySelector(`button[name="${name}"]:enabled`) ?? fresh).focus({ preventScroll: true });
    }
    summarise();
  }
  const button = (label, name, onclick, more) => h("button", { type: "button", name, onclick, ...more }, label);
  const action = (label, name, edit, more) => button(label, name, () => {
    change(question, edit);
    redraw(name);
  }, more);
  // One form at a time, so that no other change can redraw the card and lose what was typed.
  const editor = (label, name, anchor, settings) => button(label, name, (event) => {
    const form = editForm(settings, (fields) => {
      if (fields) change(question, (draft) => settings.save(draft, fields));
      redraw(name);
    });
    anchor(event.target).replaceWith(form);
    article.querySelectorAll("button[name]").forEach((other) => { other.disabled = true; });
    form.elements[0].focus();
  });
  const optionEditor = (label, place, anchor) => editor(label, `edit-${place}`, anchor, {
    labels: { text: "Option", ...DETAILS },
    values: line.distractors[place] ?? {},
    check: ({ text }) => ({ text: text ? clash(text, line.key, line.distractors.filter((_, other) => other !== place)) : "Write the option." }),
    save: (draft, fields) => rewrite(draft, place, fields),
  });
  const usable = (option, others) => !clash(option.text, line.key, others);
  const spare = line.runners_up ?? [];
  const body = h("div.body", {},
    rich("div.stem", line.stem),
    h("div.option.key", {},
      rich("div.text", line.key),
      h("div.about", {}, h("p.lead", {}, "Key"), line.explanation && rich("div.note", line.explanation))));

  article.append(...[
    h("div.heading", {},
      h("h2", {}, line.id || `${question.index + 1}`),
      h("p.topics", {}, line.topics.join(" › ")),
      h("div.actions", {},
        question.history.length > 0 && button("Undo", "undo", () => { undo(question); redraw("undo"); }),
        !line.removed && editor("Edit question", "question", () => body, {
          labels: { stem: "Question", key: "Key", explanation: "Explanation" },
          values: line,
          check: ({ stem, key }) => ({
            stem: stem ? "" : "Write the question.",
            key: !key ? "Write the key." : key !== line.key && line.distractors.some((o) => clash(o.text, key, []))
              ? "This is one of the distractors. Reject that first." : "",
          }),
          save: Object.assign,
        }),
        !line.removed && action("Leave out", "undo", (draft) => { draft.removed = true; }))),
    line.removed ? h("p.note", {}, "Left out of the download.") : [
      flags.length > 0 && h("div.concerns", {},
        h("div", {}, flags.map((flag) => h("p", {}, flag))),
        line.notes?.length > 0 && action("Dismiss", "dismiss", (draft) => { delete draft.notes; })),
      body,
      line.distractors.map((option, place) => optionRow(question, option, [
        optionEditor("Edit", place, (target) => target.closest(".option")),
        spare.length > 0 && action("Swap", `swap-${place}`, (draft) => swap(draft, place), {
          title: "Swap for the next runner-up", disabled: !usable(spare[0], line.distractors),
        }),
        action("Reject", `reject-${place}`, (draft) => reject(draft, place), { className: "danger" }),
      ])),
      teachers(question),
      h("div.add", {}, optionEditor("Add a distractor", line.distractors.length, (target) => target.parentNode)),
      spare.length > 0 && fold("runners", `${count(spare.length, "runner")}-up`,
        spare.map((option, place) => optionRow(question, option, [
          action("Use", `use-${place}`, (draft) => promote(draft, place), { disabled: !usable(option, line.distractors) }),
        ]))),
      line.dropped?.length > 0 && fold("dropped", `${line.dropped.length} dropped`,
        line.dropped.map(({ text, reason }) => h("div.option", {}, rich("div.text", text), h("div.about.note", {}, reason)))),
    ],
  ].flat(2).filter(Boolean));
  const longest = Math.max(...[...article.querySelectorAll(":not(details) > .option > .text")].map((o) => o.textContent.length));
  article.classList.toggle("wide", longest > 14);
  return article;
}

const fold = (name, label, rows) => h(`details.${name}`, {}, h("summary", {}, label), rows);

function optionRow(question, option, buttons) {
  const detail = (name) => option[name] && h("div.detail", {}, h("span", {}, DETAILS[name]), rich("div", option[name]));
  for (const button of buttons.filter(Boolean)) button.ariaLabel = `${button.textContent} ${bare(option.text)}`;
  return h("div.option", {},
    rich("div.text", option.text),
    h("div.about", {},
      option.misconception && rich("div.lead", option.misconception),
      !option.misconception && /^(near-miss|analogy):/.test(option.source)
        && h("p.note", {}, "A near miss: it looks like the key, but no known mistake gives it."),
      detail("working"),
      detail("feedback"),
      h("p.tags", {},
        hit(question, option) >= 0 && h("span.hit", {}, "✓ Matches the teacher’s"),
        option.source && h("span", {}, option.source),
        option.score !== undefined && h("span", { title: "The ranker’s score" }, `score ${option.score.toFixed(2)}`),
        option.share !== undefined && h("span", {}, `chosen by ${percent(option.share)}`))),
    h("div.actions", {}, buttons));
}

function teachers(question) {
  const { reference } = question.line;
  if (!reference) return null;
  const found = matched(question);
  return h("div.teachers", {},
    h("span.note", {}, `Teacher’s options, ${found.size} of ${reference.length} matched`),
    reference.map((option, place) => {
      const chip = rich(found.has(place) ? "div.chip.hit" : "div.chip", option.text);
      chip.title = option.misconception ?? "";
      return chip;
    }));
}

function editForm({ labels, values, check }, finish) {
  const inputs = Object.keys(labels).map((name) => h("textarea", { name, value: values[name] ?? "", rows: 1, maxLength: 20000 }));
  const form = h("form", { noValidate: true },
    inputs.map((input) => h("label", {}, labels[input.name], input)),
    h("div.actions", {},
      h("span.note", {}, "Write maths as 3/4, or as \\( \\frac{3}{4} \\)."),
      h("button", { type: "button", onclick: () => finish() }, "Cancel"),
      h("button.primary", {}, "Save")));
  form.onsubmit = (event) => {
    event.preventDefault();
    const fields = Object.fromEntries(inputs.map((input) => [input.name, input.value.trim()]));
    const faults = check(fields);
    for (const input of inputs) input.setCustomValidity(faults[input.name] ?? "");
    if (form.reportValidity()) finish(fields);
  };
  form.onkeydown = (event) => {
    if (event.key === "Escape") finish();
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing && inputs.includes(event.target)) {
      event.preventDefault();
      form.requestSubmit();
    }
  };
  return form;
}
