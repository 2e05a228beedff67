"""The real command with a judge that answers at once. Run it with `python -m`."""

import os
import signal

from biasindex import cli

real_app = cli.app


def app():
    # Imported here, where Ctrl-C is handled as in any command.
    from biasindex.update import weekly
    from tests.update.market import ObedientJudge

    weekly.open_judge = lambda *_: ObedientJudge()
    real_app()


if os.environ.get("DIE_AT_FILE_LIMIT"):
    # Python ignores this signal, so that a write past the limit only fails.
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
cli.app = app
cli.main()
