#!/usr/bin/env bats
# Broken drivers, signals and missing devices.
load layer

SWEEP=("--draws=5,6,7" --rounds=2 --frames=1 --warmup=0 --verify=off "${TINY[@]}")

teardown() {
    [ -z "${background:-}" ] || kill -KILL "$background" 2>/dev/null || true
}

# The fault hits the second case, which fails once with a reason that matches; the others get both rounds.
survives() {
    DCBENCH_LAYER_FAULT=$1 DCBENCH_LAYER_ONLY_DRAWS=6 run -3 --separate-stderr dcbench "${SWEEP[@]}" "${@:3}"
    json_holds ".complete and [.cases[].status] == [\"ok\", \"failed\", \"ok\"] and (.cases[1].reason | test(\"$2\"))"
    json_holds '[.cases[0, 2].metrics.cpu_ms.rounds | length] == [2, 2]'
    log_holds 'map(select(.event == "fault")) | length == 1'
    workers_are_gone
}

@test "a crash fails one case" {
    survives crash "crashed.*(signal 11|access violation)"
}

@test "a hang in the driver fails one case" {
    survives hang "hung.*1.5 s" --timeout=1.5
}

@test "a fence that never signals fails one case" {
    survives stall "hung" --timeout=1.5
}

@test "a lost device fails one case" {
    survives lost "vkQueueSubmit.*DEVICE_LOST"
    rm layer.log
    survives lost-in-wait "vkWaitForFences.*DEVICE_LOST"
}

@test "running out of memory fails one case" {
    survives no-memory "OUT_OF_HOST_MEMORY"
    rm layer.log
    survives kill "(killed|crashed).*memory"
    DCBENCH_LAYER_MAX_ALLOCATION=40000000 run -3 --separate-stderr dcbench "${SWEEP[@]}" --draws=5 --size=48x48,4000x4000
    json_holds '[.cases[].status] == ["ok", "failed"] and (.cases[1].reason | test("memory"; "i"))'
}

@test "a driver that calls exit(0) fails one case" {
    survives exit "exited"
}

@test "a crash while the device opens or closes fails the cases, and says when" {
    export DCBENCH_LAYER_FAULT=crash
    DCBENCH_LAYER_FAULT_AT=device run -3 --separate-stderr dcbench "${SWEEP[@]}"
    json_holds '.cases | length == 3 and all(.reason | test("opening the device.*crashed"))'
    log_holds 'map(select(.event == "fault")) | length == 1'
    DCBENCH_LAYER_FAULT_AT=teardown run -3 --separate-stderr dcbench "${SWEEP[@]}"
    json_holds 'all(.cases[]; .reason | test("closing the device.*crashed"))'
    DCBENCH_LAYER_FAULT_AT=instance run -3 dcbench devices
    [[ $output == *"listing the devices"*crashed* ]]
}

@test "a layer that only orders the devices is no reason for a teardown" {
    ! grep -qa __asan_init "$BUILD/dcbench" || skip "a build that checks for leaks always tears down"
    jq --arg folder "${ON_WINDOWS:+Z:}$BUILD/tests/layer/" '.layer |= (.name = "VK_LAYER_NV_optimus" | .library_path |= $folder + .)' \
        "$BUILD"/tests/layer/*.json >chooser.json
    local faulty=(env DCBENCH_LAYER_FAULT=crash DCBENCH_LAYER_FAULT_AT=teardown dcbench "${SWEEP[@]}")
    VK_ADD_LAYER_PATH=$PWD VK_INSTANCE_LAYERS=VK_LAYER_NV_optimus run -0 --separate-stderr "${faulty[@]}"
    log_holds 'all(.event != "fault")'
    run -3 "${faulty[@]}"
}

@test "a slow case that makes progress is no hang" {
    run -0 --separate-stderr dcbench --draws=5 --duration=2 --fps-cap=10 --warmup=0 --timeout=1.5 --verify=off "${TINY[@]}"
    json_holds '.cases[0].metrics.cpu_ms.rounds | length == 1'
}

# shellcheck disable=SC2154
@test "what a driver prints goes to standard error, with --in-process too" {
    for in_process in off on; do
        DCBENCH_LAYER_FAULT=print run -0 --separate-stderr dcbench "${SWEEP[@]}" --in-process=$in_process
        json_holds '.cases | length == 3'
        [[ $stderr == *"chatter from the driver"* && $stderr != *$'\033'* ]]
    done
}

has_started() {
    [ "$(grep -cs loaded layer.log)" -ge "$1" ] 2>/dev/null
}

stop_with() {
    kill "-$1" "$background"
    status=0
    wait "$background" || status=$?
    background=
}

@test "Ctrl-C and SIGTERM keep what was measured, and leave no process" {
    for signal in INT "$STOP_SIGNAL"; do
        rm -f layer.log
        dcbench "${SWEEP[@]}" --rounds=1000 --output=kept.json >/dev/null 3>&- &
        background=$!
        eventually has_started 2
        stop_with "$signal"
        [ "$status" = 3 ]
        workers_are_gone
        output=$(cat kept.json && rm kept.json)
        json_holds '.complete == false and all(.cases[]; .metrics.cpu_ms.value > 0)'
    done
}

@test "an interrupt ends a hung worker, and a run that measured nothing still replaces older files" {
    echo old >kept.json
    echo old >gate.xml
    DCBENCH_LAYER_FAULT=hang dcbench "${SWEEP[@]}" --output=kept.json --output=gate.xml >out.json 3>&- &
    background=$!
    eventually grep -qs fault layer.log
    stop_with "$STOP_SIGNAL"
    [ "$status" = 3 ]
    workers_are_gone
    jq -e '.complete == false' kept.json
    grep -q '<failure message="The run was interrupted' gate.xml
    output=$(cat out.json)
    json_holds '.complete == false and all(.cases[]; .status == "skipped" and (.reason | test("interrupted")))'
}

@test "SIGKILL of the parent takes even a hung worker with it" {
    DCBENCH_LAYER_FAULT=hang dcbench "${SWEEP[@]}" >/dev/null 3>&- &
    background=$!
    eventually grep -qs fault layer.log
    run ! workers_are_gone
    stop_with KILL
    eventually workers_are_gone
}

@test "workers need no name, home, or standard input and error" {
    (unset HOME && TMPDIR=/nonexistent exec -a nameless dcbench "${SWEEP[@]}" <&- 2>&- >out.json)
    output=$(cat out.json)
    json_holds '[.cases[].status] == ["ok", "ok", "ok"]'
}

# Windows has process numbers of its own.
# bats test_tags=posix
@test "--in-process starts no process" {
    dcbench "${SWEEP[@]}" --in-process >/dev/null 3>&- &
    wait $!
    output='' log_holds "all(.pid == $!)"
}

@test "no driver is 77, a wrong device is 2, and neither a dry run nor an empty shard needs one" {
    run -2 dcbench "${SWEEP[@]}" --device=no-such-device
    run -77 dcbench "${SWEEP[@]}" --require-hardware
    [[ $output == *"software device"* ]]
    run -77 dcbench "${SWEEP[@]}" --require-hardware --device=all
    run -77 env VK_DRIVER_FILES=none.json dcbench "${SWEEP[@]}"
    run -77 env VK_DRIVER_FILES=none.json dcbench devices
    run -0 env VK_DRIVER_FILES=none.json dcbench "${SWEEP[@]}" --dry-run
    run -0 --separate-stderr env VK_DRIVER_FILES=none.json dcbench "${SWEEP[@]}" --shard=4/4
    json_holds '.complete and .cases == []'
}

@test "a run that finds no driver, or skips every case, leaves no older file that passed" {
    for command in measure ab diagnose capacity; do
        for obstacle in VK_DRIVER_FILES=none.json DCBENCH_LAYER_HIDE=tessellationShader; do
            echo old | tee r.json r.xml r.md
            run -77 env $obstacle dcbench $command --draws=1 --tessellation=2 --output={r.json,r.xml,r.md}
            run -1 grep -x old r.json r.xml r.md
            jq -e '(.new // .).cases | any(.status == "skipped")' r.json
            run -1 grep -i interrupted r.json r.xml r.md
            grep -q '<skipped' r.xml
        done
    done
}

@test "an unwritable output is found before measuring" {
    run -3 dcbench "${SWEEP[@]}" --output=missing/result.json
    [ ! -e layer.log ]
}

@test "--device=all measures each device, even two of one name" {
    cp "$VK_DRIVER_FILES" twin.json
    VK_DRIVER_FILES=$VK_DRIVER_FILES:$PWD/twin.json run -0 --separate-stderr dcbench "${SWEEP[@]}" --draws=5 --device=all
    json_holds '[.cases[].device.index] == [0, 1]'
}

@test "when every case crashes, no older file stays to pass for the result" {
    for command in '' ab; do
        dcbench ${command:+"$command"} "${SWEEP[@]}" --rounds=1 --output=r.{json,xml,md} >/dev/null
        DCBENCH_LAYER_FAULT=crash run -3 dcbench ${command:+"$command"} "${SWEEP[@]}" --output=r.{json,xml,md}
        [ "$(grep -l crashed r.* | wc -l)" = 3 ]
        grep -q '<failure' r.xml
    done
}

has_saved() {
    jq -e '[.. | .cpu_ms?.value? | numbers] | length > 0' saved.json >/dev/null 2>&1
}

@test "a long run that is killed leaves its figures, marked incomplete" {
    for long in --rounds=1000 "--rounds=1 --frames=1m --duration=100" "ab --rounds=1000"; do
        rm -f saved.json
        read -ra words <<<"$long"
        [[ $long == ab* ]] || words=("" "${words[@]}")
        dcbench ${words[0]:+"${words[0]}"} "${SWEEP[@]}" --draws=5 "${words[@]:1}" --output=saved.{xml,html,csv,md,json} >/dev/null 3>&- &
        background=$!
        eventually has_saved
        stop_with KILL
        run -0 --separate-stderr dcbench report saved.json --format=json
        json_holds '[.results[]? // . | .complete] | unique == [false]'
        grep -q '<failure message="The run was interrupted' saved.xml
    done
}

@test "a very long turn is saved on its way, and an interrupt keeps what was saved" {
    dcbench "${SWEEP[@]}" --draws=5 --rounds=1 --frames=1m --fps-cap=100 --duration=3000 --output=saved.{json,csv} >out.json 3>&- &
    background=$!
    eventually has_saved
    stop_with "$STOP_SIGNAL"
    output=$(<out.json)
    json_holds '.complete == false and (.cases[0] | .status == "ok" and .frames > 0)'
    grep -q ',ok,' saved.csv
}
