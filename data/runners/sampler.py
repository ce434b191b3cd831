"""sampler.py PROGRAM: runs it, and prints the line that each of its threads is on every 10 ms."""

import os
import runpy
import sys
import threading
import time
from types import FrameType
from typing import Optional


def print_sample(frame: Optional[FrameType], program: str) -> None:
    if frame is not None and frame.f_code.co_filename == threading.__file__:
        return  # it waits for another thread
    while frame is not None and frame.f_code.co_filename != program:
        frame = frame.f_back
    if frame is not None and frame.f_lineno is not None:
        os.write(2, b"\ngridlab-sample %d\n" % frame.f_lineno)


def print_samples(program: str) -> None:
    while True:
        time.sleep(0.005)  # and as long again for the interpreter's lock
        for frame in sys._current_frames().values():
            print_sample(frame, program)


del sys.argv[0]
sys.path[0] = os.path.dirname(sys.argv[0])
threading.Thread(target=print_samples, args=sys.argv[:1], daemon=True).start()
runpy.run_path(sys.argv[0], run_name="__main__")
