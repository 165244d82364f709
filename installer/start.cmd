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
%python% -m venv --clear "%venv%" || exit /b 1
"%venv%\Scripts\python" -m pip install --quiet -c "%~dp0..\constraints.txt" -e "%~dp0..[plot]" || exit /b 1
copy /y "%~dp0..\constraints.txt" "%venv%\installed" >nul

:start
if "%~1" == "" goto tray
"%venv%\Scripts\python" -m signkeys %*
exit /b %errorlevel%

:tray
"%venv%\Scripts\python" -m signkeys run --need-camera
if not %errorlevel% == 3 exit /b %errorlevel%
echo There is no camera, so here is the demo.
"%venv%\Scripts\python" -m signkeys demo
exit /b %errorlevel%

:nopython
echo SignKeys needs a 64-bit Python from 3.11 to 3.13. Install one from python.org and try again.
exit /b 1
