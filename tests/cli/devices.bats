#!/usr/bin/env bats
# Devices that we do not own, as the test layer plays them.
# shellcheck disable=SC2030,SC2031 # Each test has its own variables.
load layer

BRIEF=("${QUICK[@]}" "${TINY[@]}" --draws=6)

@test "a name that fits two devices is refused with both, and a UUID or an index picks one" {
    local uuid
    uuid=$(dcbench devices --format=json | jq -r '.devices[0].uuid')
    run -0 dcbench "${BRIEF[@]}" --device="$uuid"
    cp "$VK_DRIVER_FILES" twin.json
    VK_DRIVER_FILES+=:$PWD/twin.json
    run -2 dcbench "${BRIEF[@]}" --device=llvm
    [[ $output == *"several devices"*"0: llvmpipe"*"$uuid"*"1: llvmpipe"* ]]
    run -0 --separate-stderr dcbench "${BRIEF[@]}" --device=1
    json_holds '.cases[0].device.index == 1'
}

@test "a Vulkan 1.0 device and a failed enumeration are named, with no advice to install a driver" {
    for command in devices --draws=2; do
        DCBENCH_LAYER_LIMITS=apiMinorVersion=0 run -77 dcbench $command
        [[ $output == *"llvmpipe"*"has Vulkan 1.0"* && $output != *"install "* ]]
        DCBENCH_LAYER_FAULT=init-failed DCBENCH_LAYER_FAULT_AT=enumerate run -77 dcbench $command
        [[ $output == *vkEnumeratePhysicalDevices*INITIALIZATION_FAILED* && $output != *"install "* ]]
        DCBENCH_LAYER_FAULT=no-memory DCBENCH_LAYER_FAULT_AT=enumerate run -3 dcbench $command
        [[ $output == *vkEnumeratePhysicalDevices*OUT_OF_HOST_MEMORY* ]]
    done
}

@test "a tiler's count of too many triangles is no fault, and too few is one" {
    run -0 --separate-stderr dcbench "${BRIEF[@]}"
    json_holds '.cases[0].picture.primitives_counted'
    DCBENCH_LAYER_COUNT_PERCENT=400 run -0 --separate-stderr dcbench "${BRIEF[@]}"
    json_holds '.cases[0].picture | .verified and .primitives_counted == false'
    DCBENCH_LAYER_COUNT_PERCENT=90 run -3 --separate-stderr dcbench "${BRIEF[@]}"
    json_holds '.cases[0].reason | test("wrong picture.*triangles")'
}

@test "a device lost on Mali under much geometry names the limit" {
    export DCBENCH_LAYER_FAULT=lost DCBENCH_LAYER_ONLY_DRAWS=300
    local heavy=("${BRIEF[@]}" --draws=300 --vertices=10k --force)
    DCBENCH_LAYER_LIMITS=vendorID=5045 run -3 --separate-stderr dcbench "${heavy[@]}"
    json_holds '.cases[0].reason | test("DEVICE_LOST.*Mali.*180 MB")'
    DCBENCH_LAYER_LIMITS=vendorID=5045 run -3 dcbench "${heavy[@]}" --vertices=4
    [[ $output != *Mali* ]]
    run -3 dcbench "${heavy[@]}"
    [[ $output != *Mali* ]]
}

@test "only lavapipe has its plain indirect calls replaced by counted ones" {
    echo '{"groups": [{"name": "solid", "draws": 5}, {"name": "glass", "draws": 5, "blend": "alpha"}]}' >mixed.json
    local run=(dcbench mixed.json "${QUICK[@]}" "${TINY[@]}" --method=gpu --verify=off)
    run -0 --separate-stderr "${run[@]}"
    log_holds 'map(select(.indirect_calls > 0)) | length > 0 and all(.counted_calls == .indirect_calls)'
    rm layer.log
    DCBENCH_LAYER_LIMITS=driverID=3 run -0 --separate-stderr "${run[@]}"
    log_holds 'any(.counted_calls < .indirect_calls)'
}

@test "the subpass G-buffer's framebuffer is made from a pass that stores only the colour" {
    run -0 --separate-stderr dcbench "${BRIEF[@]}" --shading=subpass --verify=off
    log_holds 'map(select(.event == "framebuffer").stores) | max == 1'
}

@test "pipelines do not pile up over a sweep" {
    run -0 --separate-stderr dcbench "${BRIEF[@]}" --pattern=shader --shaders=4 --materials=4 --verify=off --in-process \
        --first-shader="$(seq -s, 0 4 76)"
    log_holds 'map(.alive // empty) | length == 80 and max <= 40'
}

@test "making many textures is progress, not a hang" {
    run -0 --separate-stderr dcbench "${BRIEF[@]}" --draws=600 --pattern=material --materials=600 --texture-size=512 \
        --timeout=1 --verify=off
}

@test "two builds of one driver are told apart, and one build in two folders is not" {
    mkdir old new
    cp "$VK_DRIVER_FILES" old/icd.json
    cp "$VK_DRIVER_FILES" new/icd.json
    VK_DRIVER_FILES=$PWD/old/icd.json dcbench "${BRIEF[@]}" --seed=1,2 --shard=1/2 >1.json
    export VK_DRIVER_FILES=$PWD/new/icd.json
    dcbench "${BRIEF[@]}" --seed=1,2 --shard=2/2 >2.json
    DCBENCH_LAYER_LIMITS=pipelineCacheUUID=255 dcbench "${BRIEF[@]}" --seed=1,2 --shard=2/2 >rebuilt.json
    run -0 --separate-stderr dcbench report 1.json 2.json --format=json
    json_holds '.missing_shards == null and (.cases | length) == 2'
    run -0 --separate-stderr dcbench report 1.json rebuilt.json --format=json
    json_holds '[.results[].missing_shards] == ["2/2", "1/2"]'
    run -0 --separate-stderr dcbench compare 2.json rebuilt.json --shard=2/2 --format=json
    json_holds 'any(.differences[]; test("driver build"))'
    # Without an identity, only the folders can tell. Wine keeps those from the program.
    [ -z "$ON_WINDOWS" ] || return 0
    run -0 --separate-stderr dcbench report <(jq 'del(.cases[].device.driver_id)' 1.json) 2.json --format=json
    json_holds '(.results | length) == 2'
}
