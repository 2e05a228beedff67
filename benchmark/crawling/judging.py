"""The default judge with nothing else to do."""

import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from benchmark.loopback import BRAND


def judging_alone(bodies: Sequence[bytes]) -> tuple[int, float]:
    """Verdicts and seconds, on every core, with the pages already read and the model already loaded."""
    # Imported here, so that the model never weighs on the process that measures memory.
    from biasindex.judge.judging import judge_page
    from biasindex.judge.local import LocalJudge
    from biasindex.judge.verdict import Publisher
    from biasindex.read.page import read_page

    documents = [document for document in map(read_page, bodies) if not document.skip_reason]
    judge, publisher = LocalJudge(), Publisher("vendor.example", BRAND)
    judge.assess(documents[0], publisher)
    started = time.perf_counter()
    with ThreadPoolExecutor(judge.concurrency) as threads:
        verdicts = list(threads.map(lambda document: judge_page(judge, document, publisher), documents))
    return len(verdicts), time.perf_counter() - started
