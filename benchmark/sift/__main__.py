"""Measure the offline classifier: accuracy and calibration on unseen domains, made-up cases, and speed.

python -m benchmark.sift --corpus DIR
"""

import statistics
import time
from collections import Counter
from collections.abc import Sequence

from benchmark.corpus import corpus_parser
from benchmark.sift import HELD_OUT_CASES, MISMATCH
from biasindex.sift import QualityVector, Sifter, SiftSettings
from biasindex.sift.offline.classifier import OfflineClassifier
from biasindex.sift.quality import COMMERCIAL_TIERS
from training.sift.cases import FITTED_CASES, Case, corpus_cases, written_cases
from training.sift.fit import fit, splits

FOLDS = 10
SHUFFLES = 3
CONFIDENCE_BANDS = ((0, 0.5), (0.5, 0.7), (0.7, 0.9), (0.9, 1))

Scored = Sequence[tuple[Case, QualityVector]]


def main() -> None:
    real, written = corpus_cases(corpus_parser(__doc__).parse_args().corpus), written_cases(FITTED_CASES)
    scored = cross_validate(real, written)
    print(f"{len(real)} corpus pages, {FOLDS} folds by domain, mean of {SHUFFLES} shuffles")
    report_accuracy(scored)
    report_calibration(scored)
    report_held_out(real)
    report_speed(real)


def cross_validate(real: list[Case], written: list[Case]) -> Scored:
    scored = []
    for seed in range(SHUFFLES):
        for fitted, unrelated, held in splits(real, written, FOLDS, seed):
            classifier = OfflineClassifier(fit(fitted, unrelated))
            scored += [(case, classifier.vector_of(case.result)) for case in held]
    return scored


def accuracy(scored: Scored) -> float:
    return statistics.fmean(case.label == vector.tier for case, vector in scored)


def report_accuracy(scored: Scored) -> None:
    parts = {
        "all": scored,
        "half used to design it": [pair for pair in scored if pair[0].in_design_half],
        "other half": [pair for pair in scored if not pair[0].in_design_half],
    }
    for name, part in parts.items():
        commercial = statistics.fmean(
            (case.label in COMMERCIAL_TIERS) == (vector.tier in COMMERCIAL_TIERS) for case, vector in part
        )
        print(f"  {name} ({len(part) // SHUFFLES}): tier {accuracy(part):.1%}, commercial {commercial:.1%}")
    for tier, count in Counter(case.label for case, _ in scored).most_common():
        recall = accuracy([pair for pair in scored if pair[0].label == tier])
        print(f"  {tier} ({count // SHUFFLES}): recall {recall:.0%}")


def report_calibration(scored: Scored) -> None:
    print("Confidence, against the share that is right")
    error = 0.0
    for low, high in CONFIDENCE_BANDS:
        if band := [pair for pair in scored if low < pair[1].confidence <= high]:
            said = statistics.fmean(vector.confidence for _, vector in band)
            error += abs(said - accuracy(band)) * len(band) / len(scored)
            print(f"  {low} to {high} ({len(band) // SHUFFLES}): says {said:.0%}, is {accuracy(band):.0%}")
    print(f"  expected calibration error {error:.3f}")


def report_held_out(real: list[Case]) -> None:
    classifier, cases = OfflineClassifier(), written_cases(HELD_OUT_CASES)
    print(f"{len(cases)} made-up results that were never fitted, with the saved weights")
    for label, count in Counter(case.label for case in cases).items():
        vectors = [classifier.vector_of(case.result) for case in cases if case.label == label]
        right = sum(v.domain_content_mismatch if label == MISMATCH else v.tier == label for v in vectors)
        print(f"  {label}: {right} of {count}")
    others = [case for case in (*cases, *written_cases(FITTED_CASES), *real) if case.label != MISMATCH]
    accused = sum(classifier.vector_of(case.result).domain_content_mismatch for case in others)
    print(f"  mismatch wrongly found: {accused} of {len(others)} other results, the corpus included")


def report_speed(real: list[Case]) -> None:
    sifter, times = Sifter(SiftSettings(index="off")), []
    for start in range(0, len(real) - 19, 20):
        results = [case.result for case in real[start : start + 20]]
        began = time.process_time()
        sifter.annotate(results).as_json()
        times.append(1000 * (time.process_time() - began))
    print(f"20 results, CPU time: median {statistics.median(times):.1f} ms, most {max(times):.1f} ms")


if __name__ == "__main__":
    main()
