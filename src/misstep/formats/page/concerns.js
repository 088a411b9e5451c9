// What a question needs, worked out afresh from its state. Mending a thing removes its warning.
import { count } from "./dom.js";
import { bare, flat } from "./text.js";
import { quiz } from "./store.js";

export const WORKED_OUT = "The key was blank, so it was worked out.";
export const DISPUTED = "Check the key";
const [TOO_FEW, GUESSED] = ["Only ", "Most of these options are guesses"];
const STALE = "The question was changed after its options were written, so check them.";
const STOCK = new RegExp(
  "\\b(all|none|neither|both) of (the )?(above|these|them|others|options)|\\bnot (enough|possible)|more information"
  + "|\\b(can ?not|can['’]t) (be|tell|say)|\\bimpossible to|\\bdoes ?n[o'’]t (simplify|factor)|\\bdon['’]t know", "i");

export const isGuess = (option) => /^(near-miss|guess):(?!stock\.family)/.test(option.source) && !option.misconception;
const mostlyGuesses = ({ distractors }) => 2 * distractors.filter(isGuess).length > distractors.length;
const isTracked = (note) => note === STALE || note === WORKED_OUT || note.startsWith(TOO_FEW) || note.startsWith(GUESSED);

// Those that would spoil the question for a student. It cannot be accepted until they are mended.
export function faults(line) {
  if (line.error) return [line.error];
  if (!line.key) return ["There is no answer yet. Edit the question to give it."];
  if (!line.distractors.length) return ["There are no wrong options yet. Add your own."];
  const seen = [line.key, ...line.distractors.map((option) => option.text)].map(bare);
  return line.distractors.flatMap(({ text, right }, place) => {
    if (right || seen[place + 1] === seen[0]) return `${flat(text)} is a right answer too. Change it or reject it.`;
    return seen.indexOf(seen[place + 1]) <= place && !text.includes("![") ? `${flat(text)} is there twice.` : [];
  });
}

// The engine's remarks, which only she can settle.
export const remarks = (line) => (line.notes ?? []).filter((note) => !isTracked(note));

export function concerns(line) {
  if (line.removed || line.pending) return [];
  const found = faults(line);
  if (line.accepted || line.error) return found;
  const { length } = line.distractors;
  const stock = line.distractors.filter((option) => STOCK.test(flat(option.text))).length;
  return [
    ...found,
    length && length !== quiz.wanted && `There ${length === 1 ? "is" : "are"} ${count(length, "wrong option")} here, and the usual number is ${quiz.wanted}.`,
    stock > 1 && `${stock} options are stock phrases, which students learn to pass over.`,
    line.distractors.some((option) => option.stale) && STALE,
    mostlyGuesses(line) && "Most of these options are guesses: no known mistake leads to them.",
    ...new Map(remarks(line).map((note) => [flat(note), note])).values(),
  ].filter(Boolean);
}

// An export repeats a line's notes, so they are kept true as well.
export function withTrueNotes(line) {
  const notes = (line.notes ?? []).filter((note) => note !== STALE
    && !(note.startsWith(TOO_FEW) && line.distractors.length >= quiz.wanted)
    && !(note.startsWith(GUESSED) && !mostlyGuesses(line)));
  if (line.distractors.some((option) => option.stale)) notes.push(STALE);
  return { ...line, notes: notes.length ? notes : undefined };
}
