# Completion for latchwork-cli. Options come from its own --help, so they cannot go out of date.
# shellcheck shell=bash

_latchwork_cli() {
  local word=${COMP_WORDS[COMP_CWORD]} choices=

  if [ "$COMP_CWORD" -eq 1 ]; then
    choices='test run check truth-table make convert info plugins --help --version'
  elif [[ $word == -* ]]; then
    choices=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -oE -- '--[a-z][a-z-]+' | sort -u)
  elif [ "$COMP_CWORD" -eq 2 ] && [ "${COMP_WORDS[1]}" = plugins ]; then
    choices='list check install remove enable disable'
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _latchwork_cli latchwork-cli
