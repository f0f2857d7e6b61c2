#!/usr/bin/env bats
# Only Linux has valgrind.
# bats file_tags=posix
# --instructions, on lavapipe. .ci/stubs runs it on a real driver.
load layer

SMALL=(--instructions --draws=50 --verify=off "${TINY[@]}")

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    ! grep -qa __asan_init "$BUILD/dcbench" || skip "valgrind cannot run a build with sanitisers"
}

@test "a count has no times, and compare names the function that grew by its exact gain" {
    run -0 --separate-stderr dcbench "${SMALL[@]}" --threads=1,3 --output=base.json
    json_holds '.measurement.instructions and all(.cases[]; .metrics.instructions.value > 10000
        and .metrics.cpu_ms.value == null and (.metrics.cpu_ms.reason | test("instructions")) and .counts.draw_calls == 50)'
    DCBENCH_LAYER_DRAW_LOOPS=1000 dcbench "${SMALL[@]}" --threads=1,3 --output=new.json >/dev/null
    run -1 --separate-stderr dcbench compare base.json new.json --format=json
    # The draws of all threads are counted, once each, and a pass of the loop takes a few instructions.
    json_holds '.threshold_percent == 1 and all(.cases[]; .metrics.instructions.verdict == "regression")
        and ([.cases[].grown_functions.count_draw] | .[0] == .[1] and .[0] > 50 * 3000 and .[0] < 50 * 9000)'
    run -0 dcbench compare new.json base.json
    [[ $output == *"Verdict: improvement"* ]]

    jq '.cases[].metrics.instructions.value *= 1.009' base.json >near.json
    run -0 dcbench compare base.json near.json --strict
    jq '.cases[].metrics.instructions.value *= 1.011' base.json >past.json
    run -1 dcbench compare base.json past.json
    run -0 dcbench compare base.json past.json --threshold=2
    run -3 dcbench compare base.json new.json --metrics=cpu_ms

    dcbench "${TINY[@]}" --draws=50 --threads=1,3 --rounds=1 --frames=1 --output=timed.json >/dev/null
    run -2 dcbench compare timed.json base.json
    [[ $output == *"base.json was made with --instructions, and timed.json without"* ]]
    for format in table markdown csv html junit gha; do
        run -0 dcbench report base.json --format=$format
        [[ $output == *instructions* ]]
        dcbench report base.json timed.json --format=$format >/dev/null
    done
}

@test "ab counts a single call in one round" {
    run -1 --separate-stderr dcbench ab calls --filter=draw/indexed --instructions --verify=off --format=json \
        --new-env DCBENCH_LAYER_DRAW_LOOPS=100
    json_holds '.cases[0] | .rounds == 1 and (.grown_functions.count_draw | . > 300 and . < 900)'
}

@test "what cannot be counted is refused" {
    for flag in --in-process --duration=1 --fps-cap=30 --trace=t.json --window; do
        run -2 dcbench --instructions $flag
        [[ $output == *"cannot go with ${flag%=*}"* ]]
    done
    run -2 env PATH="$BUILD" dcbench --instructions
    [[ $output == *"needs valgrind"* ]]
}
