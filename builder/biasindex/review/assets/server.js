// Talking to the desk's server, one request at a time and in the order of the editor's keys.
const status = document.getElementById("said");
let waiting = Promise.resolve();
let leaving = false;

export function say(words, wrong = false) {
  status.textContent = words;
  status.classList.toggle("wrong", wrong);
}

export function inTurn(work) {
  waiting = waiting.then(async () => {
    // A key that was pressed on this page must not land on the next.
    if (leaving) return;
    document.body.ariaBusy = "true";
    try {
      await work();
    } catch (error) {
      say(error.message, true);
    }
    document.body.ariaBusy = String(leaving);
  });
}

export async function post(path, body) {
  const reply = await fetch(path, { method: "POST", body: JSON.stringify(body) }).catch(() => {
    throw new Error("Not saved: the desk is closed. Run biasindex review again.");
  });
  const answer = await reply.json().catch(() => ({ error: "That failed. The terminal says why." }));
  if (answer.error) throw new Error(answer.error);
  return answer;
}

export function go(address = location.href, words = "") {
  leaving = true;
  sessionStorage.said = words;
  location.assign(address);
}

say(sessionStorage.said ?? "");
sessionStorage.said = "";
addEventListener("pageshow", (event) => event.persisted && location.reload());
