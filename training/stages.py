"""The stages of training, each of which is skipped or resumed if it has run before.

1. Train the encoder on two thirds of the vendors.
2. Fit the heads to what it reads on the other third, which it has not seen.
3. Teach it that third too, and the planted sentences, and export it.
"""

import hashlib
import logging
import random
from collections.abc import Sequence
from pathlib import Path

from huggingface_hub import snapshot_download

from biasindex.agreement.report import rows_text
from biasindex.errors import InputError
from biasindex.files import replace_text
from biasindex.judge.local.identity import FITTED_FILE, HEADS_FILE
from biasindex.judge.local.reading import Reading
from training.examples import one_pass
from training.export import export
from training.fit_encoder import fit
from training.fit_heads import ReadPage, cross_validated, fit_heads
from training.network import from_base
from training.pages import Page, read_pages
from training.planting import planted
from training.recipe import Recipe
from training.remembering import RememberingEncoder
from training.scores import score_rows
from training.vocabulary import cut_down
from training.written import written_pages

_FIRST_RATE, _SECOND_RATE = 1.4e-4, 6e-5
# So that the second stage forgets nothing of the first.
_REPEATED_SHARE = 0.2
_PLANTINGS = 2
_BASE_FILES = ["config.json", "model.safetensors", "tokenizer.json"]

log = logging.getLogger(__name__)


def train(labels: Sequence[Path], recipe: Recipe, work: Path, out: Path) -> str:
    """Writes the model to `out`, and returns its heads' cross-validated table."""
    pages = [page for page in read_pages(labels) if not page.is_test]
    if unread := [page for page in pages if page.document.skip_reason]:
        log.warning("Left out as unreadable: %s", ", ".join(page.id for page in unread))
    readable = [page for page in pages if not page.document.skip_reason]
    if not any(page.flags and page.is_held_back for page in readable):
        raise InputError(
            f"{', '.join(map(str, labels))}: too few vendors have labelled comparisons. "
            "A third of them calibrate the model, so label pages from at least ten."
        )
    return train_on(readable + written_pages(), recipe, work, out)


def train_on(pages: Sequence[Page], recipe: Recipe, work: Path, out: Path) -> str:
    first, held_back = ([page for page in pages if page.is_held_back == held] for held in (False, True))
    base, work = _base_folder(recipe.base), _folder_for(pages, recipe, work)
    tokenizer, words = cut_down(base)
    network, lots = from_base(base, recipe.layers, words), random.Random(0)

    log.info("Stage 1 of 3: training on %d pages, with checkpoints in %s", len(first), work)
    examples = [example for _ in range(recipe.passes) for example in one_pass(first, tokenizer, lots)]
    fit(network, examples, _FIRST_RATE, work / "first.pt")

    log.info("Stage 2 of 3: fitting the heads on %d other pages", len(held_back))
    export(network, tokenizer, work / "first")
    encoder = RememberingEncoder(work / "first")
    read = [ReadPage(page, Reading(page.document, page.publisher, encoder)) for page in pages]
    heads = fit_heads(read)

    log.info("Stage 3 of 3: training on those too")
    fit(network, one_pass(second_stage_pages(pages, lots), tokenizer, lots), _SECOND_RATE, work / "second.pt")
    export(network, tokenizer, out)
    replace_text(out / HEADS_FILE, heads.model_dump_json() + "\n")
    replace_text(out / FITTED_FILE, "".join(sorted({f"{page.url}\n" for page in pages if page.url})))
    return rows_text(score_rows(cross_validated(read)))


def second_stage_pages(pages: Sequence[Page], lots: random.Random) -> list[Page]:
    real = [page for page in pages if not page.is_made_up]
    made_up = [planted(page, lots) for page in pages if page.is_made_up for _ in range(_PLANTINGS)]
    return made_up + [page for page in real if page.is_held_back or lots.random() < _REPEATED_SHARE]


def _base_folder(base: str) -> Path:
    try:
        folder = (
            Path(base) if Path(base).is_dir() else Path(snapshot_download(base, allow_patterns=_BASE_FILES))
        )
    except (OSError, ValueError) as error:
        cause = str(error).partition("\n")[0]
        raise InputError(f"{base} could not be downloaded ({cause}). Give its folder with --base.") from None
    for name in _BASE_FILES:
        if not (folder / name).is_file():
            raise InputError(f"{base} has no {name}. Give a DeBERTa-v3 model with --base.")
    return folder


def _folder_for(pages: Sequence[Page], recipe: Recipe, work: Path) -> Path:
    """Other pages, labels or settings never resume from these checkpoints."""
    inputs = [(p.document.text_hash, p.publisher, p.page_type, p.flags, p.quotes, p.group) for p in pages]
    folder = work / hashlib.sha256(repr((recipe, inputs)).encode()).hexdigest()[:12]
    folder.mkdir(parents=True, exist_ok=True)
    return folder
