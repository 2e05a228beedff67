"""The data that a draft keeps beside its text, in front matter or `export const`, for a layout to draw."""

import re
import tomllib

from biasindex.read.limits import MAX_MARKDOWN_CHARS, PageTooLarge
from biasindex.read.literals import read_literal, read_yaml
from biasindex.read.markup_words import name_words

# These describe the page, and are not on it.
_ABOUT_THE_PAGE = frozenset(
    """title description excerpt summary abstract seo meta metadata og twitter schema jsonld ld structured
    head tags keywords categories category topics author authors date image images cover alt layout slug
    aliases redirect redirects related sidebar menu nav breadcrumb breadcrumbs toc canonical
    sitemap""".split()
)
_COMPARISON_WORDS = frozenset(
    """table comparison comparisons compare matrix rows pros cons features strengths weaknesses limitations
    drawbacks advantages disadvantages competitors alternatives""".split()
)
_YAML_FIELD = re.compile(r"^([\w-]++)[ \t]*+:.*+(?:\n(?![\w-]++[ \t]*+:).*+)*+", re.M)
_PATH = re.compile(r"[A-Za-z_$][\w$]*+(?:\??\.[\w$]++)*+")
_FRONT_MATTER_NAMES = ("props", "frontmatter", "frontMatter", "page", "data")
_TYPE_NOTE = re.compile(r"(?: (?:as|satisfies) [\w<>\[\]]{1,60})?;?$")
_MAX_FRONT_MATTER_CHARS = 100_000


class DraftData:
    def __init__(self) -> None:
        self._values: dict[str, object] = {}
        self._used: list[object] = []
        self._placed_chars = 0
        self._unread: dict[str, str] = {}

    @property
    def unread(self) -> tuple[str, ...]:
        return tuple(self._unread.values())

    def add_front_matter(self, text: str, *, is_toml: bool) -> None:
        """YAML fields are read one by one, so that a slip in one costs no other."""
        if len(text) > _MAX_FRONT_MATTER_CHARS:
            self._unread[""] = "The front matter is too long to read. Move its text into the draft."
        elif is_toml:
            try:
                self._values |= tomllib.loads(text)
            except tomllib.TOMLDecodeError as error:
                if names_comparison(text):
                    self._unread[""] = f"The front matter is not valid TOML: {error}. Correct it."
        else:
            for field in _YAML_FIELD.finditer(text):
                self._add_field(field[1], field[0])

    def add_export(self, name: str, source: str) -> None:
        if (value := read_literal(_TYPE_NOTE.sub("", source.strip()))) is not None:
            self._values[name] = value
        elif name[0].islower() and names_comparison(name):
            self.note_unread(name)

    def look_up(self, expression: str) -> object:
        """The value of "rows" or "frontmatter.table.rows", or None."""
        if not _PATH.fullmatch(expression := expression.strip()):
            return None
        path = expression.replace("?", "").split(".")
        while path and path[0] in _FRONT_MATTER_NAMES and path[0] not in self._values:
            del path[0]
        # With none in the draft, a bare "data" is an import.
        if not path and not _holds_data(self._values):
            return None
        value: object = self._values
        for step in path:
            value = value.get(step) if isinstance(value, dict) else None
        if value is not None:
            self._used.append(value)
            self._placed_chars += len(str(value))
            if self._placed_chars > 2 * MAX_MARKDOWN_CHARS:
                raise PageTooLarge
        return value

    def note_unread(self, name: str) -> None:
        self._unread.setdefault(
            name,
            f"`{name[:60]}` is imported or computed, so its text can't be read. "
            "Write it out in the draft, or check the built HTML page.",
        )

    def note_bare_component(self, name: str) -> None:
        """A <ComparisonTable /> with no props draws the draft's data, or else some that is out of reach."""
        if not _holds_data(self.unused()):
            self.note_unread(name)

    def unused(self) -> dict[str, object]:
        """What the text has not placed. A layout may draw it."""
        return self._without_used(self._values)

    def _without_used(self, values: dict[str, object]) -> dict[str, object]:
        used = set(map(id, self._used))
        return {
            name: self._without_used(value) if isinstance(value, dict) else value
            for name, value in values.items()
            if id(value) not in used and not (values is self._values and _is_about_the_page(name))
        }

    def _add_field(self, name: str, source: str) -> None:
        if _is_about_the_page(name) and name != "title":
            return
        if isinstance(field := read_yaml(source), dict):
            self._values |= field
        elif names_comparison(" ".join(re.findall(r"([\w-]++):", source))):
            self._unread[name] = f"`{name}` in the front matter is not plain, valid YAML. Correct it."


def names_comparison(name: str) -> bool:
    """Whether a name, such as "boltCons" or "ComparisonTable", is that of a comparison's substance."""
    words = name_words(name)
    return not _COMPARISON_WORDS.isdisjoint(words) and "contents" not in words


def _holds_data(values: dict[str, object]) -> bool:
    return any(isinstance(value, list | dict) for value in values.values())


def _is_about_the_page(name: str) -> bool:
    return not _ABOUT_THE_PAGE.isdisjoint(name_words(name)) and not names_comparison(name)
