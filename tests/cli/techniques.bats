#!/usr/bin/env bats
# Every way to draw a frame gives the same picture, with no validation message.
load common

@test "random scenes under random techniques give the reference picture" {
    jq -n --argjson seed "${DCBENCH_SEED:-12345}" --argjson count 60 --argjson newest false -f "$BATS_TEST_DIRNAME/random_cases.jq" >random.json
    draws_right random.json
    json_holds 'all(.cases[]; .status == "ok" or (.reason | test("device")))'
    json_holds '[.cases[] | select(.status == "ok")] | length >= 25'
    json_holds '[.cases[] | select(.status == "ok")] | any(.options.shading == "deferred") and any(.options.shading == "subpass")
        and any(.options.msaa > 1) and any(.options.prewarm | not)'
    json_holds 'any(.cases[]; .groups[0].tessellation > 1)'
}

@test "the main job's sweep has the interface's counts, and one picture for each pattern" {
    draws_right --pattern=same,material,shader --threads=1,4 --instancing=off,on --size=96x64 --vertices=12
    json_holds '[.cases[] | select(.options.threads == 1) | [.options.pattern, .options.instancing]
        + (.counts | [.draw_calls, .pipeline_binds, .material_binds])] | sort == [
        ["material", false, 900, 1, 900], ["material", true, 64, 1, 64], ["same", false, 900, 1, 1],
        ["same", true, 16, 1, 1], ["shader", false, 900, 900, 900], ["shader", true, 64, 64, 64]]'
    json_holds '[.cases[].picture.hash] | unique | length == 3'
}

@test "street's counts arise from its data" {
    draws_right street --size=96x64 --vertices=12-40
    json_holds '.cases[] | select(.name == "street/sorted").counts
        | [.draw_calls, .pipeline_binds, .material_binds, .blend_changes, .depth_changes] == [900, 12, 47, 3, 2]'
    json_holds '.cases[] | select(.name == "street/instanced").counts.draw_calls == 520'
}

@test "GPU-driven drawing records one call for each state, or each shader, however many objects there are" {
    draws_right --method=gpu,direct --pattern=shader --shaders=2 --materials=8 --draws=100,20k --bindless=off,on \
        --vertices=4 --size=64x64 --visible=0.5
    local lacks
    lacks=$(dcbench devices --format=json | jq -c '[.devices[0].cannot_run[].option]')
    [[ $lacks != *method=gpu* ]] || skip "the device lacks VK_KHR_draw_indirect_count"
    json_holds "[.cases[] | select(.status == \"ok\" and .options.method == \"gpu\") | .counts | [.draw_calls, .dispatches]] | sort
        == if $lacks | index(\"bindless\") then [] else [[2, 2], [2, 2]] end + [[8, 2], [8, 2]]"
}

@test "the other built-in scenes draw" {
    draws_right methods constants state-costs sorting instancing threads million overdraw patterns pipelines ci \
        descriptors programs geometry --draws=60 --size=64x48 --shaders=2
    json_holds '[.cases[] | select(.status == "ok")] | length >= 40'
}

@test "a frame with nothing in view, and one of a single pixel, are no wrong pictures" {
    draws_right --visible=0,1 --cull=off,on --method=direct,indirect --threads=1,3 --size=1x1,64x64 --draws=5 \
        --target-switches=0,2
}

@test "meshes too large for 16-bit indices draw" {
    draws_right --draws=2 --vertices=70000 --size=64x64 --method=direct,indirect
    json_holds 'all(.cases[]; .counts.triangles == 2 * (2 * 70000 - 4))'
}

@test "a listed scene gives one picture under every technique, instances and passes included" {
    cat >list.json <<'END'
{"size": "96x64", "coverage": 0.1, "meshes_triangles": [1, 12, 101], "draw_list": [
 [0,0,0], [1,1,1,3], [0,0,0], [1,2,2,1,"alpha"], [0,1,1], [0,1,1,2], [1,0,2,1,0,0],
 [1,1,1,1,0,3,1], [0,0,0], [1,1,1], [0,3,2,4,"additive"]]}
END
    draws_right list.json --method=direct,multi,indirect,gpu --instancing=off,on --threads=1,2 --cull
    json_holds '[.cases[] | select(.status == "ok")] | (map(.picture.hash) | unique | length == 1)
        and all(.counts.objects == 17 and .counts.render_passes == 2 and .counts.triangles == 705)'
    json_holds '.cases[] | select(.name == "list/instancing=on,method=direct,threads=1").counts.draw_calls == 8'
}

@test "a workload too large or too slow for the device is refused with the estimate and the flag" {
    run -77 --separate-stderr dcbench --materials=16384 --draws=16384 --pattern=material --texture-size=8192 --format=json
    json_holds '.cases[0].reason | test("about [0-9]+ MB .*--force")'
    run -77 --separate-stderr dcbench --draws=1m --vertices=100k --format=json
    json_holds '.cases[0].reason | test("about [0-9]+ s.*--force")'
}

@test "odd but right pictures pass: plain white, a sliver between the pixels, stretched levels of detail" {
    draws_right --size=160x90 --blend=additive --vertices=4 --coverage=1 --draws=300
    draws_right --draws=1 --vertices=4 --stretch=1000 --coverage=0.001
    draws_right --lod --size=320x180 --draws=200 --stretch=30 --vertices=500
}

@test "a hundred thousand objects are checked on every driver" {
    draws_right --size=64x64 --draws=100k --vertices=4 --instancing --validate=off
}

@test "slivers whose picture depends on their order are no wrong picture" {
    draws_right --size=64x64 --vertices=99 --stretch=30 --sort=off,front-to-back --instancing=off,on
}

@test "more render passes and submissions than draws" {
    draws_right --size=64x64 --vertices=4 --draws=1,2 --submissions=1,2,5 --target-switches=0,3 --threads=1,2
    json_holds 'all(.cases[]; .status == "ok")'
}

@test "the bindless shaders declare their non-uniform indexing" {
    local shader shaders
    mapfile -t shaders < <(find "$BUILD/shaders" -name '*BINDLESS*.frag.spv')
    [ "${#shaders[@]}" -gt 0 ]
    for shader in "${shaders[@]}"; do
        spirv-dis "$shader" | grep -q 'OpCapability SampledImageArrayNonUniformIndexing'
    done
}

@test "a multi-draw ends where the objects between two of its draws are all left out" {
    echo '{"size": "96x64", "shuffle": true, "cull": true, "vertices": 4, "coverage": 0.02,
        "groups": [{"name": "solid", "draws": 40, "visible": 0.1}, {"name": "decal", "draws": 20, "depth_write": false}]}' >gaps.json
    draws_right gaps.json --method=direct,multi
}
