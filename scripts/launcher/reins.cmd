@echo off
rem Runs the Reins in the folder above this file, on its own Java if it has one.
setlocal DisableDelayedExpansion
set "reins_java=%~dp0..\runtime\bin\java.exe"
if not exist "%reins_java%" set "reins_java=%JAVA_HOME%\bin\java.exe"
if not exist "%reins_java%" for %%j in (java.exe) do set "reins_java=%%~$PATH:j"
if not exist "%reins_java%" (
  >&2 echo error: Reins needs Java 25, and found none. Install it, or set JAVA_HOME to one that you have.
  exit /b 1
)
"%reins_java%" "@%~dp0..\lib\jvm.options" %REINS_JAVA_OPTS% -cp "%~dp0..\lib\reins.jar" dev.reins.cli.Main %*
exit /b %ERRORLEVEL%
