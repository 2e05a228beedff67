"""The stages of training, each of which is skipped or resumed if it has run before.

1. Train the encoder on two thirds of the vendors, and export it in int8.
2. Fit the heads to its marks on the other third, which are as uncertain as those on a new vendor's pages.
"""

import hashlib
import logging
import random
import shutil
from collections.abc import Sequence
from pathlib import Path

from huggingface_hub import snapshot_download
from tokenizers import Tokenizer

from biasindex.agreement.report import rows_text
from biasindex.errors import InputError
from biasindex.files import replace_text
from biasindex.judge.local.identity import FITTED_FILE, HEADS_FILE
from biasindex.judge.local.reading import Reading
from biasindex.judge.local.windows import PageTokens
from training.examples import Example, one_pass
from training.export import export
from training.fit_encoder import fit
from training.fit_heads import ReadPage, cross_validated, fit_heads
from training.network import from_base
from training.pages import Page, read_pages
from training.planting import planted
from training.recipe import Recipe
from training.remembering import KEPT_FOLDER, RememberingEncoder
from training.scores import score_rows
from training.vocabulary import cut_down
from training.written import written_pages

_RATE = 7e-5
_BASE_FILES = ["config.json", "model.safetensors", "tokenizer.json"]

log = logging.getLogger(__name__)


def train(labels: Sequence[Path], recipe: Recipe, work: Path, out: Path) -> str:
    """Writes the model to `out`, and returns its heads' cross-validated table."""
    pages = [page for page in read_pages(labels) if not page.is_test]
    if unread := [page for page in pages if page.document.skip_reason]:
        log.warning("Left out as unreadable: %s", ", ".join(page.id for page in unread))
    readable = [page for page in pages if not page.document.skip_reason]
    if len({page.is_held_back for page in readable if page.flags}) < 2:
        raise InputError(
            f"{', '.join(map(str, labels))}: too few vendors have labelled comparisons. "
            "A third are held back, so label pages from at least ten."
        )
    return train_on(readable + written_pages(), recipe, work, out)


def train_on(pages: Sequence[Page], recipe: Recipe, work: Path, out: Path) -> str:
    base = _base_folder(recipe.base)
    tokenizer, words = cut_down(base)
    taught = [page for page in pages if not page.is_held_back]
    work = _folder_for(taught, recipe, tokenizer, work)

    log.info("Stage 1 of 2: the encoder learns %d pages, with checkpoints in %s", len(taught), work)
    network = from_base(base, recipe.layers, words)
    fit(network, _passes(taught, recipe.passes, tokenizer), _RATE, work / "checkpoint.pt")
    export(network, tokenizer, work / "model")

    log.info("Stage 2 of 2: fitting the heads on %d others", len(pages) - len(taught))
    table = add_heads(pages, work / "model")
    shutil.copytree(work / "model", out, ignore=shutil.ignore_patterns(KEPT_FOLDER), dirs_exist_ok=True)
    return table


def add_heads(pages: Sequence[Page], model: Path) -> str:
    encoder = RememberingEncoder(model)
    read = [ReadPage(page, Reading(page.document, page.publisher, encoder)) for page in pages]
    replace_text(model / HEADS_FILE, fit_heads(read).model_dump_json() + "\n")
    replace_text(model / FITTED_FILE, "".join(sorted({f"{page.url}\n" for page in pages if page.url})))
    return rows_text(score_rows(cross_validated(read)))


def _passes(pages: Sequence[Page], passes: int, tokenizer: Tokenizer) -> list[Example]:
    """Each has a made-up comparison twice: as it was written, and with sentences planted in it."""
    lots, examples = random.Random(1), []
    for _ in range(passes):
        with_planted = [planted(page, lots) for page in pages if page.is_made_up and page.flags]
        examples += one_pass([*pages, *with_planted], tokenizer, lots)
    return examples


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


def _folder_for(pages: Sequence[Page], recipe: Recipe, tokenizer: Tokenizer, work: Path) -> Path:
    """Other tokens, labels or settings never resume from these checkpoints."""
    digest = hashlib.sha256(repr((recipe, _RATE)).encode())
    for page in pages:
        windows = PageTokens(page.document, page.publisher, tokenizer).windows()
        digest.update(repr((windows, page.page_type, page.flags, page.quotes, page.group)).encode())
    folder = work / digest.hexdigest()[:12]
    folder.mkdir(parents=True, exist_ok=True)
    return folder
