# shellcheck shell=bash
# Completes stepscope and stepscope-cli from their own --help.
_stepscope() {
    local current=$2 previous=$3 asked=("$1") words=
    if [[ $1 == *-cli && $COMP_CWORD -gt 1 ]]; then
        asked+=("${COMP_WORDS[1]}")
        [[ ${COMP_WORDS[1]} == export && $COMP_CWORD -gt 2 ]] && asked+=("${COMP_WORDS[2]}")
    fi
    local help
    help=$("${asked[@]}" --help 2>/dev/null)
    if [[ $current == -* ]]; then
        words=$(grep -oE -- '^ +(-h,)?--[a-z-]+' <<<"$help" | grep -oE -- '--[a-z-]+')
    elif [[ $previous == --sort ]]; then
        words=$(sed -n '/^Columns:/,$ s/^  \([a-z0-9_]*\) .*/\1/p' <<<"$help")
    elif [[ $previous == --* ]]; then
        words=$(sed -n "s/^ *$previous [^{ ]*{\([^}]*\)}.*/\1/p" <<<"$help" | tr , ' ')
    else
        words=$(sed -n '/^\(Commands\|Reports\):/,/^$/ s/^  \([a-z][a-z-]*\).*/\1/p' <<<"$help")
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _stepscope stepscope stepscope-cli
