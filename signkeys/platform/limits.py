"""The cores and the memory that this process may use. In a container these are fewer than the machine's."""

import math
import os
from pathlib import Path

import psutil

_CGROUP = Path("/sys/fs/cgroup")


def usable_cores(cgroup: Path = _CGROUP) -> int:
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    match _numbers(cgroup, "cpu.max", "cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"):
        case [quota, period]:
            return min(allowed, math.ceil(quota / period))
    return allowed


def usable_bytes(cgroup: Path = _CGROUP) -> int:
    """What is still free."""
    limits, own = _numbers(cgroup, "memory.max", "memory/memory.limit_in_bytes"), psutil.Process().memory_info().rss
    return min([psutil.virtual_memory().available, *(each - own for each in limits)])


def _numbers(cgroup: Path, *names: str) -> list[int]:
    """From whichever files this version of cgroups has. No limit is written as `max` or -1, and is left out."""
    words = [word for name in names if (cgroup / name).exists() for word in (cgroup / name).read_text("ascii").split()]
    return [int(each) for each in words if each.isdigit()]
