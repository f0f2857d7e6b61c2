#!/usr/bin/env bats
# What dcbench reports, against what the layer saw it submit.
load layer

@test "counts are true for patterns, threads, sorting and instancing" {
    counts_are_true --draws=50 --pattern=same,material,shader,random --threads=1,3 --sort=off,on --instancing=off,on
    json_holds '[.cases[] | select(.status == "ok")] | length == 32'
    log_holds 'any(.secondaries == 3) and any(.pipeline_binds == 50) and any(.draw_calls == 2)'
}

@test "counts are true for each way of delivering constants, and of binding" {
    counts_are_true --draws=30 --pattern=shader --batch=4 --constants=ring,map,push,storage,static \
        --rebind=off,on --vertex-buffers=shared,per-mesh
    json_holds 'all(.cases[]; .status == "ok")'
}

@test "counts are true for each method" {
    TRIANGLES='' counts_are_true --draws=50 --pattern=same,random --threads=1,2 \
        --method=direct,multi,indirect,indirect-single,gpu,reuse
    json_holds '[.cases[] | select(.status == "ok") | .options.method] | unique | length == 6'
    log_holds 'any(.indirect_calls > 0) and any(.dispatches > 0)'
}

@test "counts are true for mixed groups, passes and culling" {
    echo '{"groups": [{"name": "a", "draws": 30, "pattern": "random", "visible": 0.5},
        {"name": "b", "draws": 9, "blend": "alpha"}, {"name": "c", "draws": 9, "blend": "additive", "depth_test": false}]}' >mix.json
    counts_are_true mix.json --cull=off,on --target-switches=0,2 --threads=1,2
    log_holds 'any(.blend_changes > 2) and any(.depth_changes > 2) and any(.render_passes > 2)'
}

@test "counts are true with a depth prepass" {
    counts_are_true --draws=30 --pattern=random --prepass --threads=1,2
}

@test "a prepass binds one pipeline for all shaders, unless they have an alpha test" {
    counts_are_true --draws=40 --pattern=shader --shaders=8 --prepass --alpha-test=off,on
    json_holds '[.cases[].counts.pipeline_binds] == [41, 80]'
}

@test "exactly the frames asked for are submitted, in one process a round" {
    run -0 --separate-stderr dcbench --draws=7 --rounds=3 --frames=4 --warmup=2 --verify=off "${TINY[@]}"
    log_holds 'map(select(.draw_calls == 7)) | group_by(.pid) | map(length) == [6, 6, 6]'
    log_holds 'map(select(.event == "loaded")) | length == 3'
    json_holds ".cases[0] | (.metrics.cpu_ms.rounds | length == 3) and any(.device.layers[]; . == \"$LAYER\")"
}

@test "each round has its own order, and only the first checks the picture" {
    run -0 --separate-stderr dcbench --draws=1,2,3,4,5,6,7,8 --rounds=4 --frames=1 --warmup=0 "${TINY[@]}"
    log_holds 'map(select(.draw_calls > 0)) | group_by(.pid) | map(map(.draw_calls) | select(length == 8)) |
        length == 3 and (unique | length > 1) and all(sort == [range(1; 9)])'
    json_holds 'all(.cases[]; .picture.verified)'
}

@test "dropped draws fail the picture check" {
    DCBENCH_LAYER_DROP_DRAWS_AFTER=20 run -3 --separate-stderr dcbench "${QUICK[@]}" "${TINY[@]}" --draws=20,40 --coverage=0.05
    json_holds '[.cases[].status] == ["ok", "failed"]'
}

@test "dropped draws fail it on a device without pipeline statistics too" {
    DCBENCH_LAYER_HIDE=pipelineStatisticsQuery DCBENCH_LAYER_DROP_DRAWS_AFTER=20 \
        run -3 --separate-stderr dcbench "${QUICK[@]}" "${TINY[@]}" --draws=40 --coverage=0.05 --threads=2
    json_holds '.cases[0].status == "failed"'
}

@test "an alignment of 256 is kept, and changes no picture" {
    local flags=("${QUICK[@]}" "${TINY[@]}" --draws=30 "--constants=ring,map,storage" "--threads=1,3" --constant-bytes=80)
    dcbench "${flags[@]}" >plain.json
    output='' log_holds 'any(.offsets_off_256 > 0)'
    rm layer.log
    DCBENCH_LAYER_LIMITS=minUniformBufferOffsetAlignment=256,minStorageBufferOffsetAlignment=256,nonCoherentAtomSize=256 \
        run -0 --separate-stderr dcbench "${flags[@]}"
    log_holds 'all(.offsets_off_256 // 0 | . == 0)'
    json_holds "[.cases[].picture.hash] | unique == [$(jq .cases[0].picture.hash plain.json)]"
}

@test "low limits on draws in one call split the call" {
    DCBENCH_LAYER_LIMITS=maxDrawIndirectCount=1024,maxMultiDrawCount=1024 \
        run -0 --separate-stderr dcbench "${QUICK[@]}" "${TINY[@]}" --draws=2100 --meshes=2100 --method=multi,indirect,gpu
    log_holds 'any(.indirect_calls > 0) and all(.past_limits // 0 | . == 0)'
    json_holds '[.cases[] | .picture.verified and .counts.draw_calls == 3] == [true, true, true]'
}

@test "the layer does notice a call past the limit" {
    # No device may allow fewer than 1024, so dcbench does not ask.
    DCBENCH_LAYER_LIMITS=maxMultiDrawCount=8 run -0 --separate-stderr dcbench "${QUICK[@]}" "${TINY[@]}" --draws=20 --method=multi
    log_holds 'any(.past_limits > 0)'
}

@test "a hidden feature or a low limit is a skip that names it" {
    local hidden flag
    while read -r hidden flag; do
        DCBENCH_LAYER_HIDE=$hidden DCBENCH_LAYER_LIMITS=maxPushConstantsSize=128 \
            run -0 --separate-stderr dcbench "${QUICK[@]}" "${TINY[@]}" --draws=5 --constants=push,storage "$flag"
        json_holds "any(.cases[]; .status == \"ok\") and any(.cases[]; .status == \"skipped\" and (.reason | contains(\"$hidden\")))"
    done <<'END'
VK_EXT_multi_draw --method=direct,multi
multiDrawIndirect --method=direct,indirect
tessellationShader --tessellation=1,2
textureCompressionBC --texture-format=rgba8,bc1
shaderFloat16 --precision=fp32,fp16
maxPushConstantsSize --constant-bytes=256
END
}

@test "single indirect calls need no multiDrawIndirect, and a first instance only to find constants" {
    local flags=("${TINY[@]}" --draws=30 --pattern=random "--constants=ring,map,push,storage,static")
    export DCBENCH_LAYER_LIMITS=maxDrawIndirectCount=1
    DCBENCH_LAYER_HIDE=multiDrawIndirect draws_right "${flags[@]}" --method=direct,indirect-single
    json_holds 'all(.cases[]; .status == "ok" and .counts.draw_calls == 30) and ([.cases[].picture.hash] | unique | length == 1)'
    log_holds 'any(.indirect_calls == 30) and all(.past_limits // 0 | . == 0)'
    rm layer.log
    DCBENCH_LAYER_HIDE=multiDrawIndirect,drawIndirectFirstInstance draws_right "${flags[@]}" --method=indirect-single
    json_holds '[.cases[] | select(.status == "ok").options.constants] | sort == ["map", "push", "ring"]'
    json_holds 'all(.cases[]; .status == "ok" or (.reason | contains("drawIndirectFirstInstance")))'
}

@test "Vulkan 1.1 without any optional feature does the main job" {
    DCBENCH_LAYER_LIMITS=apiMinorVersion=1 DCBENCH_LAYER_HIDE=VK_EXT_multi_draw,multiDrawIndirect,pipelineStatisticsQuery,shaderFloat16 \
        run -0 --separate-stderr dcbench "${QUICK[@]}" "${TINY[@]}" --draws=20 --pattern=shader --threads=2
    json_holds '.cases[0] | .picture.verified and (.device.api | startswith("1.1."))'
}

@test "only the features that a run needs are enabled" {
    local flags=("${QUICK[@]}" "${TINY[@]}" --draws=5)
    dcbench "${flags[@]}" >/dev/null
    dcbench "${flags[@]}" --method=direct,multi --precision=fp16 >/dev/null
    DCBENCH_LAYER_LIMITS=apiMinorVersion=1 dcbench "${flags[@]}" --precision=fp16 >/dev/null
    output='' log_holds 'map(.enabled // empty | . - ["pipelineStatisticsQuery"] | sort) == [[],
        ["VK_EXT_multi_draw", "multiDraw", "shaderDrawParameters", "shaderFloat16"], ["VK_KHR_shader_float16_int8", "shaderFloat16"]]'
}

@test "cases that need a feature which alters the driver share a worker of their own" {
    run -0 --separate-stderr dcbench "${QUICK[@]}" "${TINY[@]}" --draws=1,2,3,4,5,6 --bindless=off,on
    log_holds 'map(select(.event == "device")) | length == 2'
}

@test "devices names what is hidden, and a run with every case skipped exits 77" {
    export DCBENCH_LAYER_HIDE=tessellationShader
    run -0 --separate-stderr dcbench devices --format=json
    json_holds '.devices[0] | .index == 0 and any(.cannot_run[]; .needs == "tessellationShader")'
    run -77 dcbench "${QUICK[@]}" --tessellation=2
}
