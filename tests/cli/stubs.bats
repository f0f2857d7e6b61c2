#!/usr/bin/env bats
# Only Linux has Mesa's stubs.
# bats file_tags=posix
# --stub-gpu. Those tests that need the drivers run where .ci/stubs has unpacked them.
load common

DRIVERS=${DCBENCH_STUB_DRIVERS:-}
ALL=radv,anv,turnip,honeykrisp
FEW=(--rounds=1 --frames=2 --warmup=1)

needs_drivers() {
    [ -n "$DRIVERS" ] || skip "DCBENCH_STUB_DRIVERS names no drivers"
}

@test "a missing driver gets the command that fetches it, and a wrong name the choices" {
    export DCBENCH_STUB_DRIVERS=$PWD
    run -2 dcbench --stub-gpu=radv:navi21
    [[ $output == *"has no libvulkan_radeon.so; run scripts/stub-drivers"* ]]
    run -2 dcbench --stub-gpu=amd
    [[ $output == *"choose from radv, anv, turnip"* ]]
    for flags in '--stub-gpu=,' '--stub-gpu=radv --device=0' '--stub-gpu=radv --in-process' 'ab --stub-gpu=radv,anv' \
        'ab --stub-gpu=radv --base-env AMDGPU_GPU_ID=navi31' 'ab --stub-gpu=radv --base-env VK_DRIVER_FILES=x.json'; do
        # shellcheck disable=SC2086
        run -2 dcbench $flags
        [[ $output != *"has no"* ]]
    done
    mkdir old new
    touch new/libvulkan_radeon.so new/libamdgpu_noop_drm_shim.so
    run -0 --separate-stderr dcbench devices --format=json
    json_holds '[.stub_drivers[] | select(.at_hand).name] == ["radv:navi21"]'
    run -3 dcbench --stub-gpu=RADV --draws=1
    [[ $output == *"cannot load the driver"* ]]
    touch old/libvulkan_radeon.so
    run -2 dcbench --stub-gpu=radv
    [[ $output == *"there are both"* ]]
}

@test "every built-in scene and call runs on four vendors' drivers, with the CPU's figures alone" {
    needs_drivers
    local scene
    for scene in "$ROOT"/scenes/* calls; do
        # Honeykrisp's shim runs out of addresses at a million separate draws.
        local flags=()
        [[ $scene != *million* ]] || flags=(--draws=100k)
        echo "$scene"
        run -0 --separate-stderr dcbench "$scene" "${flags[@]}" --stub-gpu=$ALL "${FEW[@]}" --format=json
        json_holds '[.cases[] | select(.status == "ok")] | (map(.device.name) | unique | length == 4) and all(.device.type == "stub"
            and (.metrics | (.cpu_ms // .call_ns).value > 0 and (.gpu_ms // .gpu_call_ns | .value == null and (.reason | test("stub")))))'
        json_holds 'all(.cases[] | select(.picture); .metrics.fps.value == null and .metrics.fps_low.value == null and .bound == null
            and .picture.hash == null and (.picture.reason | test("stub")))'
    done
}

@test "a stub that was set up by hand is recognised, and is no hardware" {
    needs_drivers
    local shim
    shim=$(find "$DRIVERS" -name libamdgpu_noop_drm_shim.so)
    cp "$shim" renamed.so
    by_hand() {
        VK_DRIVER_FILES=$(find "$DRIVERS" -name 'radeon_icd*.json') AMDGPU_GPU_ID=navi21 "$(echo "${shim%/*}"/ld-linux*)" \
            --library-path "${shim%/*}" --preload "$PWD/renamed.so" "$BUILD/dcbench" "${FEW[@]}" --draws=10 "$@"
    }
    run -0 --separate-stderr by_hand --format=json --output=gbench:g.json --output=r.html --output=r.json
    json_holds '.cases[0].device.type == "stub" and ([.warnings[].kind] | index("stub_device") and (index("unverified") | not))'
    jq -e '.benchmarks[0].cpu_time > 0' g.json
    dcbench report r.json | grep -q 'a stub, with no GPU'
    run -77 by_hand --require-hardware
    [[ $output == *"is a stub device"* ]]
    run -2 dcbench --stub-gpu=radv,radv:navi21 "${FEW[@]}" --draws=1
}

@test "diagnose and capacity answer for the CPU on a stub" {
    needs_drivers
    run -0 --separate-stderr dcbench diagnose --stub-gpu=radv --pattern=shader --draws=2000 --rounds=3 --frames=8 --format=json
    json_holds '.limit == "state" and .ranked_by == "cpu_ms" and .causes.state.gpu_ms == null'
    run -0 --separate-stderr dcbench capacity --stub-gpu=radv --pattern=shader --budget=1 --rounds=1 --format=json
    json_holds '.capacity[0] | .objects > 10 and .frame_ms == null and .cpu_ms > 0'
}

@test "counts of equal sides agree, and each side can have its own drivers" {
    needs_drivers
    run -0 --separate-stderr dcbench ab ci --stub-gpu=radv --instructions --strict --format=json
    json_holds '.verdict == "same"'
    run -2 dcbench ab ci --stub-gpu=radv --new-env DCBENCH_STUB_DRIVERS="$PWD"
    [[ $output == *"the new side"*"has no libvulkan_radeon.so"* ]]
}
