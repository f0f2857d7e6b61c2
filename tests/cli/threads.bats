#!/usr/bin/env bats
# CI runs this file under ThreadSanitizer too.
load common

@test "threads that sleep or spin record the same frame" {
    run -0 --separate-stderr dcbench "${QUICK[@]}" --format=json --threads=4 --wake=spin,sleep --pattern=shader --shaders=2 \
        --vertices=4 --draws=200 --constants=ring,map,push --command-buffers=primary,secondary --frames-in-flight=2
    json_holds '(.cases | length == 12 and all(.picture.verified)) and ([.cases[].picture.hash] | unique | length == 1)'
}

@test "threads share the preparation of a long list" {
    run -0 --separate-stderr dcbench "${QUICK[@]}" --format=json --threads=3 --draws=40k --vertices=4 --pattern=random --shaders=2 \
        --materials=4 --visible=0.5 --moving=0.1 --cull --sort=on,front-to-back --instancing --method=indirect
    json_holds 'all(.cases[]; .picture.verified and .counts.triangles == 40000)'
}

@test "results that are read and printed on several threads keep their order" {
    local files=("$ROOT"/results/patterns-{h100,lavapipe,h100,lavapipe}.json)
    run -0 --separate-stderr dcbench report "${files[@]}" --format=json
    json_holds '[.results[].cases[0].device.type] == ["discrete", "software", "discrete", "software"]'
    echo 1 >first.json && echo 2 >second.json
    run -2 dcbench report "${files[@]}" first.json second.json
    [[ $output == *first.json* && $output != *second.json* ]]
}
