"""The desk as its own process, on a project whose corrections.yml an editor began by hand."""

import re
from contextlib import contextmanager

from biasindex.project.corrections import corrections_file, load_corrections
from tests.drills.processes import ending, running
from tests.review.office import Desk


def by_hand(url, reason="Row #4"):
    return f"# Mine\n- url: {url}  # ask legal\n  q1: no\n  reason: {reason}\n  date: 2026-11-03\n"


def begun_by_hand(office, folder):
    corrections_file(project := office.copy(folder)).write_text(by_hand(office.url("acme", 0)))
    return project


def reasons(project):
    return [correction.reason for correction in load_corrections(project)]


def overrule(desk, office, reason):
    return desk.decide(office.url("bolt", 0), answers={"no_honest_exit": "no"}, reason=reason)


@contextmanager
def desk_process(project, **options):
    with running(project.root, "review", "--port", 0, **options) as process:
        address = re.search(r"http\S+", process.stderr.readline())[0]
        with Desk(address) as desk:
            yield process, desk
        process.kill()
        ending(process)
