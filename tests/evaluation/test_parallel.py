import pytest

from signkeys.evaluation.parallel import worker_count
from signkeys.platform.limits import usable_bytes, usable_cores

GB = 10**9


@pytest.mark.parametrize(
    ("jobs", "cores", "free_bytes", "workers"),
    [(99, 8, 16 * GB, 8), (99, 8, GB, 2), (99, 128, 500 * GB, 61), (3, 8, 16 * GB, 3), (9, 8, 0, 1), (0, 8, GB, 1)],
)
def test_workers_are_bounded_by_jobs_cores_memory_and_windows(jobs, cores, free_bytes, workers):
    assert worker_count(jobs, cores, free_bytes) == workers


def cgroup(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(f"{text}\n")
    return folder


@pytest.mark.parametrize(
    "files",
    [
        {"cpu.max": "50000 100000", "memory.max": GB},
        {"cpu/cpu.cfs_quota_us": 100000, "cpu/cpu.cfs_period_us": 100000, "memory/memory.limit_in_bytes": GB},
    ],
)
def test_a_containers_limits_count(tmp_path, files):
    assert usable_cores(cgroup(tmp_path, files)) == 1
    assert usable_bytes(tmp_path) < GB


@pytest.mark.parametrize(
    "files",
    [{"cpu.max": "max 100000", "memory.max": "max"}, {"cpu/cpu.cfs_quota_us": -1, "cpu/cpu.cfs_period_us": 100000}],
)
def test_no_limit_leaves_the_machines_own(tmp_path, files):
    assert usable_cores(cgroup(tmp_path, files)) == usable_cores(tmp_path / "none")
    assert usable_bytes(tmp_path) == pytest.approx(usable_bytes(tmp_path / "none"), rel=0.5)
