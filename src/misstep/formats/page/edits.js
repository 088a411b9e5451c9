// The changes that she can make. Each finds its option by text, since another tab may have moved it.
import { flat } from "./text.js";
import { lineOf, quiz, record, showingUnsaved } from "./store.js";
import { DISPUTED, WORKED_OUT, faults, remarks, withTrueNotes } from "./concerns.js";

export const REJECTED = "rejected by the reviewer";

const placeOf = (options, text) => (options ?? []).findIndex((option) => option.text === text);

function take(options, text) {
  if (placeOf(options, text) < 0) throw new Error("That option was changed in another tab.");
  return options.splice(placeOf(options, text), 1)[0];
}

// An acceptance is of the question as it then was, so any other change ends it.
const revise = (question, did, edit) => record(question, did, async (line) => {
  const before = JSON.stringify(line);
  const after = (await edit(line)) ?? line;
  return JSON.stringify(after) === before ? line : withTrueNotes({ ...after, accepted: undefined });
});

export function refusal(found) {
  if (found.repeats) return "That is already an option.";
  if (!found.right) return "";
  return found.right === "the key" ? "That is the right answer." : `That is a right answer too: ${flat(found.right)}.`;
}

export const verdictOn = (line, text, replacing) => quiz.backend.verdict(
  line, text, line.distractors.map((option) => option.text).filter((other) => other !== replacing));

async function admit(line, text, replacing) {
  const found = await verdictOn(line, text, replacing);
  if (refusal(found)) throw new Error(refusal(found));
  if (line.key) delete line.error;
  return found;
}

export const reject = (question, text) => revise(question, `Rejected ${flat(text)}`, (line) => {
  (line.dropped ??= []).push({ ...take(line.distractors, text), reason: REJECTED });
});

export const swap = (question, text) => revise(question, `Swapped ${flat(text)}`, async (line) => {
  const place = placeOf(line.distractors, text);
  const old = take(line.distractors, text);
  for (const spare of line.runners_up ?? []) {
    if (!refusal(await verdictOn(line, spare.text))) {
      line.distractors.splice(place, 0, take(line.runners_up, spare.text));
      line.runners_up.push(old);
      return;
    }
  }
  throw new Error("There is no other option to swap it for.");
});

// From the runners-up, those that she rejected, or her own in `reference`, which stay listed.
export const use = (question, list, text) => revise(question, `Used ${flat(text)}`, async (line) => {
  const { details, proof } = await admit(line, text);
  const { reason, right, ...option } = take(list === "reference" ? [...line[list]] : line[list], text);
  const isExplained = option.misconception || option.feedback || option.working;
  line.distractors.push({ source: "teacher", proof, ...option, ...(!isExplained && details) });
});

// A form's `fields` are those that she changed from `seen`. If another tab has changed one too,
// she is shown that before she saves over it.
function merged(now, seen, fields) {
  const clashing = Object.keys(fields).filter((name) => ![seen[name] ?? "", fields[name]].includes(now[name] ?? ""));
  if (clashing.length) {
    for (const name of clashing) seen[name] = now[name];
    const theirs = clashing.map((name) => `“${flat(now[name] ?? "")}”`).join(" and ");
    throw new Error(`Another tab has changed this to ${theirs}. Save again to use yours. Undo will bring that back.`);
  }
  return { ...now, ...fields };
}

export const saveOption = (question, seen, changed, asked) => {
  const text = changed.text ?? seen.text;
  // A new text takes the details that her form shows, and none that another tab gave the old one.
  const { misconception = "", working = "", feedback = "" } = seen;
  const fields = changed.text ? { misconception, working, feedback, ...changed } : changed;
  return revise(question, `${seen.text ? "Edited" : "Added"} ${flat(text)}`, async (line) => {
    const place = placeOf(line.distractors, seen.text);
    // If another tab has replaced the option, hers is added beside that.
    const { stale, ...option } = merged(line.distractors[place] ?? seen, seen, fields);
    if (fields.text || place < 0) {
      const { proof } = await admit(line, text, seen.text);
      // A score, a share or a proof describes the option that was there before.
      Object.assign(option, { source: "reviewer", proof, score: undefined, share: undefined, count: undefined, right: undefined });
    }
    // She wrote this while another tab changed the question.
    if (line.stem !== asked.stem || line.key !== asked.key) option.stale = true;
    line.distractors[place < 0 ? line.distractors.length : place] = option;
  });
};

// A model may take minutes, so it is asked before the change takes its turn, and holds up no other.
export async function saveQuestion(question, seen, fields) {
  const before = lineOf(question);
  const after = await showingUnsaved(quiz.backend.rewritten(before, fields));
  return revise(question, "Edited the question", (line) => {
    merged(line, seen, fields);
    return JSON.stringify(line) === JSON.stringify(before) ? after : quiz.backend.rewritten(line, fields);
  });
}

function settled(line) {
  const distractors = line.distractors.map(({ stale, ...option }) => option);
  return withTrueNotes({ ...line, distractors, notes: line.notes?.filter((note) => !remarks(line).includes(note)) });
}

export const dismiss = (question) => record(question, "Marked as checked", settled);

export const accept = (question) => record(question, question.line.accepted ? "No longer accepted" : "Accepted", (line) => {
  if (line.accepted) return { ...line, accepted: undefined };
  if (faults(line).length) throw new Error(flat(faults(line)[0]));
  if (line.notes?.some((note) => note.startsWith(DISPUTED))) throw new Error("Misstep gets another answer. Edit the question, or choose “I have checked” first.");
  return { ...settled(line), accepted: true, notes: line.notes?.includes(WORKED_OUT) ? [WORKED_OUT] : undefined };
});

export const leaveOut = (question, isOut) => record(
  question, isOut ? "Left out" : "Put back", (line) => ({ ...line, removed: isOut || undefined }));
