#!/usr/bin/env bats
# The techniques of newer extensions. An old driver skips most of them; .ci/drivers runs them on one that has them all.
# shellcheck disable=SC2030,SC2031
load layer

has_them_all() {
    [[ $(dcbench devices --format=json | jq '.devices[0].cannot_run[].option') != *@(heap|generated|objects|mesh)* ]]
}

needs_them_all() {
    has_them_all || [ -n "${DCBENCH_HAS_ALL:-}" ] || skip "it needs a driver and headers with every extension"
    rm -f layer.log
}

mixed_scene() {
    echo '{"groups": [{"name": "a", "draws": 24, "pattern": "random"}, {"name": "b", "draws": 6, "depth_write": false},
        {"name": "c", "draws": 6, "blend": "alpha"}, {"name": "d", "draws": 6, "blend": "additive", "depth_test": false}]}' >mix.json
}

@test "random mixtures of all techniques give the reference picture" {
    needs_them_all
    jq -n --argjson seed "${DCBENCH_SEED:-777}" --argjson count 150 --argjson newest true -f "$BATS_TEST_DIRNAME/random_cases.jq" >random.json
    VK_INSTANCE_LAYERS='' draws_right random.json
    json_holds 'all(.cases[]; .status == "ok")'
}

@test "each choice alone draws the picture of the defaults, or is skipped for what it lacks" {
    local choices
    for choices in --descriptors=sets,update,template,push,buffer,heap --constants=ring,address --dynamic-state=off,on \
        --programs=pipelines,libraries,objects --rendering=passes,dynamic --vertex-path=input,pulled,mesh --method=direct,generated; do
        draws_right "${TINY[@]}" --draws=40 --pattern=shader --vertices=300 --coverage=0.05 "$choices"
        json_holds '[.cases[].picture.hash // empty] | unique | length == 1'
        json_holds 'all(.cases[]; .status == "ok" or (.reason | test("lack|meshoptimizer")))'
    done
}

@test "counts are true for each way of binding materials" {
    counts_are_true --draws=30 --pattern=material --batch=2 --descriptors=sets,update,template,push,buffer,heap --threads=1,2 --rebind=off,on
    json_holds '[.cases[] | select(.options | .threads == 1 and (.rebind | not)).counts.descriptor_writes][:4] == [0, 15, 15, 15]'
}

@test "counts are true for each kind of program, with dynamic state and rendering" {
    mixed_scene
    counts_are_true mix.json --programs=pipelines,libraries,objects --dynamic-state=auto,on --rendering=auto,dynamic --threads=1,2 --backdrop
    log_holds 'any(.dynamic_state_calls > 6)'
    rm layer.log
    counts_are_true --draws=20 --pattern=shader --prepass --programs=pipelines,objects --dynamic-state=on --rebind=off,on --tessellation=1,2
}

@test "counts are true for each vertex path and for generated commands" {
    mixed_scene
    TRIANGLES='' counts_are_true mix.json --vertex-path=input,pulled,mesh --method=direct,indirect,gpu,generated --programs=pipelines,objects
}

@test "dynamic state lets surfaces share a pipeline, and sets only what changes" {
    echo '{"groups": [{"name": "a", "draws": 3}, {"name": "b", "draws": 3, "depth_write": false}]}' >depth.json
    counts_are_true depth.json --dynamic-state=off,on
    json_holds '[.cases[].counts | [.pipeline_binds, .dynamic_state_calls, .depth_changes]] == [[2, 0, 2], [1, 7, 2]]'
}

@test "generated commands change the shaders within one call" {
    needs_them_all
    draws_right "${TINY[@]}" --method=generated --pattern=shader --shaders=9 --draws=300 --visible=0.5 --bindless=off,on --programs=pipelines,objects
    json_holds 'all(.cases[]; .picture.primitives_counted) and ([.cases[].counts.draw_calls] | sort) == [1, 1, 4, 4]'
    log_holds 'any(.generated_calls == 1)'
}

@test "the limits of mesh draws count the instances of one state, not of the whole mesh" {
    needs_them_all
    local flags=("${QUICK[@]}" "${TINY[@]}" --verify=off --vertex-path=mesh --instancing --draws=70000 --meshes=1 --frames=1)
    run -77 --separate-stderr dcbench "${flags[@]}" --pattern=same
    json_holds '.cases[0].reason | contains("maxMeshWorkGroupCount")'
    dcbench "${flags[@]}" --pattern=material
}

@test "dropped meshlets fail the picture check" {
    needs_them_all
    DCBENCH_LAYER_DROP_DRAWS_AFTER=20 run -3 --separate-stderr dcbench "${QUICK[@]}" "${TINY[@]}" --draws=40 --coverage=0.05 --vertex-path=mesh
    json_holds '.cases[0].reason | test("wrong picture")'
}

@test "a listed scene, with instances and passes, gives one picture under the newer techniques" {
    needs_them_all
    echo '{"size": "96x64", "coverage": 0.1, "meshes_triangles": [1, 12, 301], "draw_list": [[0,0,0], [1,1,1,3], [1,2,2,1,"alpha"],
        [0,1,1,2], [1,0,2,1,0,0], [1,1,1,1,0,3,1], [0,0,2], [0,3,2,4,"additive"]]}' >list.json
    draws_right list.json --method=direct,generated --vertex-path=input,mesh --programs=pipelines,objects --descriptors=sets,heap
    json_holds 'all(.cases[]; .status == "ok" and .picture.verified)'
    # A mesh shader may round a colour differently from a vertex shader.
    json_holds '[.cases[] | [.options.vertex_path, .picture.hash]] | unique | length == 2'
}

@test "dynamic rendering keeps one pass over the threads' primary buffers" {
    draws_right "${TINY[@]}" --draws=30 --threads=3 --command-buffers=primary --transient --rendering=passes,dynamic
    json_holds '[.cases[].status] == ["skipped", "ok"]'
}

@test "with prewarm off, libraries are compiled beforehand and only linked in the frame" {
    DCBENCH_LAYER_COMPILE_DELAY_MS=100 run -0 --separate-stderr dcbench --rounds=1 --frames=1 --warmup=0 --verify=off "${TINY[@]}" \
        --draws=4 --pattern=shader --programs=libraries --prewarm=off
    json_holds '.cases[0].metrics | .first_frame_ms.value >= 200 and .setup_ms.value >= 400'
    log_holds 'map(.alive // (select(.draw_calls > 0) | "frame")) | .[:8] | sort == [1, 2, 3, 4, 5, 6, 7, "frame"]'
}

@test "an object that comes late finds its pipeline, however few frames came before" {
    for seed in 1 2 3 4 5 6; do
        DCBENCH_LAYER_DRAW_DELAY_US=3000 draws_right "${TINY[@]}" --draws=8 --pattern=shader --shaders=8 --vary=1 --prewarm=off --seed=$seed \
            --frames-in-flight=2 --frames=1
    done
}

@test "shader objects imply dynamic state and rendering, and descriptor buffers constants by address" {
    run -0 --separate-stderr dcbench --dry-run --format=json --programs=pipelines,objects --descriptors=sets,buffer
    json_holds '[.cases[].options | [.programs, .descriptors, .dynamic_state, .rendering, .constants]] | sort == [
        ["objects", "buffer", true, "dynamic", "address"], ["objects", "sets", true, "dynamic", "ring"],
        ["pipelines", "buffer", false, "passes", "address"], ["pipelines", "sets", false, "passes", "ring"]]'
}

@test "the table shows what a technique brought with it" {
    needs_them_all
    run -0 dcbench "${QUICK[@]}" --draws=5 --programs=objects --descriptors=buffer
    [[ $output == *constants=address* && $output == *dynamic_state=on* && $output == *rendering=dynamic* ]]
}

@test "what cannot be combined is refused with a remedy" {
    local first second remedy
    while read -r first second remedy; do
        run -2 dcbench "$first" "$second"
        [[ $output == *"use $remedy"* ]]
    done <<'END'
--descriptors=buffer --constants=ring constants=address
--descriptors=heap --constants=map constants=address
--descriptors=push --bindless descriptors=sets
--programs=objects --rendering=passes rendering=dynamic
--programs=objects --dynamic-state=off dynamic_state=on
--vertex-path=pulled --vertex-buffers=per-mesh vertex_buffers=shared
--vertex-path=mesh --method=multi method=indirect
--vertex-path=mesh --tessellation=2 tessellation=1
--method=generated --prewarm=off prewarm=on
--method=generated --command-buffers=secondary command_buffers=primary
END
}

@test "a hidden extension is a skip that names it, and devices lists it" {
    local hidden choice
    while read -r hidden choice; do
        export DCBENCH_LAYER_HIDE=$hidden
        run -77 --separate-stderr dcbench "${QUICK[@]}" "${TINY[@]}" "--$choice"
        json_holds ".cases[0].reason | contains(\"$hidden\")"
        run -0 --separate-stderr dcbench devices --format=json
        json_holds "any(.devices[0].cannot_run[]; .option == \"$choice\")"
    done <<'END'
VK_KHR_push_descriptor descriptors=push
VK_EXT_descriptor_buffer descriptors=buffer
VK_EXT_descriptor_heap descriptors=heap
VK_EXT_graphics_pipeline_library programs=libraries
VK_EXT_shader_object programs=objects
VK_EXT_extended_dynamic_state3 dynamic_state=on
VK_EXT_mesh_shader vertex_path=mesh
VK_EXT_device_generated_commands method=generated
END
}

@test "a Vulkan 1.1 device gets promoted features through their extensions" {
    DCBENCH_LAYER_LIMITS=apiMinorVersion=1 run -0 --separate-stderr dcbench "${QUICK[@]}" "${TINY[@]}" --draws=9 \
        --rendering=dynamic --dynamic-state=on --constants=address
    json_holds '.cases[0].picture.verified'
    log_holds 'any(.enabled // [] | contains(["VK_KHR_dynamic_rendering", "VK_KHR_buffer_device_address"]))'
}

@test "diagnose tries the newer techniques that the device has, and no others" {
    DCBENCH_LAYER_HIDE=VK_EXT_descriptor_buffer run -0 --separate-stderr dcbench diagnose --rounds=1 --frames=2 --warmup=1 \
        --format=json - <<<'{"size": "48x48", "meshes_triangles": [2], "draw_list": [[0,0,0], [1,1,0]]}'
    json_holds '[.remedies[], .not_advised[] | .flags] | any(test("descriptors=push")) and all(test("descriptors=buffer") | not)'
    run -0 --separate-stderr dcbench diagnose --rounds=1 --frames=2 --warmup=1 --descriptors=update \
        --format=json - <<<'{"size": "48x48", "meshes_triangles": [2], "draw_list": [[0,0,0], [1,1,0]]}'
    json_holds 'any(.remedies[], .not_advised[]; .flags == "--bindless=on --descriptors=sets")'
}
