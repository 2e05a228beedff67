"""Bombs, endless and dripping bodies, given to the real command. Each must end in a message."""

import gzip
import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO

from benchmark.faults.jobs import BIASINDEX, FAILED
from tests.crawl.web import Reply, Site

MAX_SECONDS, MAX_MEGABYTES = 60, 500
_ENTITIES = "".join(f'<!ENTITY e{level} "{f"&e{level - 1};" * 10}">' for level in range(1, 12))


def streaming(piece: bytes, pause: float = 0, head: str = "200 OK") -> Callable[[BinaryIO], None]:
    """A reply that goes on until the client hangs up."""

    def write(out: BinaryIO) -> None:
        out.write(f"HTTP/1.1 {head}\r\nContent-Type: text/html\r\n\r\n".encode())
        while out.write(piece):
            time.sleep(pause)

    return write


def _replies() -> dict[str, object]:
    zeros = gzip.compress(bytes(2**24)) * 128
    return {
        "gzip bomb": Reply(zeros, headers={"Content-Encoding": "gzip"}),
        "double gzip bomb": Reply(gzip.compress(zeros * 8), headers={"Content-Encoding": "gzip, gzip"}),
        "entity bomb": f'<!DOCTYPE urlset [<!ENTITY e0 "ha">{_ENTITIES}]><urlset><url><loc>&e11;</loc></url>',
        "nested tags": "<urlset>" + "<div>" * 100_000,
        "endless body": streaming(b"<p>more</p>" * 6000),
        "endless redirect body": streaming(b"x" * 2**16, head="302 Found\r\nLocation: /nowhere"),
        "dripping body": streaming(b"x", pause=0.2),
    }


def _files() -> dict[str, tuple[str, bytes, list[str]]]:
    aliases = "- &a0 [x]\n" + "".join(f"- &a{n} [{f'*a{n - 1},' * 9}]\n" for n in range(1, 30))
    add = ["add", "b.example"]
    return {
        "gzip bomb": ("page.gz", gzip.compress(bytes(2**24)) * 128, ["check", "page.gz"]),
        "nested tags": ("page.html", b"<div>" * 100_000, ["check", "page.html"]),
        "nested quotes": ("page.md", b">" * 100_000 + b"[" * 100_000, ["check", "page.md"]),
        "nested JSON": ("results.json", b"[" * 10**6, ["sift", "results.json"]),
        "nested JSON Lines": ("list.jsonl", b"[" * 10**6, ["check", "--batch", "list.jsonl"]),
        "YAML aliases": ("site/companies.yml", aliases.encode(), add),
        "nested YAML": ("site/companies.yml", b"[" * 10**6, add),
        "nested TOML": ("site/site.toml", b"a = " + b"[" * 500_000, ["build"]),
        "dotted TOML": ("site/site.toml", b"a." * 100_000 + b"a = 1", ["build"]),
        "wide CSV": ("pages.csv", b"domain,url," + b"," * 10**7, ["import", "pages.csv"]),
    }


def bombs() -> Iterator[str]:
    for name, (file, content, arguments) in _files().items():
        yield f"{arguments[0]} FILE, {name}: {_outcome(arguments, {file: content})}"
    for name, reply in _replies().items():
        site = Site({"/bomb": reply, "/sitemap.xml": reply})
        url = f"{site.origin}/bomb"
        listed = f"- {{domain: acme.example, hosts: '{site.origin}', extra_urls: '{url}'}}".encode()
        for arguments in (["update"], ["check", url], ["import", url]):
            yield f"{arguments[0]}, {name}: {_outcome(arguments, {'site/companies.yml': listed})}"
        site.stop()


def _watch(process: subprocess.Popen[bytes]) -> float:
    """Its peak memory. It is killed if it runs too long."""
    peak, deadline = 0.0, time.monotonic() + MAX_SECONDS
    while process.poll() is None:
        if found := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text()):
            peak = int(found[1]) / 1024
        if time.monotonic() > deadline:
            process.kill()
        time.sleep(0.02)
    return peak


def _outcome(arguments: list[str], files: dict[str, bytes]) -> str:
    with tempfile.TemporaryDirectory() as root, tempfile.TemporaryFile("w+") as output:
        Path(root, "site").mkdir()
        for name, content in (
            {"site/site.toml": b"[crawl]\ndelay_seconds=0\ntimeout_seconds=3"} | files
        ).items():
            Path(root, name).write_bytes(content)
        started = time.perf_counter()
        # The hard limit spares the machine. The figure that counts is the peak below.
        command = ["prlimit", f"--data={4 * MAX_MEGABYTES * 2**20}", *BIASINDEX, *arguments]
        with subprocess.Popen(command, cwd=root, stdout=output, stderr=output) as process:
            megabytes = _watch(process)
        output.seek(0)
        said = output.read()
    figures = f"{time.perf_counter() - started:.1f} s, {megabytes:.0f} MB"
    told = "error: " in said or "acme.example: " in said
    if process.returncode < 0 or megabytes > MAX_MEGABYTES or "Traceback" in said or not told:
        return f"{FAILED}: {figures}, {said[-200:]!r}"
    return f"refused in {figures}"
