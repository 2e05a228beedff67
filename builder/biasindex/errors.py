"""Errors that print as plain messages. Each names what failed, why, and the next step.

BiasIndexError      work failed (exit 1)
    InputError      a file, option or setting is wrong (exit 2)
        PageMistake a template, content file or static file is wrong
    StoreError      the Parquet store is damaged or too new (exit 2)
    PageUnjudged    the judge failed on one page; the others may still work
    JudgeStopped    no further page can be judged: bad key, spent quota, spending cap
"""


class BiasIndexError(Exception):
    exit_code = 1


class InputError(BiasIndexError):
    exit_code = 2


class PageMistake(InputError):
    pass


class StoreError(BiasIndexError):
    exit_code = 2


class PageUnjudged(BiasIndexError):
    pass


class JudgeStopped(BiasIndexError):
    pass
