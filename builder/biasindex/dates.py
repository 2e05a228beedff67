"""Dates as people and spreadsheets write them."""

import re
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache

from dateutil import parser

_YEAR_FIRST = re.compile(r"\d{4}")
_DOTTED = re.compile(r"\d{1,2}\.\d{1,2}\.")
# A date that reads the same against both of these has a day, a month and a year of its own.
_UNLIKE_DEFAULTS = (datetime(2001, 1, 1), datetime(2002, 2, 2))


@lru_cache(maxsize=4096)
def parse_day(typed: str) -> date:
    """Raises ValueError rather than guess whether 01/02/2027 is in January or February."""
    text = typed.strip()
    try:
        return datetime.fromisoformat(text).date()
    except ValueError:
        pass
    day_first = [False] if _YEAR_FIRST.match(text) else [True] if _DOTTED.match(text) else [False, True]
    try:
        readings = {
            parser.parse(text[:80], dayfirst=order, default=default, ignoretz=True).date()
            for order in day_first
            for default in _UNLIKE_DEFAULTS
        }
    except (ValueError, ArithmeticError):
        raise ValueError(f"{typed!r} is not a date. Write it as YYYY-MM-DD.") from None
    if len(readings) > 1:
        raise ValueError(f"{typed!r} could be more than one date. Write it as YYYY-MM-DD.")
    return readings.pop()


def utc_today() -> date:
    return datetime.now(UTC).date()


def is_future(day: date) -> bool:
    """With a day's grace, for people east of this machine."""
    return day > date.today() + timedelta(days=1)
