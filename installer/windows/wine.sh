# Sourced from the top of the checkout, to run Windows programs in the build's own Wine prefix.
export WINEPREFIX=$PWD/build/windows/prefix WINEDEBUG=-all WINEDLLOVERRIDES="ucrtbase=n,b;mscoree,mshtml,winedbg.exe="
# Wine has a Visual C++ runtime of its own, which would hide the lack of one.
WINEDLLOVERRIDES+=";msvcp140,msvcp140_1,msvcp140_2,vcruntime140,vcruntime140_1,concrt140=n"

# Python under Wine takes only pipes for its standard streams.
windows_python() {
    : | WINEPATH="Z:$PWD/build/windows/python/Library/bin" wine build/windows/python/python.exe "$@" 2>&1 | cat
}
