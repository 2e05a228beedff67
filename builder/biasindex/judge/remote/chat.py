"""Any OpenAI-compatible chat server, local or hosted. All the questions about a text go in one request.

It is called without the openai SDK, which would send it the OpenAI key and headers of the environment.
"""

import json
import threading
from collections.abc import Sequence
from functools import partial
from typing import Any

import httpx

from biasindex.http_calls import read_body, read_key
from biasindex.judge.interface import Answers, Choice, Predicate
from biasindex.judge.remote.completion import Completion
from biasindex.judge.remote.form import FilledForm, Form
from biasindex.judge.remote.model_server import Endpoint, ModelServer, RequestRejected
from biasindex.judge.remote.replies import ServerReply
from biasindex.judge.remote.spending import Bill, Tokens, chat_budget
from biasindex.judge.settings import REPLY_LIMIT_FIELDS, JudgeSettings

Fields = dict[str, Any]

_LOW_REPLY_LIMIT = 4_000
_JSON = {"response_format": {"type": "json_schema"}}
# Servers differ in the optional fields that they refuse. The first set that one accepts is kept.
# Thinking counts towards a reply's limit, and some models refuse a high one.
_FIELD_SETS: tuple[Fields, ...] = (
    {"max_tokens": 16_000, "temperature": 0, "logprobs": True, "top_logprobs": 10} | _JSON,
    {"max_completion_tokens": 16_000} | _JSON,
    {"max_tokens": _LOW_REPLY_LIMIT},
)


class Chat:
    def __init__(self, settings: JudgeSettings) -> None:
        key = read_key("BIASINDEX_CHAT_KEY")
        endpoint = Endpoint(
            settings.chat_url, "chat_url and chat_model", "BIASINDEX_CHAT_KEY", key, moderates=True
        )
        headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {key}"} if key else {})
        self.name = settings.chat_model
        self._timeout = settings.timeout_seconds
        self._client = httpx.Client(base_url=endpoint.url, headers=headers, timeout=self._timeout)
        self._server = ModelServer(endpoint, settings.concurrency, chat_budget(settings))
        self.usage = self._server.usage
        self._own_fields: Fields = settings.chat_fields
        self._accepted: Fields | None = None
        self._finding_out = threading.Lock()

    def ask(self, text: str, questions: Sequence[Predicate | Choice]) -> Answers:
        return self.fill(Form(text, questions)).answers

    def fill(self, form: Form) -> FilledForm:
        """Raises PageUnjudged or JudgeStopped."""
        with self._finding_out:
            if self._accepted is None:
                return self._fill_with_any_fields(form)
        try:
            return self._fill_with(self._accepted, form)
        except RequestRejected as error:
            # A long page and the reply's limit must fit in the model's context together.
            lower = {name: _LOW_REPLY_LIMIT for name in REPLY_LIMIT_FIELDS if name in self._accepted}
            fields = self._accepted | lower
            is_same = self._request(fields, form) == self._request(self._accepted, form)
            if is_same or not error.reply.blames_reply_limit:
                raise
        return self._fill_with(fields, form)

    def _fill_with_any_fields(self, form: Form) -> FilledForm:
        for fields in _FIELD_SETS[:-1]:
            try:
                return self._fill_with(fields, form)
            except RequestRejected as error:
                if not error.reply.may_be_for_a_field:
                    raise
        return self._fill_with(_FIELD_SETS[-1], form)

    def _fill_with(self, fields: Fields, form: Form) -> FilledForm:
        def parse(body: bytes, bill: Bill) -> FilledForm:
            completion = Completion.model_validate_json(body)
            self._accepted = self._accepted or fields
            if (usage := completion.usage) and usage.prompt_tokens:
                bill.tokens = Tokens(usage.prompt_tokens, usage.output_tokens)
            return form.read(completion)

        request = self._request(fields, form)
        body = json.dumps(request).encode()
        most = Tokens(len(body), max(request.get(name, 0) for name in REPLY_LIMIT_FIELDS))
        return self._server.call(partial(self._send, body), most, parse)

    def _request(self, fields: Fields, form: Form) -> Fields:
        own = self._own_fields
        replaced = [*REPLY_LIMIT_FIELDS] if own.keys() & REPLY_LIMIT_FIELDS else []
        replaced += ["top_logprobs"] if own.get("logprobs") is False else []
        optional = {name: value for name, value in fields.items() if name not in replaced}
        if "response_format" in optional:
            schema = {"name": "answers", "strict": True, "schema": form.schema}
            optional["response_format"] = optional["response_format"] | {"json_schema": schema}
        return {"model": self.name, "messages": [{"role": "user", "content": form.prompt}]} | optional | own

    def _send(self, request: bytes) -> ServerReply:
        try:
            with self._client.stream("POST", "chat/completions", content=request) as response:
                body = read_body(response.iter_bytes(), self._timeout)
        except httpx.TimeoutException:
            raise TimeoutError from None
        except httpx.HTTPError:
            raise ConnectionError from None
        return ServerReply(response.status_code, body, response.headers)
