import pytest

from biasindex.project import Project


@pytest.fixture
def saved(tmp_path):
    """A project whose site/ holds this one file."""

    def save(name, content):
        (tmp_path / "site").mkdir(exist_ok=True)
        (tmp_path / "site" / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return Project(tmp_path)

    return save
