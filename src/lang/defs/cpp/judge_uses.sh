#!/bin/sh
# Lists the outside functions and objects that some sources use, from the calls in an unoptimised program.
# The arguments are the program, the list to write, and the sources.
set -e
program=$1
list=$2
shift 2
objdump --disassemble --line-numbers --demangle --no-show-raw-insn "$program" >"$list.code"
printf '%s\n' "$@" | awk '
    NR == FNR { submitted[$0]; next }
    # "0000000000001139 <name>:" starts a function, and its first source line tells whose it is.
    /^[0-9a-f]+ <.*>:$/ { start = $1; sub(/^0+/, "", start); file = ""; is_outside[start] = 1; is_new = 1; next }
    /^\/.*:[0-9]+/ {
        sub(/ \(discriminator.*/, "")
        path = $0; sub(/:[0-9]+$/, "", path)
        line = substr($0, length(path) + 2)
        file = ""
        for (name in submitted) if (substr(path, length(path) - length(name)) == "/" name) file = name
        if (is_new && file != "") is_outside[start] = 0
        is_new = 0
        next
    }
    file != "" && match($0, /[0-9a-f]+ <.*>$/) {
        target = substr($0, RSTART, RLENGTH - 1)
        address = target; sub(/ .*/, "", address)
        uses[file ":" line ":" substr(target, length(address) + 3)] = address
    }
    END {
        for (use in uses) {
            if (!is_outside[uses[use]] && use !~ /@/) continue
            match(use, /:[0-9]+:/)
            place = substr(use, 1, RSTART + RLENGTH - 1)
            name = substr(use, RSTART + RLENGTH)
            # From "void std::sort<int*>(int*, int*)" or "__isoc99_scanf@plt", only the name is kept.
            sub(/^operator /, "", name)
            sub(/std::(__[a-z0-9]+::)?basic_string<char,/, "std::string<", name)
            gsub(/operator[^a-z(]+|operator\(\)/, "operator", name)
            while (gsub(/<[^<>]*>/, "", name)) {}
            sub(/[(@[].*/, "", name)
            sub(/.* /, "", name)
            sub(/^__isoc[0-9]+_/, "", name)
            print place name
        }
    }' - "$list.code" >"$list"
rm "$list.code"
