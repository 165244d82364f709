"""What the launchers decide before they install anything."""

import os
import platform
import runpy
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
