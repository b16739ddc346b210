# All above knows commands, flags and values. What follows adds file names, as each shell does them.

# Given the words before the cursor's and then that one, says what can stand there.
_ddmin_expects() {
  local word previous='' current='' count=0
  for word in "$@"; do
    if [ "$current" = -- ]; then echo files; return; fi
    previous=$current current=$word count=$((count + 1))
  done
  case $previous in FLAGS_OF_OTHER_VALUES) echo words; return ;; esac
  case $current in -*) echo words; return ;; esac
  if [ "$count" = 2 ]; then echo both; else echo files; fi
}

if [ -n "${ZSH_VERSION-}" ]; then
  _ddmin() {
    local expected found=1
    # shellcheck disable=SC2154
    expected=$(_ddmin_expects "${words[@]:0:$CURRENT}")
    if [ "$expected" != files ]; then _bash_complete -F _complete_ddmin && found=0; fi
    if [ "$expected" != words ]; then _files && found=0; fi
    return "$found"
  }
  compdef _ddmin ddmin
else
  _ddmin() {
    local expected name
    expected=$(_ddmin_expects "${COMP_WORDS[@]:0:COMP_CWORD+1}")
    COMPREPLY=()
    if [ "$expected" != files ]; then _complete_ddmin; fi
    if [ "$expected" = words ]; then return; fi
    # Bash offers files by itself only when there is nothing else.
    compopt -o default -o filenames 2>/dev/null
    if [ "${#COMPREPLY[@]}" != 0 ]; then
      while IFS= read -r name; do COMPREPLY+=("$name"); done < <(compgen -f -- "$2")
    fi
  }
  complete -F _ddmin -o default ddmin
fi
