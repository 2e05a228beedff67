"""Find Chromium for the browser tests. `python -m tests.browser.chromium` installs it if need be."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright


def find(playwright):
    on_path = shutil.which("chromium")
    downloaded = playwright.chromium.executable_path
    return on_path or (downloaded if Path(downloaded).exists() else None)


def install():
    as_root = [] if getattr(os, "geteuid", int)() == 0 else ["sudo", "-n"]
    ways = [
        [[sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]],
        [[*as_root, "apt-get", "update", "-qq"], [*as_root, "apt-get", "install", "-y", "-qq", "chromium"]],
    ]
    with sync_playwright() as playwright:
        for commands in ways:
            if find(playwright):
                return
            for command in commands:
                if shutil.which(command[0]):
                    subprocess.run(command, check=False)
        if not find(playwright):
            sys.exit(
                "The browser tests need Chromium, and it could not be installed. Put `chromium` on PATH."
            )


if __name__ == "__main__":
    install()
