"""Runs `INPUT OUTPUT COMMAND...` and prints its seconds, peak bytes and exit code.

A child's peak memory is never reported as less than its parent's, so this parent stays small.
"""

import os
import sys
import time

source, sink, *command = sys.argv[1:]
streams = [
    (os.POSIX_SPAWN_DUP2, os.open(source, os.O_RDONLY), 0),
    (os.POSIX_SPAWN_DUP2, os.open(sink, os.O_WRONLY | os.O_CREAT | os.O_TRUNC), 1),
]
environment = dict(os.environb)
start = time.perf_counter()
_, status, usage = os.wait4(
    os.posix_spawnp(command[0], command, environment, file_actions=streams), 0
)
seconds = time.perf_counter() - start
peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(seconds, peak, os.waitstatus_to_exitcode(status))
