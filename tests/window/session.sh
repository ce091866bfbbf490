#!/bin/sh
# Runs a command on a display and a session bus of its own. SCREEN may give another size, such as 1024x600.
exec xvfb-run -a -s "-screen 0 ${SCREEN:-1360x820}x24" dbus-run-session -- "$@"
