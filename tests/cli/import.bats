#!/usr/bin/env bats
# shellcheck disable=SC2016,SC2030,SC2031,SC2154
load common

FIXTURE=$ROOT/tests/fixtures/capture-1.jsonl
SMALL=(--draws=120 --vertices=4-40 --meshes=4 --shaders=4 --materials=8 --texture-size=32)

needs() {
    for program; do
        command -v "$program" >/dev/null || skip "$program is not installed"
    done
}

# capture COMMAND...: runs it under the capture layer, into game.gfxr.
capture() {
    needs gfxrecon-convert
    VK_INSTANCE_LAYERS=VK_LAYER_LUNARG_gfxreconstruct GFXRECON_CAPTURE_FILE=game.gfxr GFXRECON_LOG_LEVEL=error \
        GFXRECON_CAPTURE_FILE_TIMESTAMP=false ASAN_OPTIONS=detect_leaks=0 "$@"
}

# calls NAME: how often game.gfxr has calls that match, by GFXReconstruct's own account.
calls() {
    gfxrecon-convert --output stdout game.gfxr | grep -cE "\"name\": ?\"$1\""
}

# Measures a capture of dcbench, imports it, and expects the same counts of the replay.
comes_back() {
    capture dcbench --in-process "${QUICK[@]}" "${SMALL[@]}" "$@" --verify=off --format=json --output=before.json >/dev/null
    dcbench import game.gfxr --output=scene.json
    dcbench scene.json "${QUICK[@]}" --texture-size=32 --output=after.json
    diff <(jq '.cases[0].counts | del(.vertices)' before.json) <(jq '.cases[0].counts | del(.vertices)' after.json)
}

# A converter that answers --help with $1, and otherwise runs the commands in $2.
fake_converter() {
    mkdir bin
    printf '#!/bin/sh\n[ "$1" = --help ] && echo "%s" && exit\n%s\n' "$1" "$2" >bin/gfxrecon-convert
    chmod +x bin/gfxrecon-convert
    PATH=$PWD/bin:$PATH
    printf GFXR >game.gfxr
}

# There is no GFXReconstruct for Windows at hand.
# bats test_tags=posix
@test "vkcube: one prerecorded cube, from a whole, a trimmed and a cut-off capture" {
    needs xvfb-run vkcube
    capture xvfb-run -a vkcube --c 5
    run --separate-stderr -0 dcbench import game.gfxr
    json_holds '.size == "500x500" and .meshes_triangles == [12] and .draw_list == [[0, 0, 0]]'
    [[ $stderr == *"frame 5 of 5"*"1 draw call, 1 pipeline bind, 1 descriptor set bind"* ]]
    [[ $output != *cube* && $stderr != *"cut off"* ]]
    local whole=$output

    gfxrecon-convert --output game.jsonl game.gfxr
    head -c "$(grep -bo vkQueuePresentKHR game.jsonl | sed -n '4s/:.*//p')" game.jsonl >cut.jsonl
    run --separate-stderr -0 dcbench import cut.jsonl
    [[ $output == "$whole" && $stderr == *"frame 3 of 3"*"cut off"* ]]

    GFXRECON_CAPTURE_FRAMES=3-4 capture xvfb-run -a vkcube --c 5
    run --separate-stderr -0 dcbench import game_frames_3_through_4.gfxr
    [[ $output == "$whole" && $stderr == *"frame 2 of 2"* ]]
}

# There is no GFXReconstruct for Windows at hand.
# bats test_tags=posix
@test "vkd3d-gears: the replay makes the draws and binds that were captured" {
    needs xvfb-run vkd3d-gears
    # It runs until it is stopped, and records one command buffer for each of its three images.
    GFXRECON_CAPTURE_FRAMES=2-3 capture xvfb-run -a timeout 60 bash -c 'vkd3d-gears &
        until [ "$(gfxrecon-convert --output stdout game_*.gfxr | grep -c vkQueuePresent)" = 2 ]; do sleep 0.1; done
        kill $!'
    mv game_*.gfxr game.gfxr
    dcbench import game.gfxr --output=scene.json
    run --separate-stderr -0 dcbench scene.json "${QUICK[@]}" --format=json
    json_holds ".cases[0].counts | .draw_calls == 6 and 3 * .draw_calls == $(calls vkCmdDrawIndexed) and
        3 * .pipeline_binds == $(calls vkCmdBindPipeline) and .material_binds == 1 and .triangles == 800"
}

# There is no GFXReconstruct for Windows at hand.
# bats test_tags=posix
@test "each of dcbench's patterns comes back with the same counts" {
    for pattern in same material shader random; do
        comes_back --pattern=$pattern
    done
}

# There is no GFXReconstruct for Windows at hand.
# bats test_tags=posix
@test "threaded frames come back with the same counts" {
    comes_back --pattern=same --threads=3
    jq -e '.threads == 3 and (has("constants") | not)' scene.json
    comes_back --pattern=random --batch=7 --threads=2 --command-buffers=primary
}

# There is no GFXReconstruct for Windows at hand.
# bats test_tags=posix
@test "techniques come back with the same counts" {
    comes_back --pattern=shader --rebind
    comes_back --pattern=random --sort --constants=static --vertex-buffers=per-mesh --submissions=3
    jq -e '.constants == "static"' scene.json
    comes_back --pattern=material --instancing
    comes_back --pattern=shader --depth-test=off
}

# There is no GFXReconstruct for Windows at hand.
# bats test_tags=posix
@test "the program's own techniques are the baseline" {
    comes_back --constants=push --pattern=material --descriptors=push --rendering=dynamic --dynamic-state=on
    jq -e '[.constants, .descriptors, .rendering, .dynamic_state] == ["push", "push", "dynamic", true]' scene.json
    comes_back --pattern=material --batch=7 --method=multi
    jq -e '.method == "multi"' scene.json
    comes_back --pattern=material --descriptors=update --extra-sets=9 --barriers=5 --uploads=4 --msaa=4 --resolve=separate
    jq -e '[.descriptors, .extra_sets, .barriers, .uploads, .msaa, .resolve] == ["update", 9, 5, 4, 4, "separate"]
        and (.other_calls // {} | keys | all(startswith("vkCmd") | not))' scene.json
}

@test "--list shows the frames in runs, and marks the one that is taken" {
    run --separate-stderr -0 dcbench import "$FIXTURE" --list
    [[ ${lines[0]} == *frames*"draw calls"* && ${lines[1]} == *" 1-2 "*" 6 "*"*" && $output == *"takes frame 2"* && -z $stderr ]]
    run -2 dcbench import "$FIXTURE" --list --frame=1
}

@test "sorting and instancing an imported frame leave its blended draws alone" {
    dcbench import "$FIXTURE" --output=scene.json
    run --separate-stderr -0 dcbench scene.json "${QUICK[@]}" --sort --instancing=off,on --format=json
    json_holds '[.cases[].counts | [.draw_calls, .material_binds]] == [[6, 5], [5, 5]]'
}

@test "lines, an array, standard input and a pipe give one scene, without the program's names" {
    dcbench import "$FIXTURE" >lines.json
    jq -e '.command_buffers == "secondary" and .size == "160x90" and (.draw_list | length) == 6' lines.json
    run -1 grep secret lines.json
    jq -s . "$FIXTURE" >array.json
    dcbench import array.json | cmp - lines.json
    dcbench import - <array.json | cmp - lines.json
    dcbench import <(jq -S . "$FIXTURE") --frame=1 | cmp - lines.json
}

@test "an array or a line past its limit is refused" {
    printf '[\n' >array.json
    truncate -s 257M array.json
    run --separate-stderr -2 dcbench import array.json
    [[ $stderr == *"256 MiB"*"gfxrecon-convert --format jsonl"* ]]
    printf '{"' >line.jsonl
    truncate -s 65M line.jsonl
    run --separate-stderr -2 dcbench import line.jsonl
    [[ $stderr == *"line 1 is longer than the limit of 64 MiB" ]]
}

@test "what is no capture is exit 2 with the cause, and the output is left alone" {
    echo old >scene.json
    : >empty.jsonl
    mkdir folder
    for case in "missing.gfxr:No such file" "empty.jsonl:empty" "folder:directory" \
        "/dev/zero:not a GFXReconstruct capture" "$ROOT/scenes/ci.json:no Vulkan calls"; do
        run --separate-stderr -2 dcbench import "${case%%:*}" --output=scene.json
        [[ $stderr == *"${case#*:}"* && -z $output ]]
    done
    run -2 dcbench import
    run -2 dcbench import "$FIXTURE" --frame=3
    [[ $output == *"frames 1 to 2" && $(<scene.json) == old ]]
}

@test "--output never replaces the capture" {
    cp "$FIXTURE" game.json
    ln -s game.json link.json
    run -2 dcbench import game.json --output=link.json
    # shellcheck disable=SC2094
    [ -n "$ON_WINDOWS" ] || run -2 dcbench import - --output=game.json <game.json
    cmp game.json "$FIXTURE"
    run -3 dcbench import game.json --output=no/such/scene.json
}

@test "without the converter, a .gfxr file says how to get it" {
    printf GFXR >game.gfxr
    run -2 env PATH=/nowhere "$BUILD/dcbench" import game.gfxr
    [[ $output == *"install the package gfxreconstruct"* ]]
}

# The converter is a shell script.
# bats test_tags=posix
@test "a converter that has --format is asked for lines, and gets the path as it is" {
    fake_converter '--format <format>' "printf '%s|' \"\$@\" >arguments; cat '$FIXTURE'"
    mv game.gfxr './-a $(b).gfxr'
    dcbench import -- '-a $(b).gfxr'
    [[ $(<arguments) == '--output|stdout|./-a $(b).gfxr|--format|jsonl|' ]]
}

# The converter is a shell script.
# bats test_tags=posix
@test "a converter that fails is named, and one that is no longer needed is stopped" {
    fake_converter '' 'exit 5'
    run -2 dcbench import game.gfxr
    [[ $output == *"gfxrecon-convert exited with code 5"*"damaged"* ]]
    rm -r bin
    fake_converter '' "cat '$FIXTURE'; exec yes '{}'"
    run -0 timeout 60 dcbench import game.gfxr --frame=2
}
