// The exported page's log, in the browser's storage. Each entry has a name of its own, so that no
// tab can write over another's. An entry's `page` keeps pages apart, since files share one storage.
import { updated } from "./store.js";

const PREFIX = "misstep:";
const RELEASED = /^misstep-[0-9a-f]{24}-\d+$/;
const unstored = new Map();
let lastStamp = 0;

function storedNames() {
  try {
    return Object.keys(localStorage);
  } catch {
    return []; // A sandboxed frame has no storage.
  }
}

function stored(name) {
  try {
    return unstored.get(name) ?? JSON.parse(localStorage.getItem(name));
  } catch {
    return null;
  }
}

// In the order in which they were made. `seen` has the names of those to pass over, and grows.
export function entriesSince(seen) {
  const names = [...storedNames().filter((name) => name.startsWith(PREFIX)), ...unstored.keys()];
  return names.filter((name) => !seen.has(name)).sort().map((name) => {
    seen.add(name);
    lastStamp = Math.max(lastStamp, parseInt(name.slice(PREFIX.length), 10) || 0);
    return stored(name);
  }).filter(Boolean);
}

// False if it will last only as long as the tab.
export function keep(entry) {
  lastStamp = Math.max(lastStamp + 1, Date.now());
  const name = `${PREFIX}${lastStamp}:${Math.random()}`;
  try {
    localStorage.setItem(name, JSON.stringify(entry));
    return true;
  } catch {
    unstored.set(name, JSON.parse(JSON.stringify(entry)));
    return false;
  }
}

// Every changed question that is stored: its page, its key, its name here and its latest line.
export function changedQuestions() {
  const found = new Map();
  for (const { page, question, set, first } of entriesSince(new Set()).filter((entry) => entry.set)) {
    const name = `${page} ${question}`;
    const { line, fields, changes = 0 } = found.get(name) ?? { line: first };
    found.set(name, { page, key: question, name, changes: changes + 1, line: updated(line, set), fields: { ...fields, ...set } });
  }
  // Version 0.1.0 kept each changed line whole, under a digest of its page's questions.
  const released = storedNames().filter((name) => RELEASED.test(name)).map((name) => ({ name, changes: 1, line: stored(name) }));
  return [...found.values(), ...released].filter(({ line }) => line?.stem);
}
