"""Start a command that serves on loopback, fetch its first page and stop it.

python -m benchmark.first_page COMMAND...
"""

import re
import signal
import subprocess
import sys
from http.client import HTTPConnection


def main() -> None:
    with subprocess.Popen(sys.argv[1:], stderr=subprocess.PIPE, text=True) as server:
        try:
            for line in server.stderr:
                print(line, end="", file=sys.stderr)
                if found := re.search(r"http://(127\.0\.0\.1:\d+)(/\S*)", line):
                    connection = HTTPConnection(found[1])
                    connection.request("GET", found[2])
                    answer = connection.getresponse()
                    page = answer.read().decode()
                    sys.exit(0 if answer.status == 200 else f"HTTP {answer.status}: {page}")
        finally:
            server.send_signal(signal.SIGTERM)
    sys.exit("It served nothing.")


if __name__ == "__main__":
    main()
