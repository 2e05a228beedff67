"""Whether an address that resembles a page's is a page of its own, told once both have been read."""

from collections import defaultdict
from collections.abc import Mapping

from biasindex.crawl.addresses import plain_key
from biasindex.crawl.frontier import Frontier
from biasindex.crawl.locales import split_locale
from biasindex.store.records import Observation
from biasindex.update.reading import PageReading
from biasindex.update.similarity import TextFingerprint


class Repeats:
    """`readings` grows as the crawl goes on, and `known` is what the store has."""

    def __init__(
        self, frontier: Frontier, readings: Mapping[str, PageReading], known: Mapping[str, Observation]
    ) -> None:
        self._frontier = frontier
        self._readings = readings
        self._known = known
        self._texts: dict[str, list[TextFingerprint]] = defaultdict(list)

    def among(self, urls: list[str]) -> list[str]:
        """Of these newly read addresses, the look-alikes that are no page. The others earn more tries."""
        look_alikes, repeats = self._frontier.look_alikes, []
        for url in sorted(urls, key=look_alikes.twins.__contains__):
            reading, twin = self._readings[url], look_alikes.twins.get(url)
            texts = self._texts[plain_key(split_locale(url)[1])]
            is_repeat = twin is not None and self._is_repeat(url, twin, texts)
            if is_repeat:
                repeats.append(url)
            elif reading.fingerprint:
                texts.append(reading.fingerprint)
            has_new_text = reading.hash_to_judge and not is_repeat
            if twin and (has_new_text or any(map(self._frontier.is_news, reading.links))):
                look_alikes.reward(url)
        return repeats

    def _is_repeat(self, url: str, twin: str, texts: list[TextFingerprint]) -> bool:
        reading, twins = self._readings[url], self._readings.get(twin)
        if reading.skip_reason == "gone":
            return not self._frontier.lists(url, self._readings)
        if twins and not twins.fingerprint:
            # There is no text to compare with, and the twin's failure or kept verdict must count once.
            before = self._known.get(twin)
            if (before and before.verdict_key) or (reading.failure and twins.failure):
                return True
        own = reading.fingerprint
        return own is not None and any(own.shares_topic(text) and own.shares_text(text) for text in texts)
