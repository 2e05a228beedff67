"""A connection to one origin that can't be steered to a private address."""

import asyncio
import socket
import ssl
from collections import deque
from contextlib import suppress
from functools import cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx

from biasindex.company import Company
from biasindex.crawl.failure import FetchError

Address = IPv4Address | IPv6Address
_NAT64 = ip_network("64:ff9b::/96")
_IPV6_UNICAST = ip_network("2000::/3")
_CONNECT_SECONDS = 10


def origin_of(url: httpx.URL | str) -> str:
    parsed = httpx.URL(url)
    return f"{parsed.scheme}://{parsed.netloc.decode('ascii')}"


def listed_origins(company: Company) -> set[str]:
    """Where the publisher allows a private address: a whole origin in `hosts`, or an address spelt out."""
    typed = [host for host in company.hosts if "://" in host]
    typed += [url for url in company.sitemaps + company.extra_urls if _needs_no_lookup(url)]
    origins = set()
    for url in typed:
        with suppress(httpx.InvalidURL):
            origins.add(origin_of(url))
    return origins


def _needs_no_lookup(url: str) -> bool:
    try:
        host = httpx.URL(url).host
        return host == "localhost" or bool(ip_address(host))
    except (ValueError, httpx.InvalidURL):
        return False


def is_public(address: Address) -> bool:
    if isinstance(address, IPv4Address):
        return address.is_global and not address.is_multicast
    inner = (
        IPv4Address(address.packed[-4:]) if address in _NAT64 else address.ipv4_mapped or address.sixtofour
    )
    return is_public(inner) if inner else address.is_global and address in _IPV6_UNICAST


async def resolve(host: str) -> list[Address]:
    """IPv4 comes first: many CI runners have no route for IPv6."""
    with suppress(ValueError):
        return [ip_address(host)]
    found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return sorted(dict.fromkeys(ip_address(entry[4][0]) for entry in found), key=lambda found: found.version)


@cache
def _tls() -> ssl.SSLContext:
    return httpx.create_ssl_context()


class Connection:
    """Looks the name up once and dials only the addresses it checked, so DNS can't change its answer.

    A `route`, such as http://127.0.0.1:8000, is dialled in the origin's place.
    """

    def __init__(self, *, may_be_private: bool, route: str | None = None) -> None:
        self._may_be_private = may_be_private
        self._route = httpx.URL(route) if route else None
        self._addresses: deque[Address] = deque([ip_address(self._route.host)] if self._route else [])
        self._transport = httpx.AsyncHTTPTransport(verify=_tls())

    @property
    def is_loopback(self) -> bool:
        return bool(self._addresses) and all(address.is_loopback for address in self._addresses)

    async def send(self, url: httpx.URL, headers: dict[str, str]) -> httpx.Response:
        """Returns when the headers have come. The caller reads the body and closes the response."""
        name = url.raw_host.decode("ascii")
        if not self._addresses:
            self._addresses.extend(await self._checked_addresses(name))
        via = self._route or url
        request = httpx.Request(
            "GET",
            url.copy_with(scheme=via.scheme, host=str(self._addresses[0]), port=via.port),
            headers=httpx.Headers({"Host": url.netloc.decode("ascii"), **headers}, encoding="latin-1"),
            extensions={"sni_hostname": name, "timeout": {"connect": _CONNECT_SECONDS}},
        )
        try:
            return await self._transport.handle_async_request(request)
        except (httpx.ConnectError, httpx.ConnectTimeout):
            self._addresses.rotate(-1)
            raise

    async def _checked_addresses(self, name: str) -> list[Address]:
        addresses = await resolve(name)
        if not self._may_be_private and not all(map(is_public, addresses)):
            raise FetchError("fetch_failed", f"{name} is at a private address that is not listed in hosts")
        return addresses

    async def close(self) -> None:
        """Frees the socket. A later request opens a new one."""
        await self._transport.aclose()
