"""A reply as a table for a terminal."""

from rich.console import Console
from rich.table import Table
from rich.text import Text

from biasindex import method
from biasindex.sift.reply import AnnotatedResult, IndexEntry, Reply
from biasindex.terminal import printable

_ACTION_STYLES = {"keep": "green", "tag": "yellow", "block": "red"}
_PAGE_WORDS = {"not_in_index": "This page is not in it", "lookup_failed": "This page was not looked up"}


def print_table(reply: Reply, console: Console) -> None:
    table = Table("#", show_lines=True)
    table.add_column("Result", overflow="fold")
    table.add_column("Tier", min_width=24)
    table.add_column("Action", min_width=6)
    for number, annotated in enumerate(reply.results, 1):
        quality, action = annotated.quality, annotated.recommended_action
        sure = "" if quality.confidence is None else f"{quality.confidence:.0%} sure, "
        tier = f"{quality.tier}\n{sure}weight {quality.authoritative_weight:.2f}"
        table.add_row(str(number), _described(annotated), tier, Text(action, _ACTION_STYLES[action]))
    console.print(table if reply.results else "No results.")
    for line in (*reply.hints, *_caveats(reply)):
        console.print(Text(printable(line)))


def _described(annotated: AnnotatedResult) -> Text:
    lines = [(annotated.result.title, "bold"), (annotated.result.url, "dim"), (annotated.quality.reason, "")]
    if annotated.safety.threat:
        lines.append((f"Listed by Safe Browsing: {annotated.safety.threat}", "bold red"))
    if annotated.quality.ranks_itself_first:
        lines.append(("It ranks itself first.", "yellow"))
    if annotated.index:
        lines.append((_index_words(annotated.index), "cyan"))
    return Text("\n").join(Text(printable(line), style) for line, style in lines if line)


def _index_words(entry: IndexEntry) -> str:
    company = entry.company
    standing = f"{company.get('company')} ({company.get('standing_words') or company.get('status')})."
    page = _PAGE_WORDS.get(entry.page_status, "This page is not scored")
    if entry.page_status == "scored" and entry.page:
        names = ", ".join(question.name for question in method.QUESTIONS if question.key in entry.flags)
        unclear = f", and {count} unclear" if (count := entry.page.get("unclear")) else ""
        page = f"Red flags on this page: {names or 'none'}{unclear}"
    return f"Index: {company.get('summary') or standing} {page}."


def _caveats(reply: Reply) -> list[str]:
    caveats = [str(result.index.company.get("caveat", "")) for result in reply.results if result.index]
    if unchecked := sum(result.safety.status in ("failed", "not_checked") for result in reply.results):
        caveats.append(f"Safety was not checked for {unchecked} of {len(reply.results)} results.")
    return [caveat for caveat in dict.fromkeys(caveats) if caveat]
