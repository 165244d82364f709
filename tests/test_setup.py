"""What the launchers decide before they install anything."""

import hashlib
import os
import platform
import runpy
import shutil
import subprocess
import sys

import pytest

from tests.support.command import TOP


@pytest.mark.parametrize(
    ("system", "version", "machine", "macos", "suitable"),
    [
        ("linux", (3, 10), "x86_64", "", False),
        ("linux", (3, 14), "x86_64", "", True),
        ("linux", (3, 15), "x86_64", "", False),
        ("win32", (3, 13), "AMD64", "", True),
        ("win32", (3, 14), "AMD64", "", False),
        ("darwin", (3, 12), "arm64", "15.1", True),
        ("darwin", (3, 12), "arm64", "14.7", False),
        ("darwin", (3, 12), "x86_64", "15.1", False),
    ],
)
def test_only_a_python_that_the_pins_support_is_used(monkeypatch, system, version, machine, macos, suitable):
    with monkeypatch.context() as patch, pytest.raises(SystemExit) as ended:
        patch.setattr("sysconfig.get_config_var", lambda _: None)
        patch.setattr(sys, "platform", system)
        patch.setattr(sys, "version_info", version)
        patch.setattr(platform, "machine", lambda: machine)
        patch.setattr(platform, "mac_ver", lambda: (macos,))
        runpy.run_path(str(TOP / "installer" / "suitable_python.py"))
    assert ended.value.code == (not suitable)


@pytest.mark.skipif(os.name != "posix", reason="needs bash")
@pytest.mark.parametrize(
    ("wanted", "installs"), [("libglib2.0-0 libegl1", ""), ("libglib2.0-0 wtype gcc", "wtype gcc")]
)
def test_a_package_that_another_provides_is_not_installed_again(wanted, installs):
    script = f"""
        dpkg-query() {{ printf '%s\\n' 'installed libglib2.0-0t64 a, libglib2.0-0 (= 2.80)' 'installed libegl1 ' \\
            'config-files wtype ' 'installed gcc-12 '; }}
        id() {{ echo 1000; }}; apt-get() {{ :; }}; sudo() {{ :; }}
        . installer/setup.sh; need_packages {wanted}
    """
    said = subprocess.run(["bash", "-c", script], cwd=TOP, capture_output=True, text=True, check=True).stderr
    assert said.strip().removeprefix("Installing system packages: ") == installs


@pytest.fixture
def apt(tmp_path):
    """Runs `need_packages` with the real apt-get, on a system of its own that offers one package and has no dpkg."""
    if not shutil.which("apt-get"):
        pytest.skip("needs apt-get")
    for folder in ("lists/partial", "archives/partial", "dpkg", "offered", "etc/apt.conf.d", "etc/preferences.d"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "dpkg/status").touch()
    (tmp_path / "offered/thing.deb").write_text("deb")
    (tmp_path / "offered/Packages").write_text(
        "Package: thing\nVersion: 1\nArchitecture: all\nFilename: thing.deb\nSize: 3\n"
        f"SHA256: {hashlib.sha256(b'deb').hexdigest()}\n"
    )
    (tmp_path / "etc/sources.list").write_text(f"deb [trusted=yes] file:{tmp_path}/offered ./\n")
    (tmp_path / "apt.conf").write_text(f"""
        Dir "{tmp_path}"; Dir::Etc "etc"; APT::Sandbox::User "root";
        Dir::State "{tmp_path}"; Dir::Cache "{tmp_path}"; Dir::Log "{tmp_path}";
        Dir::State::status "{tmp_path}/dpkg/status"; Dir::Bin::dpkg "{shutil.which("true")}";
    """)

    def need(package, sleeping):
        script = f"set -e; id() {{ echo 0; }}; sleep() {{ {sleeping}; }}; . installer/setup.sh; need_packages {package}"
        env = os.environ | {"APT_CONFIG": str(tmp_path / "apt.conf")}
        return subprocess.run(["bash", "-c", script], cwd=TOP, env=env, capture_output=True, text=True)

    return need


@pytest.mark.parametrize("lock", ["lists/lock", "archives/lock", "dpkg/lock-frontend", "dpkg/lock"])
def test_another_programs_lock_on_apt_is_waited_for(apt, tmp_path, lock):
    with (tmp_path / lock).open("w") as held:
        os.lockf(held.fileno(), os.F_LOCK, 0)
        result = apt("thing", sleeping=f"rm '{held.name}'")
    assert (result.returncode, result.stderr.count("Waiting")) == (0, 1), result.stderr
    assert "Install: thing" in (tmp_path / "history.log").read_text()


def test_any_other_failure_of_apt_is_shown_at_once(apt):
    result = apt("nothing-of-the-kind", sleeping="exit 9")
    assert (result.returncode, "Unable to locate package" in result.stderr) == (1, True)
