#!/usr/bin/env bash
# Usage: command.sh FRAGPU NM ICD
# What `fragpu cl` passes on, what clinfo makes of the platform, and what the library exports.
set -euo pipefail
fragpu=$1

# expect WHAT EXPECTED ACTUAL
expect() {
    [[ $3 == "$2" ]] && return
    printf 'FAILED: %s: expected\n%s\nbut got\n%s\n' "$1" "$2" "$3"
    exit 1
}

status_of() { "$@" >/dev/null 2>&1 && echo 0 || echo $?; }

expect "the exit status" 42 "$(status_of "$fragpu" cl sh -c 'exit 42')"
expect "a missing program" 127 "$(status_of "$fragpu" cl ./no-such-program)"
expect "no command" 2 "$(status_of "$fragpu" cl)"
expect "help" 0 "$(status_of "$fragpu" cl --help)"
expect "the arguments" "[--help][-x(i) * 2][]" "$("$fragpu" cl -- printf '[%s]' --help '-x(i) * 2' '')"

report=$("$fragpu" cl clinfo)
expect "the platforms" 1 "$(awk '/^Number of platforms/ { print $NF }' <<<"$report")"
expect "the devices" 1 "$(awk '/^Number of devices/ { print $NF }' <<<"$report")"
expect "the failed queries" "" "$(grep -E '<.*(error|mismatch).*>' <<<"$report" || true)"

# With no context there is no device, and the user is told why.
expect "the reason" 1 "$(FRAGPU_API=none "$fragpu" cl clinfo --list 2>&1 | grep -c "no device: FRAGPU_API is 'none'")"

expect "the exports" "clGetExtensionFunctionAddress clGetPlatformInfo clIcdGetPlatformIDsKHR" \
    "$("$2" --dynamic --defined-only "$3" | awk '{ print $3 }' | LC_ALL=C sort | paste -s -d ' ')"
