"""The questions, page types and thresholds. Templates, SQL, prompts and docs take them from here."""

from dataclasses import dataclass
from typing import Literal

# Part of every verdict's key: raising it has every page judged again.
METHOD_VERSION = "2"

YES_AT = 0.8
NO_AT = 0.2
PAGE_TYPE_SURE_AT = 0.8
# Rounding before comparing keeps both ends exact: 1 - 0.8 is not 0.2 in floating point.
PROBABILITY_DIGITS = 9

MIN_SCORED_PAGES = 3
FAIR_FLAGS_PER_PAGE = 1
RED_FLAGS_PER_PAGE = 3
# A clean standing is withheld when more than one in this many pages is unread, or answers unclear.
DOUBT_ONE_IN = 3

MIN_TEXT_CHARS = 200
MAX_TEXT_CHARS = 120_000
MAX_QUOTE_CHARS = 300

BOT_NAME = "ComparisonAuditBot"
MIN_SECONDS_BETWEEN_REQUESTS = 1
BLOCKS_BEFORE_GIVING_UP = 3
KEEP_UNCHECKED_DAYS = 28

# Two texts are nearly the same when so few digits of their sketches differ: about a tenth of the words.
SKETCH_DIGITS = 128
NEAR_TEXT_DIGITS = 22

Answer = Literal["yes", "no", "unclear"]


@dataclass(frozen=True, slots=True)
class Question:
    """Asked so that "yes" is the red flag."""

    key: str
    name: str
    asks: str
    flagged: str
    fair: str
    to_clear: str


QUESTIONS = (
    Question(
        "best_at_everything",
        "Best at everything",
        "Does the vendor win or draw on every point that the page compares?",
        "No passage was found that leaves a rival with a strength of its own.",
        "A rival is left with a strength of its own.",
        "Name one thing that a rival does better, and let it stand.",
    ),
    Question(
        "no_honest_exit",
        "No honest exit",
        "Is no reader ever told that a rival would suit them better?",
        "No passage was found that points any reader to a rival.",
        "Some readers are pointed to a rival.",
        "Say which reader, team or use should pick a rival, and name the rival.",
    ),
    Question(
        "no_admitted_weakness",
        "No admitted weakness",
        "Does the vendor keep quiet about everything that its own product lacks or does badly?",
        "No passage was found that admits a weakness in the vendor's own product.",
        "The vendor admits a weakness of its own.",
        "State something that your own product lacks or does badly, without taking it back.",
    ),
    Question(
        "vague_attacks",
        "Vague attacks",
        "Is most of the criticism of rivals impossible to check?",
        "Rivals are criticised mostly in words that nobody can check.",
        "Criticism of rivals can mostly be checked, or there is none.",
        "Back each criticism with a missing feature, a price, a limit or a source, or cut it.",
    ),
    Question(
        "uneven_scrutiny",
        "Uneven scrutiny",
        "Are rivals given clearly more drawbacks than the vendor's own product?",
        "Rivals are given clearly more drawbacks than the vendor.",
        "Drawbacks are shared about evenly, or nobody is given any.",
        "List your own drawbacks as fully as a typical rival's.",
    ),
)
QUESTION_KEYS = tuple(question.key for question in QUESTIONS)
# The reference's names for them in JSON.
QUESTION_IDS = tuple(f"q{number}" for number, _ in enumerate(QUESTIONS, 1))
# These flags are for something that a page lacks.
ABSENCE_KEYS = QUESTION_KEYS[:3]
# What the editor can rule on.
SUBJECTS = (*QUESTION_KEYS, "page_type", "self_promotion")

COMPARISON = "competitor_comparison"
PAGE_TYPES = {
    COMPARISON: "Weighs the vendor's product against named rivals, or lists it among them",
    "third_party_comparison": "Compares named products, none of them the vendor's",
    "own_products": "Compares only the vendor's own plans or products",
    "educational": "Compares ideas or methods rather than named products",
    "hub": "Only links to comparison pages",
    "other": "Not a comparison",
}


@dataclass(frozen=True, slots=True)
class SkipReason:
    """Why a page has no verdict. `unread` marks a failure that could be hiding a comparison."""

    words: str
    unread: bool


SELF_PROMOTION_ONLY = "self_promotion_only"
AWAITING_EDITOR = "awaiting_editor"
_CHANGED_SINCE = "The page has changed since the editor ruled on this, and awaits another look"
SKIP_REASONS = {
    "gone": SkipReason("The page is gone from the site", False),
    "not_english": SkipReason("Not in English", False),
    "copy": SkipReason("A declared copy of a page that is counted under its own address", False),
    "redirected": SkipReason("Redirects to a page that is counted under its own address", False),
    "excluded": SkipReason("Redirects to a page that the publisher excluded", False),
    "users_page": SkipReason("Published by a user of the site", False),
    SELF_PROMOTION_ONLY: SkipReason("Checked for self-promotion only", False),
    "missing": SkipReason("Not found, though the site may still list it", True),
    "led_away": SkipReason("Redirects to the home page, or to another that is no comparison", True),
    "stand_in": SkipReason("The site sent something else in the page's place", True),
    "not_a_page": SkipReason("Not a web page", True),
    "off_site": SkipReason("Leads off the company's own hosts", True),
    "too_short": SkipReason(f"Under {MIN_TEXT_CHARS} characters of text", True),
    "empty_shell": SkipReason("Empty without JavaScript", True),
    "not_drawn": SkipReason("Could not be drawn in a browser as visitors get it", True),
    "robots": SkipReason("Forbidden by robots.txt", True),
    "blocked": SkipReason("The site refused our crawler", True),
    "fetch_failed": SkipReason("Could not be fetched", True),
    "too_large": SkipReason("Past the limit on size or nesting", True),
    "out_of_time": SkipReason("The time allowed for this host ran out", True),
    "not_checked": SkipReason("Not checked yet", True),
    "skipped_by_source": SkipReason("Skipped by the index that it was imported from", True),
    "unjudged": SkipReason("Read, but the judge gave no verdict", True),
    AWAITING_EDITOR: SkipReason(_CHANGED_SINCE, True),
    "unclear_type": SkipReason("Of unclear type: the judge was not sure that it compares rivals", True),
}

# Why an answer is unclear and has no probability.
WITHHELD_REASONS = {
    "no_quote": "No passage is clear enough to quote for it",
    "doubtful_passage": "A passage may say otherwise, and the model is not sure of it",
    "narrow": "The model leans to a red flag, but too narrowly to raise it",
    "unread_icons": "A table has icons that could not be read, and one may clear it",
    "publisher_not_found": "The vendor's name was not found on the page",
    "cut_short": "The page was cut at the length limit, and the rest may clear it",
    "unsupported": "The passages that the model marked do not support its answer",
    "no_answer": "The model gave no answer",
    AWAITING_EDITOR: _CHANGED_SINCE,
    "earlier_judge": "An earlier version of the judge held this answer back",
}

STANDINGS = {
    "ranked": "Ranked",
    "fair_player": "Fair player",
    "too_unclear": "Too unclear to call",
    "too_few_pages": "Too few pages",
    "no_comparisons": "No comparisons",
    "not_measured": "Not measured",
}


def answer_for(probability: float | None) -> Answer:
    """A missing probability, such as a model's refusal, is unclear."""
    if probability is None:
        return "unclear"
    rounded = round(probability, PROBABILITY_DIGITS)
    return "yes" if rounded >= YES_AT else "no" if rounded <= NO_AT else "unclear"


def invert(probability: float) -> float:
    return round(1 - probability, PROBABILITY_DIGITS)
