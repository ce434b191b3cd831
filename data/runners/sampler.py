"""sampler.py PROGRAM: runs it, and prints the line that it is on every 10 ms of CPU time."""

import os
import runpy
import signal
import sys
from types import FrameType
from typing import Optional


def print_sample(_number: int, frame: Optional[FrameType]) -> None:
    while frame is not None and frame.f_code.co_filename != sys.argv[0]:
        frame = frame.f_back
    if frame is not None and frame.f_lineno is not None:
        os.write(2, b"\ngridlab-sample %d\n" % frame.f_lineno)


del sys.argv[0]
sys.path[0] = os.path.dirname(sys.argv[0])
signal.signal(signal.SIGPROF, print_sample)
signal.setitimer(signal.ITIMER_PROF, 0.01, 0.01)
runpy.run_path(sys.argv[0], run_name="__main__")
