// All that the exported page can tell without the engine: what was found at export, and whether
// two options are written alike or are the same plain number.
import { bare, flat } from "./text.js";
import { DISPUTED, WORKED_OUT } from "./concerns.js";

const AMOUNT = /^(?:[a-z]=)?(-?)([£$€]?)(?:(\d+) (?=\d+\/))?(\d*)(?:\.(\d+))?(?:\/(\d+))?(%?)(\D*(?:\^\d)?)$/i;
const UNIT = /^([£$€°]|°[CF]|[mck]?[mgl](\^[23])?)?$/;

// As an exact fraction, with its unit.
function amount(text) {
  const [, minus, currency, whole = 0, digits, places = "", bottom = 1, percent, unit] = bare(text).match(AMOUNT) ?? [];
  if (!digits && !places) return null;
  const under = BigInt(bottom) * 10n ** BigInt(places.length);
  const over = BigInt(whole) * under + BigInt(digits + places);
  return under ? { over: minus ? -over : over, under: percent ? 100n * under : under, unit: currency + unit } : null;
}

function sameAmount(one, other) {
  const [a, b] = [amount(one), amount(other)];
  if (!a || !b || a.over * b.under !== b.over * a.under) return false;
  return a.unit === b.unit || (!(a.unit && b.unit) && UNIT.test(a.unit + b.unit));
}

export function compare(line, text, others) {
  if (bare(text) === bare(line.key)) return { right: "the key" };
  if (others.some((other) => bare(other) === bare(text))) return { repeats: true };
  const exported = ["distractors", "runners_up", "dropped", "reference"].flatMap((list) => line[list] ?? []);
  const alike = exported.filter((option) => bare(option.text) === bare(text));
  const { right } = alike.find((option) => option.right) ?? {};
  // The engine may have proved it wrong although it has the key's value, as when it is not simplified.
  const { proof, misconception, working, feedback } = alike.find((option) => option.proof) ?? {};
  if (right) return { right };
  if (proof) return { proof, details: { misconception, working, feedback } };
  return sameAmount(text, line.key) ? { right: "it has the same value" } : {};
}

const numbersIn = (stem) => flat(stem).replace(/−/g, "-").match(/\d+(\.\d+)?|[-+×÷/=<>≤≥%√⁰¹²³⁴-⁹]/g)?.join();

// New options need the engine. Here the old ones are flagged, and lose what is no longer true.
export function withQuestion(line, fields) {
  const after = { ...line, ...fields };
  if (after.key && !line.key) delete after.error;
  if (after.stem === line.stem && bare(after.key) === bare(line.key)) return after;
  const isReworded = numbersIn(after.stem) === numbersIn(line.stem) && bare(after.key) === bare(line.key);
  const flagged = (option) => ({ ...option, stale: true });
  if (isReworded) return { ...after, distractors: line.distractors.map(flagged) };
  const unexplained = ({ text, source, letter, reason }) => ({
    text, source, letter, reason, stale: true, right: compare({ key: after.key }, text, []).right,
  });
  return {
    ...after,
    explanation: fields.explanation ?? "",
    distractors: line.distractors.map(unexplained),
    dropped: line.dropped?.map(unexplained),
    reference: line.reference?.map(unexplained),
    notes: line.notes?.filter((note) => note !== WORKED_OUT && !note.startsWith(DISPUTED)),
    ...Object.fromEntries(["runners_up", "task", "calculation", "given"].map((name) => [name, undefined])),
  };
}
