// Her work, as a log that only grows: see formats/work.py. Undo and redo are entries too, so
// replaying the log gives their history back. A back end keeps the log and stands for the engine:
//   pull()                       the entries that this tab has not seen
//   push(entry, question)        false if the question has changed since the last pull
//   verdict(line, text, others)  { right, repeats, proof, differs, details }, each where known
//   rewritten(line, fields)      the line after an edit of its stem, key or explanation
//   answer(line), preview(texts) a better answer than the key; markup for typed texts
//   paper()                      the pages that the browser's own Print gives, at once
export const quiz = { title: "", wanted: 3, questions: [], papers: [], notices: [], backend: null };

const byKey = new Map();
const watchers = [];
let turn = Promise.resolve();
let unsaved = 0;

export const watch = (watcher) => watchers.push(watcher);

export const updated = (line, fields) => Object.fromEntries(
  Object.entries({ ...line, ...fields }).filter(([, value]) => value !== null));

export const difference = (old, line) => Object.fromEntries(Object.keys({ ...old, ...line })
  .filter((name) => name !== "id" && JSON.stringify(old[name]) !== JSON.stringify(line[name]))
  .map((name) => [name, line[name] ?? null]));

export const lineOf = (question) => ({ id: question.id, ...question.line });

function replay(entry) {
  if (entry.kind === "read") {
    quiz.questions = entry.order.map(([key, id]) => Object.assign(byKey.get(key), { id }));
    quiz.notices = entry.notices;
  }
  if (entry.kind === "noted") quiz.notices = [];
  if (entry.kind === "paper") quiz.papers.push(entry);
  if (!entry.set) return;
  if (!byKey.has(entry.question)) byKey.set(entry.question, { key: entry.question, line: {}, past: [], future: [], revision: 0 });
  const question = byKey.get(entry.question);
  const step = { line: question.line, did: entry.did };
  if (entry.kind === "edit") question.future = [];
  if (entry.kind === "redo") question.future.pop();
  if (entry.kind === "edit" || entry.kind === "redo") question.past.push(step);
  if (entry.kind === "undo") question.future.push(step) && question.past.pop();
  question.line = updated(question.line, entry.set);
  question.revision += 1;
}

async function catchUp() {
  const entries = await quiz.backend.pull();
  if (!entries.length) return;
  entries.forEach(replay);
  const changed = new Set(entries.map((entry) => byKey.get(entry.question)).filter(Boolean));
  for (const watcher of watchers) watcher(changed, entries.some((entry) => entry.kind === "read"));
}

function inTurn(job) {
  const done = turn.then(job);
  turn = done.catch(() => {});
  return done;
}

export const sync = () => inTurn(catchUp);

export function showingUnsaved(work) {
  const show = (more) => document.body.classList.toggle("saving", (unsaved += more) > 0);
  show(1);
  return Promise.resolve(work).finally(() => show(-1));
}

// `next` works from the latest line, and runs again if another tab gets in first. So changes merge.
function commit(question, kind, next) {
  return showingUnsaved(inTurn(async () => {
    for (;;) {
      await catchUp();
      const step = await next();
      if (!step) return null;
      const set = difference(question.line, step.line);
      if (kind === "edit" && !Object.keys(set).length) return null;
      if (await quiz.backend.push({ kind, question: question.key, set, did: step.did }, question)) {
        await catchUp();
        return step.did;
      }
    }
  }));
}

export const record = (question, did, edit) => commit(
  question, "edit", async () => ({ did, line: await edit(structuredClone(lineOf(question))) }));
export const undo = (question) => commit(question, "undo", () => question.past.at(-1));
export const redo = (question) => commit(question, "redo", () => question.future.at(-1));
