"""A reader of stdout that stops early, as `head` does, is no fault to report."""

import errno
import os
import sys


def ignore_closed_pipe(error: OSError) -> bool:
    """False for any other error. Else what is still buffered goes nowhere, also at exit."""
    is_closed = isinstance(error, BrokenPipeError) or (
        sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    )
    if is_closed:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return is_closed
