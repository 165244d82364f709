@echo off
rem Sets SignKeys up if need be, and starts it. Arguments go to signkeys.
setlocal
set "venv=%~dp0..\.venv"
fc /b "%~dp0..\constraints.txt" "%venv%\installed" >nul 2>&1 && goto start
echo Setting up SignKeys. This takes a few minutes, once.
set "python="
for %%p in ("py -3.13" "py -3.12" "py -3.11" "python") do if not defined python (
    %%~p "%~dp0suitable_python.py" >nul 2>&1 && set "python=%%~p"
)
if not defined python goto nopython
%python% -m venv --clear "%venv%" || goto failed
rem These also pin what pip builds with. It would split a path at its spaces, so they are relative.
set "PIP_CONSTRAINT=constraints.txt"
set "PIP_BUILD_CONSTRAINT=constraints.txt"
pushd "%~dp0.."
"%venv%\Scripts\python" -m pip install --quiet -e ".[plot]" || goto failed
popd
set "PIP_CONSTRAINT="
set "PIP_BUILD_CONSTRAINT="
rem ONNX Runtime needs the Visual C++ runtime, which neither Windows nor Python brings. Qt does.
set "packages=%venv%\Lib\site-packages"
copy /y "%packages%\PySide6\msvcp140*.dll" "%packages%\onnxruntime\capi" >nul || goto failed
copy /y "%~dp0..\constraints.txt" "%venv%\installed" >nul

:start
if "%~1" == "" goto tray
"%venv%\Scripts\python" -m signkeys %*
exit /b %errorlevel%

:tray
"%venv%\Scripts\python" -m signkeys run --need-camera
if %errorlevel% == 0 exit /b 0
if not %errorlevel% == 3 goto failed
echo There is no camera, so here is the demo.
"%venv%\Scripts\python" -m signkeys demo || goto failed
pause
exit /b 0

:nopython
echo SignKeys needs a 64-bit Python from 3.11 to 3.13. Install one from python.org and try again.

:failed
rem With no arguments it may have been double-clicked, and its window would close unread.
if "%~1" == "" pause
exit /b 1
