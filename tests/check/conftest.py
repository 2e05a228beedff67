import pytest

from biasindex import cli as command_line
from tests.check.scripted import write_page


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """`biasindex check` in this process, in a folder that holds page.md."""
    write_page(tmp_path)
    monkeypatch.chdir(tmp_path)

    def check(*args):
        monkeypatch.setattr("sys.argv", ["biasindex", "check", *args])
        with pytest.raises(SystemExit) as ending:
            command_line.main()
        return ending.value.code or 0, *capsys.readouterr()

    return check
