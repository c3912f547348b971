@echo off
rem Runs jevmem on Windows, from the unpacked archive or from a checkout that Maven has built.
rem It has no bracketed blocks, which a path such as "Program Files (x86)" would break.
setlocal EnableExtensions DisableDelayedExpansion

for %%d in ("%~dp0..") do set "jevmem_home=%%~fd"
set "jevmem_jar=%jevmem_home%\jevmem.jar"
if exist "%jevmem_home%\pom.xml" set "jevmem_jar=%jevmem_home%\target\jevmem.jar"
set "jevmem_error=the jar is missing; unpack the archive again, or in a checkout run mvn package"
if not exist "%jevmem_jar%" goto fail

rem By its full path, as Windows would prefer a java in the current folder.
set "jevmem_java="
for %%j in (java.exe) do set "jevmem_java=%%~$PATH:j"
if defined JAVA_HOME set "jevmem_java=%JAVA_HOME%\bin\java.exe"
set "jevmem_error=Java 17 or later is needed; install it, or set JAVA_HOME"
if not exist "%jevmem_java%" goto fail

rem A dry run fails if this Java is too old to load the jar. A prompt cannot wait for that.
if "%~1"=="hook" goto run
"%jevmem_java%" --dry-run -jar "%jevmem_jar%" <nul >nul 2>&1 || goto fail

:run
"%jevmem_java%" -Xlog:disable -XX:+UseSerialGC -Xms24m -XX:-UsePerfData -XX:TieredStopAtLevel=1 -Dsun.misc.unsafe.memory.access=allow "-Djevmem.home=%jevmem_home%" %JEVMEM_JAVA_OPTS% -jar "%jevmem_jar%" %*
set "jevmem_status=%ERRORLEVEL%"
if "%~1"=="hook" exit /b 0
exit /b %jevmem_status%

:fail
if "%~1"=="hook" exit /b 0
>&2 echo jevmem: %jevmem_error%
exit /b 1
