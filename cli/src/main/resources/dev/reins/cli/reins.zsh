#compdef reins
# Completion of reins for zsh, from `reins completion zsh`.

_reins_look_up() {
  case $1 in
# CASES
    *) found= ;;
  esac
  [[ -n $found ]]
}

_reins() {
  local found command flag place=first word i
  local -a offers
  for ((i = 2; i < CURRENT; i++)); do
    word=$words[i]
    if [[ -n $flag ]]; then
      flag=
    elif [[ $word == -- ]]; then
      shift $i words
      ((CURRENT -= i))
      _normal
      return
    elif [[ $word == -?* ]]; then
      _reins_look_up "value $word" && flag=$word
    elif [[ -n $command ]]; then
      place=later
    else
      command=$word
    fi
  done

  if [[ -z $flag && $PREFIX == --*=* ]]; then
    flag=${PREFIX%%=*}
    compset -P 1 '*='
  fi
  if [[ -n $flag ]]; then
    _reins_look_up "value $flag $command" || _reins_look_up "value $flag"
  elif [[ $PREFIX == -* ]]; then
    _reins_look_up "flags $command"
  else
    _reins_look_up "$place $command"
  fi

  case $found in
    @file) _files ;;
    @folder) _files -/ ;;
    @nothing | '') return 1 ;;
    @agent | @session)
      offers=(${(f)"$(${(Q)${words[1]/#\~/$HOME}} ${found#@}s --offline 2>/dev/null </dev/null |
        sed -n '2,$s/^\([[:alnum:]._-]*\)   */\1:/p')"})
      _describe -V ${found#@} offers
      ;;
    *)
      for word in ${=found}; do
        found=
        [[ -n $flag || ( $word != -* && -n $command && $command != help ) ]] || _reins_look_up "about $word"
        offers+=("$word${found:+:$found}")
      done
      _describe word offers
      ;;
  esac
}

if [[ $funcstack[1] == _reins ]]; then
  _reins "$@"
else
  compdef _reins reins
fi
