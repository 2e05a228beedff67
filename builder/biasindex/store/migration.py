"""Reading runs of an earlier format as today's. Their files are never rewritten."""

from biasindex.method import NO_AT, QUESTION_KEYS, YES_AT

# Format 1 had no way to withhold an answer, so its local judge wrote one of two made-up probabilities.
MADE_UP_PROBABILITIES = (0.21, 0.79)
LOCAL_JUDGE = "local"
EARLIER_JUDGE = "earlier_judge"


def _for_each_question(template: str) -> str:
    return ", ".join(template.replace("$question", key) for key in QUESTION_KEYS)


_BY_LOCAL_JUDGE = f"judge = '{LOCAL_JUDGE}'"
_MADE_UP = f"{_BY_LOCAL_JUDGE} AND $question IN ({', '.join(f'{p}::DOUBLE' for p in MADE_UP_PROBABILITIES)})"
_IS_CLEAR = f"$question >= {YES_AT}::DOUBLE OR $question <= {NO_AT}::DOUBLE"
_CLEAR_QUESTIONS = _for_each_question(f"CASE WHEN {_IS_CLEAR} THEN '$question' END")
_WITHHELD_QUESTIONS = _for_each_question(f"CASE WHEN {_MADE_UP} THEN '$question' END")

_FORMAT_1_COLUMNS = {
    "runs": "*, NULL::VARCHAR AS previous_digest",
    "companies": """
        *, []::VARCHAR[] AS not_mentions, 'given' AS naming, []::VARCHAR[] AS name_guesses,
        NULL::DATE AS last_searched""",
    "observations": """
        *, false AS truncated, NULL::VARCHAR AS text_group, NULL::BOOLEAN AS seen_in_browser,
        NULL::VARCHAR AS wording_hash, NULL::VARCHAR AS sketch,
        NULL::MAP(VARCHAR, BOOLEAN) AS quotes_found, NULL::MAP(VARCHAR, VARCHAR) AS linked_sites""",
    # That judge also quoted passages under its unclear answers, where they prove nothing.
    "verdicts": f"""
        * REPLACE (
            {_for_each_question(f"CASE WHEN {_MADE_UP} THEN NULL ELSE $question END AS $question")},
            CASE WHEN {_BY_LOCAL_JUDGE}
                THEN [found FOR found IN evidence IF list_contains([{_CLEAR_QUESTIONS}], found.question)]
                ELSE evidence END AS evidence
        ),
        map_from_entries([(key, '{EARLIER_JUDGE}') FOR key IN [{_WITHHELD_QUESTIONS}] IF key IS NOT NULL])
            AS withheld,
        MAP {{}}::MAP(VARCHAR, VARCHAR) AS stated""",
}


def columns_as_today(table: str, format_version: int) -> str:
    """The SELECT list that gives a table of that format today's columns and meanings."""
    return _FORMAT_1_COLUMNS.get(table, "*") if format_version == 1 else "*"
