// Filters, paging and keys. Cards are drawn a batch at a time, so a long file opens at once.
const BATCH = 40;
const [list, search, topic, attention, more] = ["questions", "search", "topic", "attention", "more"]
  .map((id) => document.getElementById(id));
const say = (id, text) => { document.getElementById(id).textContent = text; };
let chosen = [];

function summarise() {
  const kept = questions.filter((q) => !q.line.removed);
  const total = (measure) => kept.reduce((sum, q) => sum + measure(q), 0);
  const teachers = total((q) => q.line.reference?.length ?? 0);
  const changed = questions.filter((q) => q.history.length).length;
  say("summary", [
    count(kept.length, "question"),
    count(total((q) => q.line.distractors.length), "distractor"),
    teachers && `${total((q) => matched(q).size)} of the teachers’ ${teachers} matched`,
    changed && `${changed} changed`,
  ].filter(Boolean).join(" · "));
  say("flagged", total((q) => concerns(q).length > 0));
}

function extend(size = BATCH) {
  const start = list.childElementCount;
  for (const question of chosen.slice(start, start + size)) list.append(card(question));
  more.hidden = list.childElementCount >= chosen.length;
  say("shown", chosen.length ? `Showing ${list.childElementCount} of ${count(chosen.length, "question")}` : "No question matches.");
}

// Open forms are saved before they would be lost. One that cannot be saved says why, and stays.
function saveForms() {
  for (const form of list.querySelectorAll("form")) form.requestSubmit();
  return !list.querySelector("form");
}

function filter() {
  if (!saveForms()) return;
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const mentions = ({ id, stem, key, topics, distractors }) => {
    const text = [id, stem, key, topics, distractors.map((o) => [o.text, o.misconception])].join().toLowerCase();
    return words.every((word) => text.includes(word));
  };
  chosen = questions.filter((q) => (!topic.value || q.line.topics.includes(topic.value))
    && (!attention.checked || concerns(q).length) && (!words.length || mentions(q.line)));
  list.replaceChildren();
  extend();
}

function listTopics() {
  const paths = data.lines.flatMap(({ topics }) => topics.map((_, depth) => topics.slice(0, depth + 1)));
  const unique = new Map(paths.map((path) => [path.join("\0"), path]));
  for (const name of [...unique.keys()].sort()) {
    const path = unique.get(name);
    topic.append(new Option("\u2003".repeat(path.length - 1) + path.at(-1), path.at(-1)));
  }
  topic.hidden = topic.length === 1;
}

function step(direction) {
  const current = document.activeElement.closest("article");
  if (current && !current.nextSibling) extend();
  const next = current ? current[direction] : [...list.children].find((c) => c.getBoundingClientRect().top > 0);
  next?.focus({ preventScroll: true });
  next?.scrollIntoView();
}

const KEYS = { j: () => step("nextSibling"), k: () => step("previousSibling"), "/": () => search.focus() };
addEventListener("keydown", (event) => {
  const typing = event.target.matches("textarea, select, [type=search]");
  if (typing || event.ctrlKey || event.metaKey || event.altKey || !KEYS[event.key]) return;
  event.preventDefault();
  KEYS[event.key]();
});
for (const control of [search, topic, attention]) control.oninput = filter;
more.onclick = () => extend();
new IntersectionObserver(([end]) => end.isIntersecting && extend(), { rootMargin: "1200px" }).observe(more);
document.getElementById("download").onclick = () => saveForms() && download();
addEventListener("beforeprint", () => extend(chosen.length));
addEventListener("beforeunload", (event) => (atRisk || list.querySelector("form")) && event.preventDefault());

listTopics();
summarise();
filter();
