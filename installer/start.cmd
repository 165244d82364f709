@echo off
rem Sets SignKeys up if need be, and starts it. Arguments go to signkeys.
setlocal
set "venv=%~dp0..\.venv"
fc /b "%~dp0..\constraints.txt" "%venv%\installed" >nul 2>&1 && goto start
echo Setting up SignKeys. This takes a few minutes, once.
py -3 -m venv --clear "%venv%" || python -m venv --clear "%venv%" || goto nopython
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
echo SignKeys needs Python 3.11 or later. Install it from python.org and try again.
exit /b 1
