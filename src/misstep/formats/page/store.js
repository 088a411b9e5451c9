// The reviewer's changes. Each question keeps its earlier lines, for Undo.
const questions = data.lines.map((line, index) => ({
  index, line, history: [], hits: new Map(data.hits[index]),
}));
const STORAGE = `misstep-${data.name}`;
let atRisk = false;

// A sandboxed frame or a private window has no storage. There, leaving the page asks first.
try {
  for (const question of questions) {
    const saved = localStorage.getItem(`${STORAGE}-${question.index}`);
    if (saved) Object.assign(question, { line: JSON.parse(saved), history: [question.line] });
  }
} catch {
  // Nothing was saved.
}

function remember({ index, line, history }) {
  try {
    if (history.length) localStorage.setItem(`${STORAGE}-${index}`, JSON.stringify(line));
    else localStorage.removeItem(`${STORAGE}-${index}`);
  } catch {
    atRisk = true;
  }
}

function change(question, edit) {
  question.history.push(question.line);
  question.line = structuredClone(question.line);
  edit(question.line);
  if (question.line.distractors.length) delete question.line.error;
  remember(question);
}

function undo(question) {
  question.line = question.history.pop();
  remember(question);
}

function reject(line, place) {
  const [{ text, source }] = line.distractors.splice(place, 1);
  (line.dropped ??= []).push({ text, source, reason: "rejected by the reviewer" });
}

function swap(line, place) {
  line.runners_up.push(...line.distractors.splice(place, 1, line.runners_up.shift()));
}

function promote(line, place) {
  line.distractors.push(...line.runners_up.splice(place, 1));
}

function rewrite(line, place, fields) {
  const old = line.distractors[place];
  // A score or a share describes the option that was there before.
  line.distractors[place] = old?.text === fields.text ? { ...old, ...fields } : { ...fields, source: "reviewer" };
}

const bare = (text) => text
  .replace(/\\[dt]?frac\{(\w+)\}\{(\w+)\}/g, " $1/$2")
  .replace(/\\[()[\]]/g, "").replace(/\s*([^\w\s])\s*/g, "$1").replace(/\s+/g, " ").trim();

function clash(text, key, others) {
  if (bare(text) === bare(key)) return "This is the key.";
  return others.some((other) => bare(other.text) === bare(text)) ? "This is already an option." : "";
}

// Which of the teacher's options this is, or -1.
function hit({ hits, line }, { text }) {
  return hits.get(text) ?? (line.reference ?? []).findIndex((o) => bare(o.text) === bare(text));
}

const matched = (question) => new Set(question.line.distractors.map((o) => hit(question, o)).filter((place) => place >= 0));

function concerns({ line }) {
  if (line.removed) return [];
  const found = [line.error, ...(line.notes ?? [])].filter(Boolean);
  const few = line.distractors.length < data.usual;
  if (few && !found.length) found.push(`This question has ${count(line.distractors.length, "distractor")}.`);
  return found;
}

function download() {
  const lines = questions.filter((q) => !q.line.removed).map((q) => `${JSON.stringify(q.line)}\n`);
  const href = URL.createObjectURL(new Blob(lines, { type: "application/jsonl" }));
  h("a", { href, download: "reviewed.jsonl" }).click();
  atRisk = false;
}
