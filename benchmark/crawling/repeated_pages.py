"""`biasindex update` for sites that repeat a few hundred pages: python -m MODULE PROJECT

The default judge reads each distinct text once, while the crawl goes on, and stays loaded. The other
pages get a copy of its answer, with the quotes, so the run holds as much as if it had read them all.
"""

import pickle
import sys
from pathlib import Path

from biasindex.judge.local import LocalJudge
from biasindex.judge.verdict import Assessment, Publisher
from biasindex.project import Project
from biasindex.read.document import Document
from biasindex.update import update


class RepeatingJudge(LocalJudge):
    def __init__(self) -> None:
        super().__init__()
        self._answers: dict[str, bytes] = {}

    def assess(self, document: Document, publisher: Publisher) -> Assessment:
        if document.text_hash not in self._answers:
            self._answers[document.text_hash] = pickle.dumps(super().assess(document, publisher))
        return pickle.loads(self._answers[document.text_hash])


if __name__ == "__main__":
    summary = update(Project(Path(sys.argv[1])), judge=RepeatingJudge())
    sys.exit("\n".join(summary.problems()) if summary.failed else 0)
