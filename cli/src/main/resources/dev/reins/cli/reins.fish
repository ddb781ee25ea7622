# Completion of reins for fish, from `reins completion fish`.

function __reins_look_up
    switch $argv[1]
# CASES
        case '*'; return 1
    end
end

function __reins_complete
    set -l words (commandline --current-process --tokenize --cut-at-cursor)
    set -l typed (commandline --current-token --cut-at-cursor)
    set -l command ''
    set -l flag ''
    set -l place first
    for i in (seq (count $words))[2..]
        set -l word $words[$i]
        if test -n "$flag"
            set flag ''
        else if test "$word" = --
            set -e words[1..$i]
            complete --do-complete=(string join -- ' ' (string escape -- $words) "$typed")
            return
        else if string match -qr -- '^-.' $word
            __reins_look_up "value $word" >/dev/null; and set flag $word
        else if test -n "$command"
            set place later
        else
            set command $word
        end
    end

    set -l prefix ''
    if test -z "$flag"; and string match -q -- '--*=*' "$typed"
        set -l halves (string split -m 1 -- = $typed)
        set flag $halves[1]
        set prefix $flag=
        set typed $halves[2]
    end
    set -l found
    if test -n "$flag"
        set found (__reins_look_up "value $flag $command"; or __reins_look_up "value $flag")
    else if string match -q -- '-*' "$typed"
        set found (__reins_look_up "flags $command")
    else
        set found (__reins_look_up "$place $command")
    end

    set -l offers
    switch "$found"
        case @nothing ''
        case @file
            set offers (__fish_complete_path "$typed")
        case @folder
            set offers (__fish_complete_directories "$typed" '')
        case @agent @session
            set -l program (string replace -r -- '^~' $HOME $words[1])
            set offers ($program (string sub -s 2 $found)s --offline 2>/dev/null </dev/null |
                string replace -rf '^([\w.-]+)  +' '$1\t')[2..]
        case '*'
            for word in (string split -- ' ' $found)
                if test -z "$flag"; and string match -qr -- '^(help)? | -' "$command $word"
                    set word $word\t(__reins_look_up "about $word")
                end
                set -a offers $word
            end
    end
    string join -- \n $prefix$offers
end

complete --command reins --erase
complete --command reins --no-files --arguments '(__reins_complete)'
