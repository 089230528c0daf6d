"""Runs the command, but dies or fails at the Nth call that changes the disk.

python crashing.py kill|fail N ARGUMENTS...
"""

import errno
import os
import sys

from wikiwright.cli import main

DIED = 77
how, countdown = sys.argv[1], int(sys.argv[2])


def counted(call):
    def wrapper(*arguments, **options):
        global countdown
        countdown -= 1
        if countdown == 0:
            if how == "kill":
                os._exit(DIED)
            print("injected", file=sys.stderr)
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return call(*arguments, **options)

    return wrapper


for name in ("fsync", "ftruncate", "replace", "unlink", "rmdir"):
    setattr(os, name, counted(getattr(os, name)))
sys.exit(main(sys.argv[3:]))
