"""From settings to a judge. One that can't start is an error: no other judge ever stands in for it."""

import hashlib
import json
import os

from biasindex import method
from biasindex.errors import InputError
from biasindex.inputs import validate
from biasindex.judge.interface import Judge, Model
from biasindex.judge.remote.spending import LUNA_DOLLARS_PER_MILLION
from biasindex.judge.settings import JUDGE_NAMES, LUNA_MODEL, REPLY_LIMIT_FIELDS, JudgeSettings
from biasindex.judge.verdict import JudgeIdentity

# Over all of a typical comparison page's requests. Thinking is extra.
_TOKENS_PER_PAGE = {"luna": 12_000, "chat": 8_000}
_FROM_ENVIRONMENT = {"chat_url": "BIASINDEX_CHAT_URL", "chat_model": "BIASINDEX_CHAT_MODEL"}


def open_judge(settings: JudgeSettings, name: str | None = None) -> Judge:
    """`name` is the `--judge` option; without it, the settings decide."""
    settings = _in_force(settings, name)
    if settings.name == "local":
        from biasindex.judge.local import LocalJudge

        return LocalJudge(settings.local_model)
    if settings.name == "luna":
        from biasindex.judge.remote.luna_judge import LunaJudge

        return LunaJudge(open_model(settings), identity_of(settings), settings.concurrency)
    from biasindex.judge.remote.chat import Chat
    from biasindex.judge.remote.chat_judge import ChatJudge

    return ChatJudge(Chat(settings), identity_of(settings), settings.concurrency)


def open_model(settings: JudgeSettings, name: str | None = None) -> Model:
    settings = _in_force(settings, name)
    if settings.name == "luna":
        from biasindex.judge.remote.luna import Luna

        return Luna(settings)
    if settings.name == "chat":
        from biasindex.judge.remote.chat import Chat

        return Chat(settings)
    raise InputError("The local judge has no model to ask. Choose luna or chat.")


def identity_of(settings: JudgeSettings, name: str | None = None) -> JudgeIdentity:
    """Needs no key and calls no server. A remote judge's version ends in a digest of how it asks."""
    settings = _in_force(settings, name)
    if settings.name == "local":
        return open_judge(settings).identity
    from biasindex.judge.remote.prompts import all_wording

    model, fields = (
        (LUNA_MODEL, {}) if settings.name == "luna" else (settings.chat_model, settings.chat_fields)
    )
    # A reply that reaches its limit is never used, so the limit decides no verdict.
    deciding = {key: value for key, value in fields.items() if key not in REPLY_LIMIT_FIELDS}
    asking = json.dumps([all_wording(settings.name), deciding], sort_keys=True)
    digest = hashlib.sha256(asking.encode()).hexdigest()[:6]
    return JudgeIdentity(settings.name, model, f"{method.METHOD_VERSION}-{digest}")


def estimate_dollars(settings: JudgeSettings, name: str | None, pages: int) -> float | None:
    """A rough price for that many typical pages, or None if no price is set. Needs no key or server."""
    settings = _in_force(settings, name)
    if settings.name == "local":
        return 0.0
    price = LUNA_DOLLARS_PER_MILLION if settings.name == "luna" else settings.chat_dollars_per_million_tokens
    return pages * _TOKENS_PER_PAGE[settings.name] * price / 1e6 if price else None


def _in_force(settings: JudgeSettings, name: str | None) -> JudgeSettings:
    """The settings under the command line's choice and, for `chat`, the environment."""
    if name == "":
        raise InputError(f"--judge: no judge is named. Use one of: {', '.join(JUDGE_NAMES)}.")
    if name is not None:
        settings = validate(JudgeSettings, settings.model_dump() | {"name": name}, "--judge")
    if settings.name != "chat":
        return settings
    for key, variable in _FROM_ENVIRONMENT.items():
        if value := os.environ.get(variable):
            settings = validate(JudgeSettings, settings.model_dump() | {key: value}, variable)
        if not getattr(settings, key):
            raise InputError(
                f"The chat judge needs {key}. Set it under [judge] in site.toml, or set {variable}."
            )
    return settings
