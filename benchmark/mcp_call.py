"""Start an MCP server, call one tool and leave. The SDK's client would add its own start-up to the time.

python -m benchmark.mcp_call TOOL ARGUMENTS_FILE SERVER_COMMAND...
"""

import json
import subprocess
import sys
from pathlib import Path

GREETING = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "b", "version": "1"}}


def main() -> None:
    tool, arguments, *command = sys.argv[1:]
    call = {"name": tool, "arguments": json.loads(Path(arguments).read_text())}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:

        def send(**message: object) -> None:
            print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)

        send(id=1, method="initialize", params=GREETING)
        server.stdout.readline()
        send(method="notifications/initialized")
        send(id=2, method="tools/call", params=call)
        reply = json.loads(server.stdout.readline())
    if "result" not in reply or reply["result"].get("isError"):
        raise SystemExit(f"{tool} failed: {reply}")


if __name__ == "__main__":
    main()
