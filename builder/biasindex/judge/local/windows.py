"""Lays a page out as the runs of tokens that the encoder reads, one at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby

from tokenizers import Tokenizer

from biasindex.judge.local.passages import Passage, passages_of
from biasindex.judge.publisher import PublisherNames
from biasindex.judge.verdict import Publisher
from biasindex.read.document import Document
from biasindex.read.ranking.titles import compares
from biasindex.read.title_parts import title_parts

WINDOW_TOKENS = 256
START, SEPARATOR = 1, 2
# Stands for every name of the publisher. It is a Unicode noncharacter, and a page's own are dropped.
OWN = "\ufdd0"

# The base model never learned these symbols.
_SYMBOLS = str.maketrans(
    {OWN: "", "\ufe0f": "", "🟢": "Yes ", "🔜": "Soon "}
    | dict.fromkeys("🟡🔶◐⚠", "Partly ")
    | dict.fromkeys("🔴✗", "No ")
)
_TITLE_TOKENS, _HEADING_TOKENS, _BEFORE_TOKENS, _HEADINGS_SHOWN = 16, 12, 32, 3
_MAX_CONTEXT = 3 + _TITLE_TOKENS + _HEADINGS_SHOWN * (_HEADING_TOKENS + 1) + _BEFORE_TOKENS
_PIECE_TOKENS = WINDOW_TOKENS - _MAX_CONTEXT - 1
_MAX_CONTEXT_CHARS = 300


@dataclass(slots=True)
class Window:
    """`spans` holds the number of each passage to mark, with where its tokens start and end."""

    tokens: list[int]
    spans: list[tuple[int, int, int]] = field(default_factory=list)


class PageTokens:
    """A page's passages and their tokens, with the publisher's names made one word."""

    def __init__(self, document: Document, publisher: Publisher, tokenizer: Tokenizer) -> None:
        self.document = document
        self.names = PublisherNames(publisher, document)
        self.passages = passages_of(document)
        self._tokenizer = tokenizer
        self._own = tokenizer.token_to_id(OWN)
        title = document.title[:_MAX_CONTEXT_CHARS]
        self._title = self._encode(self._unsigned(title))
        self._tokens = [self._encode(passage.spelled) for passage in self.passages]
        self.title_names_publisher = self._own in self._title
        self.names_publisher = [self._own in tokens for tokens in self._tokens]
        self.names_its_publisher = self._own in self._encode(title) or any(self.names_publisher)

    def windows(self, first_window: int = WINDOW_TOKENS) -> list[Window]:
        """Every passage stands in one, or in several if it is too long for one.

        Training moves the edges by making the first window shorter.
        """
        windows: list[Window] = []
        for run in self._runs():
            needed = sum(len(self._tokens[number]) + 1 for number in run)
            for number, piece in self._pieces(run):
                limit = first_window if len(windows) == 1 else WINDOW_TOKENS
                needed = needed if 0 < needed <= _PIECE_TOKENS else len(piece) + 1
                if not windows or len(windows[-1].tokens) + needed > limit:
                    windows.append(Window(self._context(number)))
                window, needed = windows[-1], 0
                window.spans.append((number, len(window.tokens), len(window.tokens) + len(piece) + 1))
                window.tokens += [*piece, SEPARATOR]
        return windows

    def outline(self) -> list[int]:
        """One window that shows the page's type: its opening, its headings and its words on its publisher."""
        prose: list[list[int]] = []
        labels, own = [], []
        for passage, tokens, is_own in zip(self.passages, self._tokens, self.names_publisher, strict=True):
            if passage.kind in ("heading", "header"):
                if passage.text not in self.document.title:
                    labels.append((passage, tokens[:_HEADING_TOKENS], is_own))
            elif len(prose) < 3 and passage.kind == "sentence" and len(tokens) > 8:
                prose.append(tokens)
            elif is_own:
                own.append(tokens[:24])
        # Minor headings give way, so that a long list's last entries are seen too.
        labels.sort(key=lambda label: 0 if label[2] else min(len(label[0].headings), 3))
        parts = ([self._title], 28), (prose, 52), ([tokens for _, tokens, _ in labels], 104), (own, 64)
        return [START, START, *chain.from_iterable(_joined(runs, room) for runs, room in parts)]

    def _unsigned(self, title: str) -> str:
        """A site adds "| Acme" or "| Acme Blog" to every title, so it says nothing of this page."""
        *others, last = title_parts(title, at_colons=False)
        name_words = max((len(last[start:end].split()) for start, end in self.names.spans(last)), default=1)
        is_signature = others and self.names.owns(last) and len(last.split()) <= name_words + 1
        return title.removesuffix(last).rstrip(" |–—·•»-") if is_signature and not compares(last) else title

    def _encode(self, text: str) -> list[int]:
        text, masked, end = text.translate(_SYMBOLS), [], 0
        for start, next_end in self.names.spans(text):
            masked += [text[end:start], OWN]
            end = next_end
        return self._tokenizer.encode("".join(masked) + text[end:], add_special_tokens=False).ids

    def _runs(self) -> Iterator[list[int]]:
        """Passages that belong in one window: a paragraph, which may take itself back, with its headings."""
        run: list[int] = []
        for _, numbers in groupby(range(len(self.passages)), lambda number: _unit(self.passages, number)):
            run += numbers
            if self.passages[run[-1]].kind not in ("heading", "header"):
                yield run
                run = []
        if run:
            yield run

    def _pieces(self, run: list[int]) -> Iterator[tuple[int, list[int]]]:
        for number in run:
            tokens = self._tokens[number]
            for start in range(0, max(len(tokens), 1), _PIECE_TOKENS):
                yield number, tokens[start : start + _PIECE_TOKENS]

    def _context(self, number: int) -> list[int]:
        """The title, the headings above a passage and, in running text, the end of the passage before it."""
        passage = self.passages[number]
        context = [START, *self._title[:_TITLE_TOKENS], SEPARATOR]
        above = [heading for heading in passage.headings if heading not in self.document.title]
        for heading in above[-_HEADINGS_SHOWN:]:
            context += [*self._encode(f"# {heading[:_MAX_CONTEXT_CHARS]}")[:_HEADING_TOKENS], SEPARATOR]
        if number and passage.kind in ("sentence", "item"):
            context += [*self._tokens[number - 1][-_BEFORE_TOKENS:], SEPARATOR]
        return context


def _unit(passages: Sequence[Passage], number: int) -> tuple[int, int]:
    passage = passages[number]
    return passage.block, number if passage.kind in ("header", "row") else 0


def _joined(runs: list[list[int]], room: int) -> list[int]:
    return [*list(chain.from_iterable(runs))[:room], SEPARATOR]
