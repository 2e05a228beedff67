"""Loopback stand-ins for the Decisions API and for an OpenAI-compatible chat server.

    with DecisionsServer({"vague_attacks": 0.9}) as server:
        server.use(monkeypatch)  # or pass server.env to a subprocess

The script says what the model answers, by question name or as a function of the name and the input:
a probability of "yes", an option, probabilities by option, or REFUSE. What it leaves out gets
0.95 or the first option, which makes a page a competitor comparison. Passages are chosen under the
name that `luna` asks by, such as "credit_1"; a chat server also takes a list of numbers there.
"""

import json
import math
import re
import threading
from typing import NamedTuple

from biasindex.judge.remote.prompts import FORM_KEYS
from tests.loopback import Handler, Loopback

REFUSE = object()
_USUAL_LISTS = {"rivals": ["Boltly"], "credit": [1], "exit": [1], "admission": [1], "vague": [1, 2]}
_BY_FORM_KEY = {name: key for key, name in FORM_KEYS.items()}
KEY = "sk-test-4f9a1c77e2b04d55"


class Request(NamedTuple):
    path: str
    headers: dict
    body: dict


class Response(NamedTuple):
    """`body` is JSON, bytes, or an iterator of chunks."""

    status: int
    body: object
    headers: tuple = ()


class _Handler(Handler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        response = self.server.respond(Request(self.path, headers, body))
        if response is None:
            return
        content = response.body
        content = json.dumps(content).encode() if isinstance(content, dict | list) else content
        chunks = [content] if isinstance(content, bytes) else content
        self.reply(response.status, (("Content-Type", "application/json"), *response.headers), chunks)


class _ModelServer(Loopback):
    def __init__(self, script=None):
        super().__init__(_Handler)
        self.script = script or {}
        # Takes each good reply's body. Returns the body or Response to send, or None to hang up.
        self.edit = lambda body: body
        self._failures = []
        self._lock = threading.Lock()
        self.url = f"{self.origin}/v1"

    def use(self, monkeypatch):
        for name, value in self.env.items():
            monkeypatch.setenv(name, value)

    def fail(self, status, code=None, times=10_000, *, kind="error", message="It failed.", retry_after="0"):
        """Answer the next requests with an error."""
        error = {"error": {"message": message, "type": kind, "code": code}}
        self._failures += [Response(status, error, (("Retry-After", retry_after),))] * times

    def recover(self):
        self._failures.clear()

    def respond(self, request):
        with self._lock:
            self.requests.append(request)
            if self._failures:
                return self._failures.pop(0)
        if request.path != self.path:
            return Response(404, {"error": {"message": "No such path."}})
        reply = self._reply(request.body)
        reply = reply if isinstance(reply, Response) else self.edit(reply)
        return reply if reply is None or isinstance(reply, Response) else Response(200, reply)

    def _scripted(self, name, text):
        return self.script(name, text) if callable(self.script) else self.script.get(name)

    def _odds(self, name, text, options):
        said = self._scripted(name, text)
        if said is None:
            said = 0.95 if options == ["yes", "no"] else options[0]
        if isinstance(said, int | float):
            return {"yes": said, "no": 1 - said}
        return {said: 1.0} if isinstance(said, str) else said


class DecisionsServer(_ModelServer):
    path = "/v1/decisions"

    @property
    def env(self):
        return {"OPENAI_API_KEY": KEY, "OPENAI_BASE_URL": self.url}

    def _reply(self, request):
        questions = request["questions"]
        sizes = [len(question["choices"]) for question in questions if question["type"] == "choice"]
        if not 1 <= len(questions) <= 400 or not all(2 <= size <= 255 for size in sizes):
            return Response(400, {"error": {"message": "Too many or too few questions or choices."}})
        tokens = len(json.dumps(request)) // 4
        return {
            "model": request["model"],
            "answers": [self._answer(question, request["input"]) for question in questions],
            "usage": {"input_tokens": tokens, "output_tokens": 1, "total_tokens": tokens + 1},
        }

    def _answer(self, question, text):
        options = [choice["value"] for choice in question.get("choices", ())]
        odds = self._odds(question["name"], text, options or ["yes", "no"])
        answer = {"name": question["name"], "type": question["type"]}
        if odds is REFUSE:
            return answer | {"type": "refusal"}
        if not options:
            return answer | {"probability": odds["yes"]}
        best = max(odds, key=odds.get)
        listed = [{"value": value, "probability": odds.get(value, 0)} for value in options]
        return answer | {"choice": best, "confidence": odds[best], "probabilities": listed}


class ChatServer(_ModelServer):
    """It reads the form from the prompt alone, as a model must where `response_format` is ignored.

    Past `context_tokens` it cuts off the start of the prompt without saying so, as Ollama does.
    `refuses` pairs request fields with the status that they get, and `wrapping` goes round the JSON.
    """

    path = "/v1/chat/completions"
    context_tokens = 10**9
    gives_logprobs = True
    refuses = ()
    wrapping = ("", "")

    @property
    def env(self):
        return {"BIASINDEX_CHAT_URL": self.url, "BIASINDEX_CHAT_MODEL": "tiny"}

    def _reply(self, request):
        for field, status in self.refuses:
            if field in request:
                return Response(status, [{"error": {"message": f"You may not ask for {field}."}}])
        if request.get("top_logprobs", 0) > 20:
            return Response(400, {"error": {"message": "top_logprobs must be between 0 and 20"}})
        prompt = request["messages"][-1]["content"][-4 * self.context_tokens :]
        code = re.search(r"reading code is (\d+)", prompt)
        tokens = [(f'{self.wrapping[0]}{{"reading_code": "{code[1] if code else 12345}"', {})]
        for name, wording in re.findall(r'\n\n"(\w+)": (.*(?:\n.+)*)', prompt.rpartition("===")[2])[1:]:
            tokens += [(f', "{name}":', {}), *self._value(name, wording, prompt)]
        choice = _written([*tokens, (f"}}{self.wrapping[1]}", {})])
        if not (self.gives_logprobs and request.get("logprobs")):
            choice["logprobs"] = None
        usage = {"prompt_tokens": len(prompt) // 4, "completion_tokens": 5}
        return {"model": request["model"], "choices": [choice], "usage": usage}

    def _value(self, name, wording, prompt):
        if wording.endswith("or []."):
            said = self._scripted(name if name == "rivals" else f"{name}_1", prompt)
            listed = [] if said in ("none", REFUSE) else [int(said)] if isinstance(said, str) else said
            return [(json.dumps(_USUAL_LISTS.get(name, []) if listed is None else listed), {})]
        menu = re.findall(r"^([A-Z])\. (\S+)", wording, re.MULTILINE) or [("yes", "yes"), ("no", "no")]
        labels = {option: label for label, option in menu}
        odds = self._odds(_BY_FORM_KEY.get(name, name), prompt, list(labels))
        if odds is REFUSE:
            return [(" null", {})]
        candidates = {labels[option]: probability for option, probability in odds.items() if probability}
        return [(' "', {}), (max(candidates, key=candidates.get), candidates), ('"', {})]


def _written(tokens):
    """A choice from (token, probabilities of the candidates for its place) pairs."""
    content = [
        {
            "token": token,
            "logprob": math.log(candidates.get(token, 1)),
            "top_logprobs": [{"token": t, "logprob": math.log(p)} for t, p in candidates.items()],
        }
        for token, candidates in tokens
    ]
    text = "".join(token for token, _ in tokens)
    return {"message": {"content": text}, "finish_reason": "stop", "logprobs": {"content": content}}
