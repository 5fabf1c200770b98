// Longer than the dashboard waits for the game.
const PATIENCE_MS = 20000;

// A page that was exported to a file carries its answers with it, by their paths.
const answers = JSON.parse(document.getElementById("answers")?.textContent ?? "null");

export const isRecorded = Boolean(answers);

export async function ask(path, options = {}) {
  if (isRecorded) return recorded(decodeURIComponent(path));
  const response = await fetch(`api/${path}`, { signal: AbortSignal.timeout(PATIENCE_MS), ...options });
  const reply = await response.json();
  if (reply.error) throw new Error(`${reply.error.message} ${reply.error.hint}`.trim());
  return reply;
}

function recorded(path) {
  if (!Object.hasOwn(answers, path)) throw new Error("This file does not hold that flight. Choose one from the list.");
  return answers[path];
}

// One at a time, and not while the page is out of sight.
export async function repeat(intervalMs, action) {
  for (;;) {
    if (!document.hidden) await action().catch(reportError);
    await new Promise((resolve) => setTimeout(resolve, intervalMs));
  }
}
