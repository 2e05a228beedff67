import pytest

from biasindex import retries
from biasindex.judge.choose import open_judge
from biasindex.judge.settings import JudgeSettings
from tests.remote.servers import ChatServer, DecisionsServer

SERVERS = {"luna": DecisionsServer, "chat": ChatServer}


@pytest.fixture(params=SERVERS)
def name(request):
    return request.param


@pytest.fixture
def server(name, monkeypatch):
    monkeypatch.setattr(retries, "FIRST_WAIT_SECONDS", 0)
    monkeypatch.delenv("BIASINDEX_CHAT_KEY", raising=False)
    with SERVERS[name]() as server:
        server.use(monkeypatch)
        yield server


@pytest.fixture
def judge_with(name, server):
    return lambda **settings: open_judge(JudgeSettings(name=name, **settings))


@pytest.fixture
def judge(judge_with):
    return judge_with()
