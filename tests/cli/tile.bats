#!/usr/bin/env bats
# The experiments run, and each switch really changes the work.
# shellcheck disable=SC2016
load common

SMALL=(--size=128x72 --texture-size=64)

# Runs a filter over the last run's cases that drew, as an object by the last part of their names.
cases_hold() {
    json_holds "[.cases[] | select(.status == \"ok\") | {key: (.name | split(\"/\")[-1]), value: .}] | from_entries | $1"
}

needs_statistics() {
    json_holds '.cases[0].picture.overdraw != null' >/dev/null || skip "the device has no pipeline statistics"
}

@test "every experiment draws its picture at a small size" {
    dcbench tile --dry-run --format=json | jq -r '.cases[].name' >names
    draws_right tile --size=96x54 --draws=40
    json_holds 'all(.cases[]; .status == "ok" or (.reason | test("the device lacks")))'
    json_holds ".cases | length == $(wc -l <names)"
}

@test "order, and what defeats the early test, change how many fragments are shaded" {
    draws_right tile/hidden-surface tile/early-z --size=480x270 --lights=0
    cases_hold '.["front-to-back"].picture.hash == .["back-to-front"].picture.hash'
    cases_hold '.discard.picture.hash != .["early-test"].picture.hash'
    needs_statistics
    json_holds '.cases[0].device.driver | test("Mesa 22") | not' >/dev/null || skip "lavapipe 22 counts fragments before its depth test"
    cases_hold 'map_values(.picture.overdraw) | .["early-test"] as $least | $least == .["front-to-back"]
        and $least != .discard and .discard < .random and 2 * .random < .["back-to-front"]
        and all(.["shader-depth"], .blend, .["no-depth-test"]; . > 5 * $least)'
}

@test "a prepass draws twice for the same picture, and a margin shades more" {
    draws_right tile/alpha --size=480x270
    cases_hold '.prepass.picture.hash == .["alpha-test"].picture.hash and .prepass.counts.triangles == 2 * .["alpha-test"].counts.triangles'
    needs_statistics
    cases_hold '.["blend-large"].picture.overdraw > 2.5 * .blend.picture.overdraw'
}

@test "passes, subpasses and switches are really there" {
    draws_right tile/target-switch tile/deferred "${SMALL[@]}" --draws=50
    cases_hold 'map_values(.counts.render_passes) == {"32-switches": 65, "4-switches": 9, "one-pass": 1,
        "forward": 1, "two-passes": 2, "subpasses": 1}'
    cases_hold '.subpasses.picture.hash == .["two-passes"].picture.hash and .subpasses.picture.difference < 0.005'
}

@test "compressed textures, fp16, MSAA and levels of detail change the picture, but only a little" {
    draws_right tile/compression tile/precision tile/msaa --size=320x180 --draws=30 --coverage=0.1 --texture-size=64
    cases_hold 'del(.rgba8, .fp32, .off) | length >= 4 and all(.[]; .picture.difference | . > 0 and . < 0.015)'
    draws_right tile/geometry --size=320x180 --draws=30 --coverage=0.02
    cases_hold '.lod.counts.triangles < .["full-detail"].counts.triangles / 10 and .lod.picture.difference > 0'
    cases_hold '.displaced == null or .displaced.picture.hash != .tessellated.picture.hash'
}

@test "mipmaps, scattered coordinates, tessellation and slivers each change the picture" {
    local flag
    for flag in --mipmaps=on,off --uv=interpolated,scattered --stretch=1,5 --lights=0,3 --tessellation=1,3; do
        draws_right --draws=20 --coverage=0.05 --vertices=30 --size=128x72 "$flag"
        json_holds '.cases[1].status == "skipped" or .cases[0].picture.hash != .cases[1].picture.hash'
    done
}

@test "the shaders keep their discard, depth write and half precision through an optimiser" {
    # Usage: specialised SHADER ID:VALUE
    specialised() {
        spirv-opt --set-spec-const-default-value "$2" --freeze-spec-const -O "$BUILD/shaders/$1.spv" -o - | spirv-dis
    }
    id() {
        sed -n "s/^#define $1 \([0-9]*\).*/\1/p" "$ROOT/src/shaders/shared.h"
    }
    [[ $(specialised surface.frag "$(id SPEC_ALPHA_TEST):true") == *OpKill* ]]
    [[ $(specialised surface.frag "$(id SPEC_ALPHA_TEST):false") != *OpKill* ]]
    [[ $(specialised surface+DEPTH.frag "$(id SPEC_SHADER):0") == *"OpStore %gl_FragDepth"* ]]
    [[ $(specialised surface.frag "$(id SPEC_SHADER):0") != *FragDepth* ]]
    local half mixed
    half=$(specialised surface+HALF.frag "$(id SPEC_POINT_LIGHTS):4")
    mixed=$(specialised surface+HALF.frag "$(id SPEC_POINT_LIGHTS):4 $(id SPEC_MIXED_PRECISION):true")
    [[ $half == *"OpDot %half"* && $half == *OpLoopMerge* ]]
    [ "$(grep -c OpFConvert <<<"$mixed")" -gt "$(grep -c OpFConvert <<<"$half")" ]
    # No two shaders are the same program.
    [ "$(for n in 0 1 2 3 4 16 4095; do specialised surface.frag "$(id SPEC_SHADER):$n" | cksum; done | sort -u | wc -l)" -eq 7 ]
}

@test "the overdraw and order views are pictures of their own" {
    local view
    for view in scene overdraw order; do
        draws_right --draws=60 --vertices=12 --coverage=0.1 "${SMALL[@]}" --view=$view --screenshot=$view.png --msaa=4
    done
    [ "$(cksum ./*.png | cut -d' ' -f1 | sort -u | wc -l)" -eq 3 ]
}

@test "a paced run keeps its pace, and reports its end against its start" {
    run -0 --separate-stderr dcbench --draws=1 --size=16x16 --duration=1 --fps-cap=20 --warmup=2 --format=json
    json_holds '.cases[0].metrics.fps.value | . > 0 and . < 21'
    json_holds '.cases[0].sustained.frame_ms | .start > 40 and .end > 40'
}

@test "game logic lengthens the frame and stays out of CPU submit" {
    run -0 --separate-stderr dcbench "${QUICK[@]}" --draws=1 --logic-ms=200 --format=json
    json_holds '.cases[0].metrics | .frame_ms.value >= 200 and .cpu_ms.value < 100'
}

@test "the first frame's time holds no later frame, and a paced run sleeps" {
    run -0 --separate-stderr dcbench "${QUICK[@]}" --draws=1 --vertices=4 --frames=1 --fps-cap=1 --frames-in-flight=2 \
        --format=json
    json_holds '.cases[0] | .metrics.first_frame_ms.value < 990 and .options.wake == "sleep"'
}

@test "a varying count is reported at its mean" {
    draws_right --size=64x64 --vertices=4 --draws=2000 --vary=1 --prewarm=off --frames=4
    json_holds '.cases[0].counts | .objects == .draw_calls and (.objects - 1000 | fabs) < 70'
}
