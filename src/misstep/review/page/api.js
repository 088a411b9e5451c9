// Calls to the Misstep that served this page, and the back end that the questions use.
import { raiseAlarm } from "../../formats/page/dom.js";
import { learn } from "../../formats/page/text.js";
import { quiz } from "../../formats/page/store.js";

const STOPPED = "Misstep has stopped. Everything that you saved is safe. Start it again to carry on.";

export const place = new URLSearchParams(location.hash.slice(1));
export const ofQuiz = (path = "") => `quizzes/${encodeURIComponent(place.get("quiz"))}${path}`;

// Shared between tabs, so that one which outlived the server gets the next one's secret.
if (place.has("secret")) {
  localStorage.setItem("secret", place.get("secret"));
  place.delete("secret");
  history.replaceState(null, "", `#${place}`);
}
const authorization = () => `Bearer ${localStorage.getItem("secret")}`;

function received(reply) {
  if (reply.error) throw new Error(reply.error);
  learn(reply.markup);
  return reply;
}

// With a body, it is a POST. A file goes as it is, and anything else as JSON.
export async function call(path, body, query = {}) {
  const isRaw = body instanceof Blob;
  const response = await fetch(`/api/${path}?${new URLSearchParams(query)}`, {
    method: body ? "POST" : "GET",
    headers: { "Authorization": authorization(), "Content-Type": isRaw ? "application/octet-stream" : "application/json" },
    body: isRaw ? body : JSON.stringify(body),
  }).catch(() => {
    raiseAlarm(STOPPED);
    throw new Error(STOPPED);
  });
  const reply = await response.json().catch(() => ({ error: "Misstep could not do that. Your work is safe." }));
  raiseAlarm(response.status === 401 ? reply.error : "");
  return received(reply);
}

const MAX_UPLOAD = 30e6;
export async function upload(path, content, query) {
  if (content.size > MAX_UPLOAD) throw new Error("That file is over the limit of 30 MB. Split it, or take its pictures out.");
  return call(`files/${path}`, content, query);
}

const questionIn = ({ stem, key, given, task, calculation }) => ({ stem, key, ...(given ?? { task, calculation }) });
let since = 0;

export const backend = {
  solves: true,
  cannotTell: "Misstep cannot tell whether that is wrong, so check it yourself.",
  async pull() {
    const { entries, title, path, wanted } = await call(ofQuiz(), undefined, { since });
    Object.assign(quiz, { title, path, wanted });
    since += entries.length;
    return entries;
  },
  push: async (entry, { revision }) => (await call(ofQuiz("/changes"), { ...entry, revision })).saved,
  verdict: (line, text, others) => call("verdict", { line: questionIn(line), text, others }),
  rewritten: async (line, fields) => (await call("rewrite", { line, fields })).line,
  answer: async (line) => (await call("answer", { line })).answer,
  preview: (texts) => call("preview", { texts }),
  // The browser's Print waits for nothing, and the letters must be those of the answer sheet.
  paper() {
    const request = new XMLHttpRequest();
    request.open("POST", `/api/${ofQuiz("/papers")}`, false);
    request.setRequestHeader("Authorization", authorization());
    try {
      request.send();
    } catch {
      throw new Error(STOPPED);
    }
    return received(JSON.parse(request.responseText)).pages;
  },
};
