#!/bin/sh
# Runs a command on a display and a session bus of its own. SCREEN may give another size, such as 1024x600.
# What the bus's services print goes to stderr, out of the command's TAP.
exec xvfb-run -a -s "-screen 0 ${SCREEN:-1360x820}x24" \
  sh -c 'dbus-run-session -- sh -c "exec \"\$@\" >&4" sh "$@" 4>&1 >&2' sh "$@"
