#!/usr/bin/env bats
# bats file_tags=timed
# Times, against timestamps and delays that the layer controls.
load layer

ONE_FRAME=(--rounds=1 --frames=1 --warmup=1 --verify=off --draws=10 "${TINY[@]}")

gpu_time_is_true() {
    run -0 --separate-stderr dcbench "${ONE_FRAME[@]}"
    # shellcheck disable=SC2016
    log_holds 'map(select(.event == "gpu_time")) | last.ns - $result.cases[0].metrics.gpu_ms.value * 1e6 | fabs < 1000'
}

@test "GPU time is the driver's" {
    gpu_time_is_true
}

@test "GPU time is right when a tick is not a nanosecond" {
    DCBENCH_LAYER_TIMESTAMPS=scaled gpu_time_is_true
}

@test "GPU time is right when the counter wraps inside the frame" {
    DCBENCH_LAYER_TIMESTAMPS=wrap DCBENCH_LAYER_WRAP_AT_READ=2 gpu_time_is_true
}

@test "absent or zero timestamps give null with a reason, and the other times stay" {
    for kind in zero absent; do
        rm -f layer.log
        DCBENCH_LAYER_TIMESTAMPS=$kind run -0 --separate-stderr dcbench "${ONE_FRAME[@]}"
        json_holds '.cases[0].metrics | .gpu_ms.value == null and (.gpu_ms.reason | test("timestamp")) and .cpu_ms.value > 0'
    done
    log_holds 'all(.timestamps // 0 | . == 0)'
}

@test "a delay in draws moves only record_ms" {
    DCBENCH_LAYER_DRAW_DELAY_US=20000 run -0 --separate-stderr dcbench "${ONE_FRAME[@]}"
    json_holds '.cases[0].metrics | map_values(.value) | .record_ms >= 200 and .cpu_ms >= .record_ms and
        ([.prepare_ms, .submit_ms, .wait_ms, .gpu_ms] | max < 150)'
}

@test "a delay in the submission moves only submit_ms" {
    DCBENCH_LAYER_SUBMIT_DELAY_MS=200 run -0 --separate-stderr dcbench "${ONE_FRAME[@]}"
    json_holds '.cases[0].metrics | map_values(.value) | .submit_ms >= 190 and .cpu_ms >= .submit_ms and
        ([.prepare_ms, .record_ms, .gpu_ms] | max < 150) and .wait_ms <= .frame_ms - 190'
}

@test "a frame longer than a second is waited for, and is no CPU time" {
    DCBENCH_LAYER_GPU_DELAY_MS=1100 DCBENCH_LAYER_ONLY_DRAWS=10 run -0 --separate-stderr dcbench "${ONE_FRAME[@]}" --warmup=0
    json_holds '.cases[0].metrics | map_values(.value) | .frame_ms >= 1100 and .fps < 1 and .wait_ms > 900 and .cpu_ms < 200'
}
