"""The requests that could add nothing to a page's text: trackers, adverts, chat boxes, fonts and media."""

import re
from urllib.parse import urlsplit

from biasindex.domains import registrable_domain

_SERVICES = tuple(
    f".{host}"
    for host in """
    6sc.co adnxs.com adobedtm.com adroll.com ads-twitter.com amazon-adsystem.com amplitude.com
    analytics.google.com analytics.tiktok.com bat.bing.com bizible.com browser-intake-datadoghq.com
    chartbeat.com clarity.ms clearbit.com clearbitjs.com clearbitscripts.com cloudflareinsights.com
    cookiebot.com cookielaw.org cookieyes.com crazyegg.com crisp.chat criteo.com criteo.net
    datadoghq-browser-agent.com demandbase.com demdex.net doubleclick.net driftt.com facebook.com facebook.net
    fontawesome.com fonts.bunny.net fonts.googleapis.com fonts.gstatic.com fullstory.com g2crowd.com
    google-analytics.com googleadservices.com googlesyndication.com googletagmanager.com googletagservices.com
    heapanalytics.com hotjar.com hotjar.io hs-analytics.net hs-banner.com hs-scripts.com hsadspixel.net
    intercom.io intercomcdn.com iubenda.com lfeeder.com licdn.com linkedin.com logrocket.io marketo.net
    matomo.cloud mc.yandex.ru mixpanel.com mouseflow.com mxpnl.com newrelic.com nr-data.net omtrdc.net
    onetrust.com optimizely.com osano.com outbrain.com pardot.com pendo.io pinimg.com plausible.io posthog.com
    quantserve.com redditstatic.com rudderlabs.com scorecardresearch.com segment.com segment.io sentry-cdn.com
    sentry.io simpleanalyticscdn.com stats.wp.com taboola.com tiqcdn.com track.hubspot.com typekit.net
    umami.is usefathom.com usercentrics.eu vercel-insights.com vimeo.com visualwebsiteoptimizer.com
    wistia.com wistia.net youtube.com zdassets.com zi-scripts.com
    """.split()
)
# Trackers that sites serve from their own hosts.
_TRACKER_PATH = re.compile(
    r"^/(?:cdn-cgi|_vercel/(?:speed-)?insights|gtag)/|/(?:analytics|fbevents|gtm|matomo|piwik)(?:\.min)?\.(?:js|php)$"
)
_MEDIA_PATH = re.compile(
    r"\.(?:avif|eot|gif|ico|jpe?g|lottie|m3u8|mov|mp[34]|ogg|[ot]tf|png|web[mp]|woff2?)$"
)


def is_unwanted(url: str, page_host: str) -> bool:
    """A service's own pages may use its hosts."""
    parts = urlsplit(url)
    host, path = parts.hostname or "", parts.path.lower()
    if f".{host}".endswith(_SERVICES) and not is_same_owner(host, page_host):
        return True
    return bool(_TRACKER_PATH.search(path) or _MEDIA_PATH.search(path))


def is_same_owner(host: str, other: str) -> bool:
    return registrable_domain(host) == registrable_domain(other)
