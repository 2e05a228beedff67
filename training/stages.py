"""The stages of training, each of which is skipped or resumed if it has run before.

1. Train two encoders, each without another third of the vendors. Each marks the pages that it has not seen.
2. Average the two, and teach the result every page once more. That is the encoder that ships.
3. Fit the heads to the marks of the first stage, which are as uncertain as those on a new vendor's pages.
"""

import hashlib
import logging
import random
from collections.abc import Sequence
from pathlib import Path

from huggingface_hub import snapshot_download
from tokenizers import Tokenizer

from biasindex.agreement.report import rows_text
from biasindex.errors import InputError
from biasindex.files import replace_text
from biasindex.judge.local.identity import FITTED_FILE, HEADS_FILE
from biasindex.judge.local.reading import Reading
from training.examples import Example, one_pass
from training.export import export
from training.fit_encoder import fit
from training.fit_heads import ReadPage, cross_validated, fit_heads
from training.network import Network, averaged, from_base
from training.pages import ENCODERS, Page, read_pages
from training.planting import planted
from training.recipe import Recipe
from training.remembering import RememberingEncoder
from training.scores import score_rows
from training.vocabulary import cut_down
from training.written import written_excerpts, written_pages

_FIRST_RATE, _SECOND_RATE = 1.4e-4, 6e-5
_BASE_FILES = ["config.json", "model.safetensors", "tokenizer.json"]

log = logging.getLogger(__name__)


def train(labels: Sequence[Path], recipe: Recipe, work: Path, out: Path) -> str:
    """Writes the model to `out`, and returns its heads' cross-validated table."""
    pages = [page for page in read_pages(labels) if not page.is_test]
    if unread := [page for page in pages if page.document.skip_reason]:
        log.warning("Left out as unreadable: %s", ", ".join(page.id for page in unread))
    readable = [page for page in pages if not page.document.skip_reason]
    if len({page.held_back_from for page in readable if page.flags}) <= ENCODERS:
        raise InputError(
            f"{', '.join(map(str, labels))}: too few vendors have labelled comparisons. "
            "They are divided into thirds, so label pages from at least ten."
        )
    return train_on(readable + written_pages(), written_excerpts(), recipe, work, out)


def train_on(pages: Sequence[Page], excerpts: Sequence[Page], recipe: Recipe, work: Path, out: Path) -> str:
    base, work = _base_folder(recipe.base), _folder_for([*pages, *excerpts], recipe, work)
    tokenizer, words = cut_down(base)
    networks: list[Network] = []
    read: list[ReadPage] = []
    for fold in range(ENCODERS):
        log.info("Stage 1 of 3: encoder %d of %d, with checkpoints in %s", fold + 1, ENCODERS, work)
        seen = [page for page in pages if page.held_back_from != fold]
        networks.append(from_base(base, recipe.layers, words))
        fit(networks[-1], _passes(seen, recipe.passes, tokenizer, fold), _FIRST_RATE, work / f"{fold}.pt")
        export(networks[-1], tokenizer, work / str(fold))
        encoder = RememberingEncoder(work / str(fold))
        read += [
            ReadPage(p, Reading(p.document, p.publisher, encoder)) for p in pages if p.held_back_from == fold
        ]

    log.info("Stage 2 of 3: their average learns all %d pages", len(pages))
    network = averaged(networks)
    fit(network, _last_pass(pages, excerpts, tokenizer), _SECOND_RATE, work / "all.pt")
    export(network, tokenizer, out)

    log.info("Stage 3 of 3: fitting the heads")
    replace_text(out / HEADS_FILE, fit_heads(read).model_dump_json() + "\n")
    replace_text(out / FITTED_FILE, "".join(sorted({f"{page.url}\n" for page in pages if page.url})))
    return rows_text(score_rows(cross_validated(read)))


def _passes(pages: Sequence[Page], passes: int, tokenizer: Tokenizer, seed: int) -> list[Example]:
    """Each has a made-up comparison twice: as it was written, and with sentences planted in it."""
    lots, examples = random.Random(seed), []
    for _ in range(passes):
        with_planted = [planted(page, lots) for page in pages if page.is_made_up and page.flags]
        examples += one_pass([*pages, *with_planted], tokenizer, lots)
    return examples


def _last_pass(pages: Sequence[Page], excerpts: Sequence[Page], tokenizer: Tokenizer) -> list[Example]:
    """Excerpts teach oblique concessions but blunt the marks on real pages, so those have the last word."""
    lots, examples = random.Random(0), _passes(pages, 1, tokenizer, ENCODERS)
    middle = len(examples) // 2
    first_half = examples[:middle] + one_pass(excerpts, tokenizer, lots)
    lots.shuffle(first_half)
    return first_half + examples[middle:]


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
