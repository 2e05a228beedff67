import pytest

from biasindex.errors import InputError
from biasindex.project import Project
from biasindex.project.companies import load_companies
from biasindex.project.scaffold import init_project
from biasindex.store.store import Store


def test_an_empty_project_has_no_companies_and_no_runs(tmp_path, cli):
    result = cli("init", "my index", cwd=tmp_path)
    project = Project.open(tmp_path / "my index")
    assert "cd 'my index'" in result.stdout
    assert (load_companies(project), Store(project.data).run_count()) == ([], 0)


def test_the_starter_lists_every_company_in_its_store(tmp_path):
    project = init_project(tmp_path, starter=True)
    stored = Store(project.data).current_companies()
    assert {company.domain for company in load_companies(project)} == set(stored) != set()


def test_what_is_already_there_is_kept(tmp_path):
    (tmp_path / ".gitignore").write_text("mine")
    init_project(tmp_path)
    assert {"mine", ".cache/"} <= set((tmp_path / ".gitignore").read_text().splitlines())
    with pytest.raises(InputError, match="already exists"):
        init_project(tmp_path, starter=True)
    with pytest.raises(InputError, match="is a file"):
        init_project(tmp_path / ".gitignore")


def test_another_folder_is_no_project(tmp_path):
    with pytest.raises(InputError, match="biasindex init"):
        Project.open(tmp_path)
