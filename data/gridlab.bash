# Bash completion for gridlab, and for ./lab in a checkout. It asks the program for every word:
# names come from `gridlab list`, and commands and options from --help.

# _gridlab_listed HEADING [PROBLEM]: the names under that heading of `gridlab list`.
_gridlab_listed() {
    "$_gridlab_program" list ${2:+"$2"} 2>/dev/null | awk -v wanted="$1" '
        /^  [a-z]/ || /^[a-z]/ { heading = $1; if (wanted == "problems" && $2 ~ /^\(/) print $1; next }
        heading == wanted && wanted == "stages" { gsub(",", ""); print; next }
        heading == wanted { print $1 }'
}

# _gridlab_values COMMAND OPTION PROBLEM: fails for an option whose value is a file, or is unknown.
_gridlab_values() {
    case $2 in
    --problem) _gridlab_listed problems ;;
    --variant | --baseline) echo baseline fastest && _gridlab_listed variants "$3" ;;
    --family) _gridlab_listed families "$3" ;;
    --maximize) _gridlab_listed metrics "$3" ;;
    --phase) echo total steps answer read && _gridlab_listed stages "$3" ;;
    --suite) _gridlab_listed suites ;;
    --language) _gridlab_listed languages ;;
    --isa) "$_gridlab_program" list | sed -n 's/,//g; s/.*instruction sets://p' ;;
    --rules) echo boj codetree ;;
    --shell) echo sh bash zsh none ;;
    --timer) echo kernel process ;;
    --format)
        case $1 in
        plot) echo svg png pdf ;;
        compare) echo table markdown csv json ;;
        *) echo table markdown csv ;;
        esac
        ;;
    *) return 1 ;;
    esac
}

_gridlab() {
    local _gridlab_program=${1/#\~/$HOME} word=$2 before=$3 command=${COMP_WORDS[1]} words problem name
    # ./lab itself would install and build first.
    [[ ${1##*/} == lab ]] && _gridlab_program=${_gridlab_program%lab}build/bin/gridlab
    command -v "$_gridlab_program" >/dev/null || return 0
    # Bash splits --option=value into three words.
    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}
    [[ $word == = ]] && word=
    for name in $(_gridlab_listed problems); do
        [[ " ${COMP_WORDS[*]} " == *" $name "* ]] && problem=$name
    done

    if ((COMP_CWORD == 1)); then
        words=$("$_gridlab_program" --help | awk '/^  [a-z]+  / { print $1 }')
    elif [[ $word == -* ]]; then
        words=$("$_gridlab_program" "$command" --help 2>/dev/null | sed -En 's/^  (-., )?(--[a-z-]+).*/\2/p')
    elif words=$(_gridlab_values "$command" "$before" "$problem"); then
        :
    elif ((COMP_CWORD == 2)) && "$_gridlab_program" "$command" --help 2>/dev/null | grep -q "^  gridlab $command .*PROBLEM"; then
        words=$(_gridlab_listed problems)
    elif [[ $before != -* && " check diff explain " == *" $command "* ]]; then
        words=$(_gridlab_values "$command" --variant "$problem")
        compopt -o filenames 2>/dev/null
        mapfile -t COMPREPLY < <(compgen -f -- "$word")
    fi
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _gridlab gridlab ./lab
