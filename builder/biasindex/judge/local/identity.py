"""Names the local judge by every file that decides its verdicts."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from biasindex.errors import InputError
from biasindex.judge.verdict import JudgeIdentity
from biasindex.read.english import WORD_LIST

BUNDLED_MODEL = Path(__file__).with_name("model")
MODEL_FILES = "encoder.onnx", "words.npy", "tokenizer.json", "heads.json"
ENCODER_FILE, WORDS_FILE, TOKENIZER_FILE, HEADS_FILE = MODEL_FILES

# The address of each page that the model was fitted on, one a line. It decides no verdict.
FITTED_FILE = "fitted_pages.txt"

_PACKAGE = Path(__file__).parents[2]
# The rest of the reader decides the text, which is part of a verdict's key by itself.
_RULES = (
    "domains.py",
    "method.py",
    "judge/local/*.py",
    "judge/evidence.py",
    "judge/judging.py",
    "judge/publisher.py",
    "judge/self_promotion.py",
    "judge/verdict.py",
    "read/document.py",
    "read/english.py",
    "read/sentences.py",
    "read/ticks.py",
    "read/title_parts.py",
    "read/ranking/[!.]*.*",
)


def rule_files() -> list[Path]:
    return [*(path for pattern in _RULES for path in sorted(_PACKAGE.glob(pattern))), WORD_LIST]


def identity_of_model(folder: Path) -> JudgeIdentity:
    """The model's name is a digest of its weights, then "+", then a digest of the rules around them."""
    try:
        weights = _digest(_file_digest(folder / name) for name in MODEL_FILES)
    except OSError as error:
        raise InputError(
            f"{error.filename}: {error.strerror}. "
            "Name a folder that `python -m training` wrote, or install biasindex again."
        ) from None
    # Read as text, so that a checkout's line endings change nothing.
    rules = _digest(hashlib.sha256(path.read_text("utf-8").encode()).digest() for path in rule_files())
    return JudgeIdentity("local", f"{weights[:12]}+{rules[:6]}")


def _file_digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _digest(digests: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(digests)).hexdigest()
