"""The four tables of a run. docs/data.md describes them."""

from collections.abc import Sequence
from typing import Any

import pyarrow as pa

from biasindex.method import QUESTION_KEYS

FORMAT_VERSION = 2

_TEXT = pa.string()
_TEXTS = pa.list_(_TEXT)
_BY_QUESTION = pa.map_(_TEXT, _TEXT)
_RUN = ("run", pa.int32())
_EVIDENCE = pa.struct([(name, _TEXT) for name in ("question", "kind", "quote", "row", "column")])

SCHEMAS = {
    "runs": pa.schema(
        [
            ("format_version", pa.int32()),
            ("day", pa.date32()),
            ("kind", _TEXT),
            ("credit", _TEXT),
            ("sample", pa.bool_()),
            ("release_digest", _TEXT),
            ("previous_digest", _TEXT),
            _RUN,
        ]
    ),
    "companies": pa.schema(
        [
            ("domain", _TEXT),
            ("company", _TEXT),
            ("category", _TEXT),
            ("hosts", _TEXTS),
            ("aliases", _TEXTS),
            ("product_names", _TEXTS),
            ("not_mentions", _TEXTS),
            ("status", _TEXT),
            ("listed", pa.bool_()),
            ("partly_discovered", pa.bool_()),
            ("naming", _TEXT),
            ("name_guesses", _TEXTS),
            ("last_searched", pa.date32()),
            _RUN,
        ]
    ),
    "observations": pa.schema(
        [
            ("domain", _TEXT),
            ("url", _TEXT),
            ("first_seen", pa.date32()),
            ("title", _TEXT),
            ("lang", _TEXT),
            ("http_status", pa.int32()),
            ("final_url", _TEXT),
            ("text_hash", _TEXT),
            ("text_chars", pa.int32()),
            ("skip_reason", _TEXT),
            ("verdict_key", _TEXT),
            ("last_read", pa.date32()),
            ("removed", pa.bool_()),
            ("truncated", pa.bool_()),
            ("text_group", _TEXT),
            ("seen_in_browser", pa.bool_()),
            ("wording_hash", _TEXT),
            ("sketch", _TEXT),
            ("quotes_found", pa.map_(_TEXT, pa.bool_())),
            ("linked_sites", pa.map_(_TEXT, _TEXT)),
            _RUN,
        ]
    ),
    "verdicts": pa.schema(
        [
            ("verdict_key", _TEXT),
            ("judge", _TEXT),
            ("model", _TEXT),
            ("method_version", _TEXT),
            ("judged_on", pa.date32()),
            ("imported", pa.bool_()),
            ("page_type", _TEXT),
            ("page_type_confidence", pa.float64()),
            *((key, pa.float64()) for key in QUESTION_KEYS),
            ("withheld", _BY_QUESTION),
            ("stated", _BY_QUESTION),
            ("evidence", pa.list_(_EVIDENCE)),
            ("rivals", _TEXTS),
            ("ranking", _TEXTS),
            ("own_position", pa.int32()),
            ("promotion_confidence", _TEXT),
            ("brand_token", _TEXT),
            _RUN,
        ]
    ),
}


def table_of(name: str, rows: Sequence[dict[str, Any]]) -> pa.Table:
    """A column that a row leaves out is null."""
    return pa.Table.from_pylist(rows, schema=SCHEMAS[name])
