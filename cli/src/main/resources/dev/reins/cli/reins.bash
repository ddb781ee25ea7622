# Completion of reins for bash 3.2 and later, from `reins completion bash`.

_reins_look_up() {
  case $1 in
# CASES
    *) found= ;;
  esac
  [[ $found ]]
}

_reins() {
  local program=${1/#\~/$HOME} typed='' found='' command='' flag='' place=first word i
  local -a words=()
  # Bash splits a word at = and at :, so its pieces are joined again.
  local line=${COMP_LINE:0:COMP_POINT}
  for ((i = 0; i <= COMP_CWORD; i++)); do
    word=${COMP_WORDS[i]}
    if ((i == 0)) || [[ $line == [[:space:]]* ]]; then
      words+=("$word")
    else
      words[${#words[@]} - 1]+=$word
    fi
    line=${line#*"$word"}
  done
  typed=${2-${COMP_WORDS[COMP_CWORD]}}
  local last=$((${#words[@]} - 1))

  for ((i = 1; i < last; i++)); do
    word=${words[i]}
    if [[ $flag ]]; then
      flag=
    elif [[ $word == -- ]]; then
      place=argument
      ((i < last - 1)) || place=program
      break
    elif [[ $word == -?* ]]; then
      _reins_look_up "value $word" && flag=$word
    elif [[ $command ]]; then
      place=later
    else
      command=$word
    fi
  done

  word=${words[last]}
  [[ $flag || $word != --*=* ]] || flag=${word%%=*}
  if [[ $place == program ]]; then
    found=@program
  elif [[ $place == argument ]]; then
    found=@file
  elif [[ $flag ]]; then
    _reins_look_up "value $flag $command" || _reins_look_up "value $flag"
  elif [[ $word == -* ]]; then
    _reins_look_up "flags $command"
  else
    _reins_look_up "$place $command"
  fi

  COMPREPLY=()
  case $found in
    @file | @folder | @program)
      compopt -o filenames 2>/dev/null
      case $found in @file) found=-f ;; @folder) found=-d ;; *) found=-c ;; esac
      while IFS= read -r word; do COMPREPLY+=("$word"); done < <(compgen "$found" -- "$typed")
      return
      ;;
    @agent | @session)
      found=$("$program" "${found#@}s" --offline 2>/dev/null </dev/null | sed -n '2,$s/^\([[:alnum:]._-]*\)  .*/\1/p')
      ;;
    @nothing) return ;;
  esac
  while IFS= read -r word; do COMPREPLY+=("$word"); done < <(IFS=$' \n' compgen -W "$found" -- "$typed")
}

complete -F _reins reins
