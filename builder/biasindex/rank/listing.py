"""Today's list of companies, laid over the store so that an edit need not wait for a crawl."""

from collections.abc import Sequence

import duckdb
import pyarrow as pa

from biasindex.company import Company
from biasindex.crawl.addresses import AddressPatterns
from biasindex.store.schemas import table_of

_ADDRESSES = """
    SELECT listed_as, url, arg_max(final_url, run) FROM observations JOIN given_domains USING (domain)
    WHERE listed_as IN (SELECT unnest(?::VARCHAR[])) GROUP BY ALL"""
# An alias that was checked beside its owner was another company, whose past is not the owner's.
_GIVEN_DOMAINS = """
    CREATE TABLE given_domains AS
    WITH spans AS (SELECT domain, min(run) AS first, max(run) AS last FROM companies WHERE listed GROUP BY 1)
    SELECT given.* FROM given_aliases AS given
    LEFT JOIN spans AS alias USING (domain) LEFT JOIN spans AS owner ON owner.domain = listed_as
    WHERE given.domain = listed_as OR (owner.first <= alias.last AND alias.first <= owner.last) IS NOT true"""


def register_list(database: duckdb.DuckDBPyConnection, listed: Sequence[Company]) -> dict[str, bool]:
    """Gives `sql/listing.sql` its tables, and says which of its parts are needed."""
    database.register("given_companies", table_of("companies", [each.model_dump() for each in listed]))
    domains = {name: each.domain for each in listed for name in (*each.aliases, each.domain)}
    database.register("given_aliases", _pairs("domain", "listed_as", list(domains.items())))
    database.execute(_GIVEN_DOMAINS)
    patterns = {each.domain: AddressPatterns(each.exclude) for each in listed if each.exclude}
    addresses = database.execute(_ADDRESSES, [list(patterns)]).fetchall() if patterns else []
    excluded = [
        (domain, url)
        for domain, url, final_url in addresses
        if url in patterns[domain] or (final_url or url) in patterns[domain]
    ]
    database.register("excluded_pages", _pairs("domain", "url", excluded))
    moved = database.execute("FROM companies JOIN given_domains USING (domain) WHERE domain != listed_as")
    return {"has_moves": moved.fetchone() is not None, "has_exclusions": bool(excluded)}


def _pairs(first: str, second: str, pairs: list[tuple[str, str]]) -> pa.Table:
    schema = pa.schema([(first, pa.string()), (second, pa.string())])
    return pa.Table.from_pylist([{first: one, second: other} for one, other in pairs], schema)
