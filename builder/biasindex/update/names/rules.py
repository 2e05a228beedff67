"""Which names are a site's own. Taking another's would accuse the wrong company, so one doubt vetoes."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence

from biasindex.company import Company
from biasindex.judge.publisher import PublisherNames, name_key
from biasindex.judge.site_names import names_of
from biasindex.read.document import Document
from biasindex.read.ranking.product_names import is_common, is_plain
from biasindex.read.title_parts import title_parts
from biasindex.update.names import claims
from biasindex.update.names.home import HomeClaims

MAX_NAMES = 8
_RECURS_AT = 2
_MAX_CANDIDATES = 50

# Whether a name is another listed company's.
IsTaken = Callable[[str], bool]


def known_names(company: Company) -> PublisherNames:
    return names_of(company.domain, company.company, company.product_names)


def site_name(company: Company, home: HomeClaims, is_taken: IsTaken) -> str:
    """One that spells out its domain, else one that its metadata declares, or its title and footer share."""
    declared, titled, holders = _own_labels(home)
    by_domain = names_of(company.domain)
    spelt_out = [name for name in declared + titled + holders if name_key(name) in by_domain.keys]
    others = [
        name
        for name in declared + [name for name in titled if name in holders]
        if _is_name(name) and not is_taken(name) and not _may_be_anothers(name, company, home)
    ]
    for name in spelt_out + others:
        # The judge would take "Bolt Reviews" to own Bolt.
        beginnings = [" ".join(name.split()[:length]) for length in range(1, len(name.split()))]
        widens = any(names_of("", name).owns(each) and not by_domain.owns(each) for each in beginnings)
        if not widens and name.lower().removeprefix("www.") != company.domain:
            return name
    return ""


def product_names(
    company: Company, home: HomeClaims, titles: Sequence[str], pages: Sequence[Document], is_taken: IsTaken
) -> list[str]:
    """Those that the site presents as its own and its comparisons use, beyond the names that it has."""
    texts = [page.markdown for page in pages]
    recurring = _unplaced_sides(company, titles, min(_RECURS_AT, len(titles)))
    offered = sorted(set(_names(_offered(company, home, texts, recurring))))[:_MAX_CANDIDATES]
    return [
        name
        for name in offered
        if (name in recurring or sum(claims.says(text, name) for text in texts) * 2 >= len(texts))
        and not (known_names(company).owns(name) or is_taken(name) or _is_rival(name, company, titles))
        and not (_may_be_anothers(name, company, home) or claims.disowns("\n".join(texts), name))
    ]


def guesses(company: Company, titles: Sequence[str], among: Collection[str]) -> list[str]:
    """The names that recur `among` some titles, and that none of its `titles` shows to be a rival's."""
    recurring = _unplaced_sides(company, among, _RECURS_AT)
    return [name for name in recurring if not _is_rival(name, company, titles)]


def _own_labels(home: HomeClaims) -> tuple[list[str], list[str], list[str]]:
    """What its metadata, its title and its copyright line call the site."""
    declared = (title_parts(name)[0] for name in home.site_names)
    return _names(declared), _names(title_parts(home.title)), _names(claims.copyright_holders(home.text))


def _offered(
    company: Company, home: HomeClaims, texts: Sequence[str], recurring: Collection[str]
) -> set[str]:
    claimed = Counter(name for text in texts for name in claims.claimed_in(text, company.company))
    offered = {name for name, pages in claimed.items() if pages >= _RECURS_AT or claims.says(home.text, name)}
    offered |= claims.claimed_in("\n".join([*title_parts(home.title), home.text]), company.company)
    offered |= {name for name, maker in home.products if not maker or known_names(company).owns(maker)}
    if home.sells:
        offered |= {name for name in recurring if claims.says(home.headline, name)}
    # A site with no other name is called what its title begins with.
    opening = title_parts(home.title)[0]
    if not company.company and (opening in recurring or _is_coined(opening)):
        offered.add(opening)
    return offered


def _unplaced_sides(company: Company, titles: Iterable[str], least: int) -> list[str]:
    """Commonest first. Two names that are only ever compared with each other do not recur."""
    found = ((title, frozenset(claims.sides_of(title))) for title in titles)
    pairs = {sides if len(sides) > 1 else title: sides for title, sides in found}.values()
    unplaced = (pair for pair in pairs if not any(map(known_names(company).owns, pair)))
    counts = Counter(sorted(side for pair in unplaced for side in pair))
    return [side for side, count in counts.most_common(_MAX_CANDIDATES) if count >= least]


def _is_rival(name: str, company: Company, titles: Sequence[str]) -> bool:
    pairs = (claims.sides_of(title) for title in titles if name in title)
    opposed = any(name in pair and any(map(known_names(company).owns, pair)) for pair in pairs)
    return opposed or claims.offers_to_replace(titles, name)


def _may_be_anothers(name: str, company: Company, home: HomeClaims) -> bool:
    return (
        claims.is_about_others("\n".join([home.headline, *home.site_names, name]), home.text)
        or claims.disowns(home.text, name)
        or _is_only_named_after(name, company, home)
        or any(names_of(domain).owns(name) for domain in home.linked_domains if domain not in company.sites)
    )


def _is_only_named_after(name: str, company: Company, home: HomeClaims) -> bool:
    """boltworld.example is not Bolt, unless it sells, and calls itself Bolt and never Bolt World."""
    label, key = name_key(company.domain.rpartition(".")[0]), name_key(name)
    called = {name_key(each) for names in _own_labels(home) for each in names}
    is_itself = home.sells and key in called and label not in called
    return key in label and (not is_itself or claims.is_about_others(label.replace(key, " ")))


def _names(texts: Iterable[str]) -> list[str]:
    return list(filter(None, map(claims.as_name, texts)))


def _is_name(phrase: str) -> bool:
    """Not "Home", nor "Notes for teams"."""
    words = phrase.split()
    return (len(words) > 1 or not is_common(phrase)) and not any(map(is_plain, words))


def _is_coined(phrase: str) -> bool:
    """Nor "Quick Team Notes", nor "Best Bolt Alternative"."""
    words = re.findall(r"[^\W\d]+", phrase)
    return _is_name(phrase) and 0 < len(words) <= 2 and not is_common(words[0])
