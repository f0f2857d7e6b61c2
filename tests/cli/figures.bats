#!/usr/bin/env bats
# bats file_tags=timed
# What the figures must not depend on, and what they must not hide.
# shellcheck disable=SC2016,SC2030,SC2031
load layer

ONE_ROUND=(--rounds=1 --verify=off --draws=10 "${TINY[@]}")
# Values of VkPhysicalDeviceType.
INTEGRATED=deviceType=1 DISCRETE=deviceType=2 SOFTWARE=deviceType=4

@test "a wait for the GPU inside a submission, a pool reset or a map is no CPU time" {
    export DCBENCH_LAYER_GPU_DELAY_MS=40 DCBENCH_LAYER_TIMESTAMPS=absent
    for type in $DISCRETE $SOFTWARE; do
        for place in submit reset map; do
            DCBENCH_LAYER_LIMITS=$type DCBENCH_LAYER_BLOCK_IN=$place run -0 --separate-stderr \
                dcbench "${ONE_ROUND[@]}" --frames=4 --warmup=1 --frames-in-flight=2 --constants=map
            json_holds '.cases[0] | .bound == "gpu" and (.metrics | map_values(.value) |
                .cpu_ms < 15 and .wait_ms > 25 and .frame_ms > 38)'
        done
    done
}

@test "nor is a wait for the start of a frame that is too long for the driver's queue" {
    export DCBENCH_LAYER_GPU_DELAY_MS=200 DCBENCH_LAYER_QUEUE_DRAWS=4500 DCBENCH_LAYER_LIMITS=$DISCRETE
    run -0 --separate-stderr dcbench "${ONE_ROUND[@]}" --draws=5000 --frames=1 --warmup=1 --method=direct,reuse
    json_holds 'all(.cases[]; .counts.render_passes == 1 and .metrics.submit_ms.value < 50 and .metrics.wait_ms.value > 50)'
    log_holds 'any(.draw_calls == 2500)'
}

@test "a frame in parts is valid Vulkan, even where the scene needs one pass" {
    export DCBENCH_LAYER_SUBMIT_DELAY_MS=20 DCBENCH_LAYER_LIMITS=$DISCRETE
    draws_right "${TINY[@]}" --draws=4200 --shading=forward,subpass --transient --threads=2 --method=reuse
    log_holds 'map(select(.draw_calls == 2100)) | length >= 4'
}

@test "nor is the GPU's work where the submission returns only after it" {
    DCBENCH_LAYER_BLOCK_IN=after-submit run -0 --separate-stderr \
        dcbench "${ONE_ROUND[@]}" --size=1024x1024 --coverage=1 --blend=alpha --frames=4 --warmup=2
    json_holds '.cases[0] | .bound == "gpu" and (.metrics | map_values(.value) | .cpu_ms < .gpu_ms / 2 and .wait_ms > .gpu_ms / 2)'
}

@test "the measured frames are the same after any warm-up" {
    for warmup in 0 1 90; do
        dcbench "${ONE_ROUND[@]}" --moving=1 --vary=0.5 --constants=push --frames=6 --warmup=$warmup >/dev/null
    done
    output='' log_holds 'map(select(.pushed > 0)) | group_by(.pid) | map(.[-6:] | map(.pushed)) |
        length == 3 and (unique | length == 1) and (.[0] | unique | length == 4)'
}

@test "FPS is frames over wall time, and hitches show in fps_low" {
    DCBENCH_LAYER_HITCH_EVERY=40 run -0 --separate-stderr dcbench "${ONE_ROUND[@]}" --frames=200 --warmup=4
    json_holds '.cases[0].metrics | map_values(.value) | .fps < 800 and .fps_low < 20 and .cpu_ms < 1'
    DCBENCH_LAYER_HITCH_EVERY=40 run -0 --separate-stderr dcbench "${ONE_ROUND[@]}" --rounds=3
    json_holds '.cases[0].metrics.fps_low.value < 25'
    run -0 dcbench report <(echo "$output")
    [[ $output =~ FPS\ +low ]]
}

@test "hitches fail the gate" {
    run -1 --separate-stderr dcbench ab --draws=10 "${TINY[@]}" --frames=40 --warmup=4 --metrics=fps_low,cpu_ms \
        --new-env DCBENCH_LAYER_HITCH_EVERY=40
    json_holds '.cases[0].metrics | keys == ["cpu_ms", "fps_low"] and (.fps_low | .verdict == "regression" and .high < 1 and .new < 20)'
}

@test "at 60 FPS a run meets a hitch, and then measures it in every round" {
    local flags=(--draws=10 "${TINY[@]}" --logic-ms=16 --rounds=2 --verify=off)
    DCBENCH_LAYER_HITCH_EVERY=40 run -0 --separate-stderr dcbench "${flags[@]}"
    json_holds '.cases[0] | .frames >= 96 and (.metrics.fps_low.rounds | max) < 20'
    run --separate-stderr dcbench ab "${flags[@]}" --new-env DCBENCH_LAYER_HITCH_EVERY=40
    json_holds '.base.cases[0].frames >= 96 and (.new.cases[0].metrics.fps_low.rounds | max) < 20'
}

@test "the worst frame is the worst of all rounds" {
    run -0 --separate-stderr dcbench "${ONE_ROUND[@]}" --rounds=3 --frames=4 --warmup=1
    json_holds '.cases[0].metrics.worst_frame_ms | .value == (.rounds | max)'
}

@test "the first frame's compiles are not counted as waiting" {
    DCBENCH_LAYER_COMPILE_DELAY_MS=2000 run -0 --separate-stderr dcbench "${ONE_ROUND[@]}" --prewarm=off --warmup=0 --frames=4 --verify=off
    json_holds '.cases[0].metrics | .first_frame_ms.value >= 2000 and .wait_ms.value < 400'
}

@test "slower compiles fail the gate where pipelines are compiled at first use" {
    run -1 --separate-stderr dcbench ab --draws=4 --frames=1 --warmup=1 "${TINY[@]}" --prewarm=on,off --rounds=11 \
        --threshold=50 --verify=off --new-env DCBENCH_LAYER_COMPILE_DELAY_MS=150
    json_holds '[.cases[].metrics.first_frame_ms.verdict] == [null, "regression"]'
}

@test "a few bad timestamps are dropped and counted" {
    DCBENCH_LAYER_BAD_READ_EVERY=50 run -0 --separate-stderr dcbench "${ONE_ROUND[@]}" --frames=100 --warmup=1
    json_holds '.cases[0] | .metrics.gpu_ms.value > 0 and .frames == 100 and .dropped_timestamps == 2'
    json_holds 'any(.warnings[]; .kind == "dropped_timestamps")'
}

@test "a case's memory is its own, whatever ran before it" {
    grep -q __asan_init "$BUILD/dcbench" && skip "the leak checker keeps what was freed"
    local flags=("${ONE_ROUND[@]}" --frames=1 --warmup=0 --pattern=material --materials=200 --texture-size=512)
    alone=$(dcbench "${flags[@]}" --draws=1 | jq '.cases[0].peak_resident_bytes')
    run -0 --separate-stderr dcbench "${flags[@]}" --draws=1,2,3,4,5,199,200
    json_holds "[.cases[].peak_resident_bytes - $alone] | (.[:5] | max) < 50e6 and (.[5:] | min) > 250e6"
}

@test "a GPU that shares the CPU's chip runs for several governor periods before it is measured" {
    DCBENCH_LAYER_LIMITS=$INTEGRATED run -0 --separate-stderr dcbench "${ONE_ROUND[@]}" --frames=4 --draws=10,11
    log_holds 'map(select(.draw_calls > 0)) | group_by(.draw_calls) | length == 2 and all(last.ms - first.ms > 300)'
}

@test "--cores confines the run, is recorded, and may differ between sides" {
    local first last
    read -r first last < <(dcbench --dry-run --format=json | jq -r '[.host.core_list | scan("[0-9]+")] | "\(first) \(last)"')
    [ "$first" != "$last" ] || skip "it needs two cores"
    run -0 --separate-stderr dcbench "${ONE_ROUND[@]}" --frames=24 --warmup=1 --cores="$last" --threads=all
    json_holds ".host.core_list == \"$last\" and .host.cores == 1 and .cases[0].options.threads == 1"
    log_holds "map(.core // empty) | unique == [$last]"
    rm layer.log
    run -0 --separate-stderr dcbench ab "${ONE_ROUND[@]}" --frames=1 --warmup=0 --base cores="$first" --new cores="$last" --new draws=11
    json_holds "any(.differences[]; . == \"cores: $first -> $last\")"
    log_holds "map(select(.draw_calls > 0) | [.draw_calls, .core]) | unique == [[10, $first], [11, $last]]"
}

@test "cores and metrics that do not exist are refused" {
    run -2 dcbench --cores=1023
    [[ $output == *"core 1023 is not among"* ]]
    run -2 dcbench ab --new cores=3-1
    [[ $output == *"such as 0-3,8"* ]]
    run -2 dcbench ab --metrics=cpu_ms,gpu
    [[ $output == *"'gpu' is not a metric"*gpu_ms* ]]
    [ ! -e layer.log ]
}

@test "the sides of ab take turns while both are alive" {
    run --separate-stderr dcbench ab "${ONE_ROUND[@]}" --frames=400 --warmup=1
    log_holds 'map(select(.draw_calls > 0).pid) | [range(1; length) as $i | select(.[$i] != .[$i - 1])] | length >= 8'
}

@test "each case has a ratio to its baseline, with an interval from the rounds that they shared" {
    DCBENCH_LAYER_DRAW_DELAY_US=100 run -0 --separate-stderr dcbench "${ONE_ROUND[@]}" --rounds=3 --frames=4 --warmup=1 --draws=2,20
    json_holds '.cases | .[0].run == .[1].run and .[0].ratio.high == 1 and
        (.[1].ratio | .metric == "cpu_ms" and 2 < .low and .low < .value and .value < .high)'
}

@test "a run's cases share one measured clock rate, and compare names an unlike one" {
    run -0 --separate-stderr dcbench "${ONE_ROUND[@]}" --frames=2 --warmup=1 --draws=5,6
    json_holds '[.cases[].clock_ghz] | unique | length == 1 and 0.1 < .[0] and .[0] < 10'
    echo "$output" >base.json
    run -0 --separate-stderr dcbench compare base.json <(jq '.cases[].clock_ghz /= 2' base.json) --format=json
    json_holds '.differences == ["CPU clock: over 10% slower on the new side"]'
}

@test "compare names a difference in how two results were measured" {
    dcbench "${ONE_ROUND[@]}" --frames=2 --warmup=1 | jq '.cases[].clock_ghz = 3' >base.json
    dcbench "${ONE_ROUND[@]}" --frames=3 | jq '.cases[].clock_ghz = 3.2' >new.json
    run -0 --separate-stderr dcbench compare base.json new.json --format=json
    json_holds '.differences == ["frames: 2 -> 3", "warmup: 1 -> auto"]'
    run -0 --separate-stderr dcbench compare <(jq 'del(.measurement)' base.json) new.json --format=json --metrics=submit_ms
    json_holds '.differences == ["measuring method: version 1 -> version 2"] and (.cases[0].metrics | keys) == ["submit_ms"]'
}

@test "the scenes about calls shade only a few pixels for each" {
    run -0 --separate-stderr dcbench state-costs descriptors programs constants methods threads sorting instancing patterns --dry-run --format=json
    json_holds '[.cases[] | select(.name | test("vertices=auto") | not).options |
        .coverage * (.size | split("x") | map(tonumber) | .[0] * .[1])] | length > 40 and max < 4'
}
