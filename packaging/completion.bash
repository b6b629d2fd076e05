# shellcheck shell=bash
# Completion for minijvm and minijvm-conform. The options are those that --help names.

# Usage: _minijvm_classes CLASS_PATH. Prints the top-level classes in its folders.
_minijvm_classes() {
    local folder folders
    IFS=: read -ra folders <<<"$1"
    for folder in "${folders[@]}"; do
        find -L "${folder/#\~/$HOME}" -maxdepth 8 -name '*.class' ! -name '*[$-]*' -printf '%P\n' 2>/dev/null | head -2000
    done | sed 's/\.class$//; s,/,.,g'
}

_minijvm() {
    local program=$1 current=$2 previous=$3 class_path=${CLASSPATH:-.} word
    COMPREPLY=()
    if [[ $current == -* ]]; then
        while read -r word; do
            [[ $word == "$current"* ]] && COMPREPLY+=("$word")
        done < <("${program/#\~/$HOME}" --help | grep -oP '(?<=[ |])-(-[a-z-]+=?|[a-zA-Z:]+=?)' | sort -u)
        [[ ${COMPREPLY[0]:-} == *= ]] && compopt -o nospace 2>/dev/null
        return 0
    fi
    # With no reply, bash completes file names.
    [[ $program != *conform && $previous != @(-cp|-classpath|--class-path|-p|--module-path|-jar|=|:) ]] || return 0
    [[ $COMP_LINE =~ \ (-cp|-classpath|--class-path)[\ =]+([^ ]+) ]] && class_path=${BASH_REMATCH[2]}
    while read -r word; do
        [[ $word == "$current"* && $word =~ ^[[:alnum:]_.]+$ ]] && COMPREPLY+=("$word")
    done < <(_minijvm_classes "$class_path")
    return 0
}

complete -o default -F _minijvm minijvm minijvm-conform
