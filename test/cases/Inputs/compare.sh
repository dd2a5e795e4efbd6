#!/bin/bash
# Usage: compare.sh PROGRAM.go EXECUTABLE
# Compares the merged output up to any traceback, and then the exit status, with PROGRAM.out, which is gc's.
output=$(timeout 120 "$2" 2>&1 </dev/null)
status=$?
shown=$(sed -E '/^(goroutine [0-9]+|\[signal)/,$d' <<<"$output")
diff -u "${1%.go}.out" <(printf '%s\nexit %d\n' "$shown" $status | sed '/./,$!d')
