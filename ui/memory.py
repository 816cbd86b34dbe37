"""Giving freed memory back to the system."""

import ctypes
import gc
import platform

import pyarrow

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def give_back() -> None:
    gc.collect()  # a scene and its fits refer to each other, as do the variables of a page that was cut short
    pyarrow.default_memory_pool().release_unused()
    if _GLIBC:  # which otherwise keeps all that lies below the last block in use, for each thread
        _GLIBC.malloc_trim(0)
