#!/usr/bin/env bats
# Frames shaped like a game's: assets, shadow views, barriers, uploads, and a method for each group.
load layer

# calls_made NAME FLAG...: how much more often one frame calls NAME than a frame without the flags.
calls_made() {
    local name=$1 flags counts=()
    for flags in --seed=1 "${*:2}"; do
        rm -f layer.log
        # shellcheck disable=SC2086
        DCBENCH_LAYER_COUNT_CALLS=1 dcbench "${TINY[@]}" --draws=5 --rounds=1 --frames=1 --warmup=0 --verify=off $flags >/dev/null
        counts+=("$(jq -s --arg name "$name" 'map(select(.event == "calls") | {(.name): .count}) | add
            | (.[$name] // 0) / .vkCmdResetQueryPool' layer.log)")
    done
    jq -n "${counts[1]} - ${counts[0]} | round"
}

# Assets need a mesh for each material.
TINY+=(--meshes=4)

two_methods() {
    echo '{"shuffle": true, "groups": [{"name": "scenery", "draws": 40, "pattern": "assets", "method": "'"$1"'"},
        {"name": "people", "draws": 10, "moving": 1, "first_shader": 2}, {"name": "smoke", "draws": 6, "blend": "alpha", "vary": 0.5}]}' >mix.json
}

@test "assets draw every material and shader that the result names, or the case is refused" {
    local flags=(--pattern=assets --sort --skew=0 --vertices=4 --texture-size=32 "${QUICK[@]}" --format=json) given
    for given in --seed=1:64,64,16 --materials=100:100,100,16 --meshes=5:5,5,5 --shaders=70:70,70,70; do
        run -0 --separate-stderr dcbench "${flags[@]}" "${given%:*}"
        json_holds ".cases[0] | (.options | [.meshes, .materials, .shaders]) == [${given#*:}]
            and .counts.material_binds == .options.materials and .counts.pipeline_binds == .options.shaders"
    done
    run -2 dcbench "${flags[@]}" --meshes=5 --materials=6
    [[ $output == *"meshes=5 cannot show materials=6"* ]]
}

@test "instancing assets gives a draw for each mesh, however many materials there are" {
    run -0 --separate-stderr dcbench "${QUICK[@]}" --draws=5k --vertices=4 --meshes=200 --shaders=4 --materials=30,31 \
        --texture-size=32 --pattern=assets,shader --instancing --format=json
    json_holds '[.cases[].counts.draw_calls] == [200, 200, 600, 5000]'
    json_holds '.warnings[] | select(.kind == "no_assets").cases | length == 2 and all(test("pattern=shader"))'
}

@test "neighbouring blended objects are instanced in their order" {
    draws_right "${TINY[@]}" --draws=60 --blend=alpha --coverage=0.1 --meshes=1,2 --instancing=off,on
    json_holds '[.cases[].counts.draw_calls] | .[0] == 60 and .[1] == 1 and .[3] > 15 and .[3] < 45'
    json_holds '[.cases[].picture.hash] | .[0] == .[1] and .[2] == .[3]'
}

@test "each shadow view is a pass that draws the opaque objects with one pipeline, and leaves the picture alone" {
    echo '{"groups": [{"draws": 20, "pattern": "shader"}, {"draws": 5, "blend": "alpha"}]}' >mix.json
    counts_are_true mix.json --shadows=0,3 --threads=1,2 --dynamic-state=off,on
    draws_right "${TINY[@]}" mix.json --shadows=0,3
    json_holds '[.cases[].counts | [.objects, .draw_calls, .pipeline_binds, .render_passes]] == [[25, 25, 21, 1], [25, 85, 22, 4]]'
    json_holds '.cases[0].picture.hash == .cases[1].picture.hash'
    draws_right "${TINY[@]}" --draws=3 --blend=alpha --shadows=2
    json_holds '.cases[0].counts | .draw_calls == 3 and .render_passes == 3'
}

@test "draws that go missing from a shadow view fail the case" {
    DCBENCH_LAYER_DROP_DRAWS_AFTER=5 run -3 --separate-stderr dcbench "${QUICK[@]}" "${TINY[@]}" --draws=5 --shadows=1
    json_holds '.cases[0].reason | test("wrong picture")'
}

@test "a frame makes the barriers, copies and descriptor writes that it is asked for" {
    [ "$(calls_made vkCmdPipelineBarrier --barriers=7 --shadows=2)" = 7 ]
    [ "$(calls_made vkCmdCopyBuffer --uploads=8 --texture-uploads=0.25)" = 6 ]
    [ "$(calls_made vkCmdCopyBufferToImage --uploads=8 --texture-uploads=0.25 --shadows=2)" = 2 ]
    rm layer.log
    counts_are_true --draws=6 --pattern=material --descriptors=sets,update --extra-sets=4
    json_holds '[.cases[].counts.descriptor_writes] == [4, 10]'
    draws_right "${TINY[@]}" --draws=6 --barriers=0,5 --uploads=0,1,300 --frames-in-flight=2 --frames=6
}

@test "GPU-driven scenery stands beside directly drawn groups" {
    two_methods gpu
    TRIANGLES='' counts_are_true mix.json
    log_holds 'any(.dispatches == 2 and .indirect_calls == 4 and .draw_calls > 12)'
    draws_right "${TINY[@]}" mix.json --shadows=0,2 --instancing=off,on --threads=1,2
    json_holds '[.cases[].picture.hash] | unique | length == 1'
    json_holds '.cases[0] | .options.constants == "storage" and [.groups[].method] == ["gpu", "direct", "direct"]'
}

@test "reused scenery is recorded once for each frame in flight, and drawn in every frame" {
    two_methods reuse
    DCBENCH_LAYER_COUNT_CALLS=1 run -0 --separate-stderr dcbench "${TINY[@]}" mix.json --rounds=1 --frames=20 --warmup=0 \
        --frames-in-flight=2 --verify=off
    log_holds 'map(select(.timestamps > 0).draw_calls) | length >= 20 and min >= 53'
    # The other groups have at most 16 draws, and each recorded frame resets its timestamps.
    log_holds 'map(select(.event == "calls") | {(.name): .count}) | add | .vkCmdDrawIndexed <= 2 * 40 + 16 * .vkCmdResetQueryPool'
    draws_right "${TINY[@]}" mix.json --shadows=0,2 --instancing=off,on --threads=1,2 --cull
}

@test "methods that cannot share a frame are refused with the reason" {
    local row
    for row in 'reuse --constants=ring:would overwrite' 'reuse --descriptors=update:frees the sets' \
        'reuse --command-buffers=primary:secondary command buffer' 'gpu --prepass:same method' "gpu --constants=push:group 'scenery'"; do
        read -r method flag <<<"${row%:*}"
        two_methods "$method"
        run -2 dcbench mix.json "$flag"
        [[ $output == *"${row#*:}"* ]]
    done
    echo '{"groups": [{"blend": "alpha", "method": "indirect"}, {"blend": "additive"}]}' >mix.json
    run -2 dcbench mix.json
    [[ $output == *"sorted together"* ]]
}

@test "every architecture of the scene engine draws one picture" {
    draws_right engine --draws=400 --size=96x64 --vertices=4-20 --shaders=2 --texture-size=32
    json_holds '[.cases[].picture.hash // empty] | length >= 6 and (unique | length == 1)'
    run -0 --separate-stderr dcbench engine --dry-run --format=json
    json_holds '.cases[0] | .options.shadows == 4 and ([.groups | map(.draws), map(.materials), map(.shaders) | add] == [20000, 300, 40])'
}

@test "a list keeps its multi-draw calls, sorted or not" {
    echo '{"meshes_triangles": [2, 4], "draw_list": [[0,0,0], [0,0,1,1,0,3,0,1], [0,0,0], [0,0,1,1,0,3,0,1], [0,0,1]]}' >list.json
    draws_right list.json --size=48x48 --method=direct,multi --sort=off,on
    json_holds '[.cases[].counts.draw_calls] == [5, 3, 5, 3]'
}
