// The questions, with filters, progress and keys. Cards are drawn a batch at a time.
import { button, count, fill, h, say } from "./dom.js";
import { bare } from "./text.js";
import { quiz, redo, undo, watch } from "./store.js";
import { concerns } from "./concerns.js";
import { accept } from "./edits.js";
import { act, card, openForms, redraw } from "./card.js";

const BATCH = 20;
const SHOWING = {
  "All questions": () => true,
  "Left to accept": (line) => !line.accepted && !line.removed,
  "Needs attention": (line) => concerns(line).length > 0,
  "Accepted": (line) => line.accepted && !line.removed,
  "Left out": (line) => line.removed,
};

// A line is replaced and never changed, so what is known of one stays true.
const known = new WeakMap();
function about(line) {
  if (!known.has(line)) known.set(line, { shownIn: Object.keys(SHOWING).filter((name) => SHOWING[name](line)) });
  return known.get(line);
}

function wordsIn({ id, line }) {
  const options = line.distractors.flatMap((option) => [option.text, option.misconception ?? ""]);
  about(line).words ??= [line.stem, line.key, ...line.topics ?? [], ...options].map(bare).join("\n").toLowerCase();
  return `${id.toLowerCase()}\n${about(line).words}`;
}

// What she has typed is saved before it could be left behind. A form that cannot be says why.
export async function saveForms() {
  await Promise.all([...openForms.values()].map(({ form }) => (form.isChanged() ? form.finish() : form.cancel())));
  for (const question of openForms.keys()) throw new Error(`Finish your edit of question ${question.id} first.`);
}

export function questionList(...tools) {
  const search = h("input", { type: "search", placeholder: "Search", ariaLabel: "Search" });
  const topic = h("select", { ariaLabel: "Topic" });
  const showing = h("select", { ariaLabel: "Show" }, Object.keys(SHOWING).map((name) => new Option(name, name)));
  const [progress, summary] = [h("progress", { ariaLabel: "Questions accepted" }), h("p.summary")];
  const [cards, shown] = [h("div.cards"), h("p", { role: "status" })];
  const more = button("Show more", () => extend());
  let chosen = [];

  function summarise() {
    const total = (name) => quiz.questions.filter(({ line }) => about(line).shownIn.includes(name)).length;
    for (const option of showing.options) option.text = `${option.value} (${total(option.value)})`;
    const [done, left, flagged] = ["Accepted", "Left to accept", "Needs attention"].map(total);
    Object.assign(progress, { max: done + left || 1, value: done });
    summary.textContent = [
      `${done} of ${count(done + left, "question")} accepted`,
      flagged && `${flagged} ${flagged === 1 ? "needs" : "need"} attention`,
    ].filter(Boolean).join(" · ");
  }

  function extend() {
    const start = cards.childElementCount;
    cards.append(...chosen.slice(start, start + BATCH).map(card));
    more.hidden = cards.childElementCount >= chosen.length;
    shown.textContent = chosen.length ? `Showing ${cards.childElementCount} of ${count(chosen.length, "question")}` : "No question matches.";
  }

  function filter() {
    const words = search.value.split(/\s+/).map((word) => bare(word).toLowerCase()).filter(Boolean);
    chosen = quiz.questions.filter((question) => openForms.has(question) || (
      about(question.line).shownIn.includes(showing.value)
      && (!topic.value || question.line.topics?.includes(topic.value))
      && words.every((word) => wordsIn(question).includes(word))));
    const drawn = new Map([...cards.children].map((article) => [article.question, article]));
    // An open form belongs to its card, so that card is kept.
    const keeping = chosen.findLastIndex((question) => openForms.has(question)) + 1;
    fill(cards, chosen.slice(0, keeping).map((question) => drawn.get(question) ?? card(question)));
    extend();
  }

  function listTopics() {
    const paths = quiz.questions.flatMap(({ line: { topics = [] } }) => topics.map((_, depth) => topics.slice(0, depth + 1).join("\0")));
    fill(topic, new Option("All topics", ""), [...new Set(paths)].sort().map((name) => {
      const path = name.split("\0");
      return new Option("\u2003".repeat(path.length - 1) + path.at(-1), path.at(-1));
    }));
    topic.hidden = topic.length === 1;
  }

  function step(current, direction) {
    if (current && !current.nextSibling) extend();
    const next = current ? current[direction] : [...cards.children].find((each) => each.getBoundingClientRect().top > 0);
    next?.focus({ preventScroll: true });
    next?.scrollIntoView();
  }

  const keys = {
    j: (current) => step(current, "nextSibling"),
    k: (current) => step(current, "previousSibling"),
    a: (current) => current && !current.question.line.removed && act(accept(current.question)),
    u: (current) => current && act(undo(current.question), "Undone: "),
    r: (current) => current && act(redo(current.question), "Redone: "),
    "/": () => search.focus(),
  };
  addEventListener("keydown", (event) => {
    const isTyping = event.target.closest("form, select, input");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(keys, event.key) || !cards.offsetParent) return;
    event.preventDefault();
    Promise.resolve(keys[event.key](event.target.closest("article"))).catch((error) => say(error.message));
  });
  addEventListener("beforeunload", (event) => {
    const isTyping = [...openForms.values()].some(({ form }) => form.isChanged());
    if (isTyping || document.body.matches(".saving")) event.preventDefault();
  });
  for (const control of [search, topic, showing]) control.oninput = filter;
  new IntersectionObserver(([end]) => end.isIntersecting && extend(), { rootMargin: "1200px" }).observe(more);

  // A changed card stays in its place until she next filters, even if it no longer matches.
  function update(changed, isReordered) {
    if (isReordered) {
      listTopics();
      filter();
    }
    for (const article of cards.children) if (changed.has(article.question)) redraw(article);
    summarise();
  }
  watch(update);
  update(new Set(), true);

  const key = (name, does) => h("span", {}, h("kbd", {}, name), ` ${does}`);
  return h("div", {},
    h("div.toolbar", {}, h("div.filters", { role: "search" }, search, showing, topic, tools), h("div.progress", {}, progress, summary)),
    cards,
    h("footer", {}, shown, more, h("p.keys", {},
      key("J", "next"), key("K", "previous"), key("A", "accept"), key("U", "undo"), key("R", "redo"), key("/", "search"))));
}
