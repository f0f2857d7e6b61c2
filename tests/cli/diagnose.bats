#!/usr/bin/env bats
# diagnose and capacity. Game logic is the one cost that is the same on every machine, so it sets the times.
load layer

BRIEF=(--rounds=1 --frames=1 --warmup=1 "${TINY[@]}")

@test "diagnose names game logic, and holds the frame against the budget" {
    run -0 --separate-stderr dcbench diagnose "${BRIEF[@]}" --draws=4 --logic-ms=60 \
        --output=d.txt --output=d.html --output=d.md --output=d.xml --output=d.csv --output=d.json
    json_holds '.limit == "logic" and .within_budget == false and .budget_ms == 16.6 and .causes.logic.cpu_ms == 60'
    json_holds '.limit_is_clear == false and .causes.logic.low == null'
    json_holds '(.gpu_split | add) / .cases[0].metrics.gpu_ms.value - 1 | fabs < 0.001'
    json_holds '.remedies == [] and (.not_advised | length) >= 3 and all(.cases[]; .picture.verified)'
    grep -q 'The limit may be game logic' d.txt
    grep -q 'The limit may be game logic' d.html
    grep -q 'The limit may be game logic' d.md
    grep -q '<failure message="The limit may be game logic' d.xml
    grep -q -- '--instancing=on' d.csv
    run -0 dcbench report d.json
}

@test "within the budget it says to leave it alone; it takes the first case, or the filter's" {
    echo '{"draws": 4, "cases": [{"name": "one"}, {"name": "two"}]}' >s.json
    run -0 --separate-stderr dcbench diagnose s.json "${BRIEF[@]}" --budget=60000 --output=d.txt
    json_holds '.within_budget and .limit != null and .cases[0].name == "s/one" and any(.diagnosis[]; test("leave it alone"))'
    grep -q 'first of 2 cases' d.txt
    run -0 --separate-stderr dcbench diagnose s.json "${BRIEF[@]}" --filter=two
    json_holds '.cases[0].name == "s/two"'
}

@test "three rounds give each share an interval, and can make the limit clear" {
    run -0 --separate-stderr dcbench diagnose "${BRIEF[@]}" --rounds=3 --verify=off --draws=1 --method=gpu --logic-ms=200
    json_holds '.limit_is_clear and .rivals == [] and all(.causes[]; .low != null and .low <= .share and .share <= .high)'
    json_holds '.diagnosis[0] | startswith("The limit is game logic")'
}

@test "a dry run needs no driver, and diagnose prefers whole parts of a name" {
    local market=$ROOT/tests/fixtures/scene-format-1.json
    VK_DRIVER_FILES=$PWD/none.json run -0 --separate-stderr dcbench diagnose "$market" --filter=sorted --dry-run --format=json
    json_holds '.dry_run and [.cases[].name] == ["market/sorted/threads=1"]'
    # shellcheck disable=SC2154
    [[ $stderr == *"4 cases match the filter, and market/sorted/threads=1 was taken"* ]]
    run -0 --separate-stderr dcbench diagnose --threads=16,1 --filter=threads=1 --dry-run --format=json
    json_holds '[.cases[].name] == ["threads=1"]'
    VK_DRIVER_FILES=$PWD/none.json run -0 --separate-stderr dcbench capacity "$market" --dry-run --format=json
    json_holds '.dry_run and (.cases | length) == 6'
}

@test "each remedy's flags give the case that was measured" {
    local own=(--draws=8 --pattern=shader --constants=map --moving=0.5) flags expected
    dcbench diagnose "${BRIEF[@]}" "${own[@]}" >d.json
    jq -e 'any(.not_advised[]; .flags == "--instancing=on --constants=auto" and .status == "ok")' d.json
    while read -ra flags; do
        expected=$(jq -c --arg flags " ${flags[*]}" '. as $all | .cases[] | select(.name == $all.cases[0].name + $flags).options' d.json)
        run -0 --separate-stderr dcbench "${BRIEF[@]}" "${own[@]}" "${flags[@]}" --verify=off
        json_holds ".cases[0].options == $expected"
    done < <(jq -r '.not_advised[] | select(.status == "ok").flags' d.json)
}

@test "of listed draws only the CPU is diagnosed" {
    run -0 --separate-stderr dcbench diagnose "$ROOT/tests/fixtures/listed-format-1.json" --size=48x48 \
        --rounds=1 --frames=1 --warmup=1 --format=json --output=d.txt
    json_holds '.listed and .ranked_by == "cpu_ms" and .limit == .cpu_limit and (.diagnosis[0] | test("Vulkan calls take"))'
    json_holds '[.experiments[].name] == ["whole", "state"] and all(.not_advised[]; .alters_picture | not)'
    run -1 grep -E 'pixel|vertices|fill rate' d.txt
}

@test "an imported frame's descriptor writes are a cause, its other calls are priced, and its share is said" {
    echo '{"size": "48x48", "descriptors": "update", "extra_sets": 30, "meshes_triangles": [2], "draw_list": [[0,0,0], [0,1,0]],
        "other_calls": {"vkCmdBlitImage2": 10, "vkCreateImage": 3}}' >frame.json
    DCBENCH_LAYER_DELAY_CALL=vkUpdateDescriptorSets run -0 --separate-stderr dcbench diagnose frame.json --rounds=3 --frames=2 \
        --warmup=1 --frame-ms=2000 --cpu-ms=1000 --format=json --output=d.txt
    json_holds '.cpu_limit == "descriptors" and any(.diagnosis[]; test("writes 32 descriptor sets"))'
    json_holds 'any(.remedies[]; .flags == "--descriptors=sets --extra-sets=0" and .also == "extra_sets=0")'
    json_holds '[.other_calls[] | [.priced_as, .cpu_ms > 0]] == [["transfer/blit-1-region", true], [null, false]]'
    json_holds '(.cases[0].metrics.cpu_ms.value + .other_calls[0].cpu_ms) / .vulkan_ms - 1 | fabs < 0.001'
    json_holds '(.real_cpu.vulkan_share * 1000 / .vulkan_ms - 1 | fabs < 0.001) and .within_budget == false
        and .real_frame.most_saved_share > 0 and .real_frame.most_saved_share < .real_frame.vulkan_share'
    grep -q 'of your frame of 2000 ms' d.txt
    run -2 dcbench diagnose frame.json --frame-ms=5 --cpu-ms=6
}

@test "a frame has one time in a diagnosis, and a remedy names all that it changes" {
    run -0 --separate-stderr dcbench diagnose "${BRIEF[@]}" --draws=8 --output=d.txt
    json_holds '(.experiments[0] | [.frame_ms, .cpu_ms, .gpu_ms]) == (.cases[0].metrics | [.frame_ms, .cpu_ms, .gpu_ms] | map(.value))'
    json_holds '.not_advised[] | select(.flags == "--instancing=on").also == "constants=storage"'
    grep -q 'instancing with' d.txt
}

@test "without timestamps there is a limit, but no GPU time" {
    DCBENCH_LAYER_TIMESTAMPS=absent run -0 --separate-stderr dcbench diagnose "${BRIEF[@]}" --draws=4
    json_holds '.limit != null and [.gpu_split[]] == [null, null, null]'
}

@test "a frame that fails has no diagnosis and no capacity" {
    DCBENCH_LAYER_FAULT=lost DCBENCH_LAYER_ONLY_DRAWS=6 run -3 --separate-stderr dcbench diagnose "${BRIEF[@]}" --draws=6
    json_holds '.limit == null and .within_budget == null and (.diagnosis[0] | test("DEVICE_LOST"))'
    DCBENCH_LAYER_FAULT=lost run -3 --separate-stderr dcbench capacity "${BRIEF[@]}" --draws=6
    json_holds '.prices == null and (.capacity[0] | .status == "failed" and .objects == null)'
}

@test "capacity answers for each case, holds auto, and gives the flags of the confirmed frame" {
    local own=(--rounds=1 --frames=1 --warmup=1 --size=48x48 --meshes=2 --format=json) flags expected
    run -0 --separate-stderr dcbench capacity "${own[@]}" --draws=9000 --budget=10 --instancing=off,on --constants=ring --output=c.html
    json_holds '[.capacity[].status] == ["ok", "skipped"] and .capacity[1].objects == null'
    json_holds '.cases[0] | .picture.verified and .options.vertices == "50-300"'
    json_holds '.prices.cpu.worst_error >= .prices.cpu.mean_error and .prices.gpu.mean_error > 0'
    grep -q 'Objects that fit in 10 ms' c.html
    read -ra flags < <(jq -r '.capacity[0].flags' <<<"$output")
    expected=$(jq -c '.cases[0].options' <<<"$output")
    run -0 --separate-stderr dcbench "${own[@]}" --constants=ring "${flags[@]}"
    json_holds ".cases[0].options == $expected"
}

@test "where no flag can hold a group's auto, capacity says what to put in the scene" {
    local own=(--rounds=1 --frames=1 --warmup=1 --size=48x48 --meshes=2 --logic-ms=5 --format=json) flags
    echo '{"groups": [{"name": "a", "draws": 9000}, {"name": "b", "draws": 9000, "vertices": 4, "coverage": 0.01}]}' >s.json
    dcbench capacity s.json "${own[@]}" --budget=2 --output=c.txt >c.json
    grep -q '"vertices":"25-150"' c.txt
    jq --slurpfile found c.json '.groups[] |= . + $found[0].capacity[0].groups[.name]' s.json >held.json
    read -ra flags < <(jq -r '.capacity[0].flags' c.json)
    run -0 --separate-stderr dcbench held.json "${own[@]}" "${flags[@]}"
    json_holds ".cases[0].groups | . != null and . == $(jq -c '.cases[0].groups' c.json)"
}

@test "no object fits if the logic alone is over the budget" {
    run -0 --separate-stderr dcbench capacity "${BRIEF[@]}" --draws=2 --logic-ms=5 --budget=2 --output=c.xml
    json_holds '.capacity[0] | .objects == 0 and (.reason | test("fewest objects"))'
    grep -q '<failure message=.*fewest objects' c.xml
    run -1 grep 'objects fit' c.xml
}

@test "what has no one answer is refused" {
    run -2 dcbench capacity "$ROOT/tests/fixtures/listed-format-1.json"
    [[ $output == *"lists its draws"* ]]
    run -2 dcbench diagnose street overdraw
    [[ $output == *"one scene"* ]]
    run -2 dcbench diagnose --device=all
    [[ $output == *"one device"* ]]
    VK_DRIVER_FILES=$PWD/none.json run -77 dcbench diagnose
    VK_DRIVER_FILES=$PWD/none.json run -77 dcbench capacity
}

@test "a remedy that slows the frame is listed as one that hurts" {
    # Instancing leaves one draw call.
    DCBENCH_LAYER_GPU_DELAY_MS=60 DCBENCH_LAYER_ONLY_DRAWS=1 run -0 --separate-stderr \
        dcbench diagnose "${BRIEF[@]}" --rounds=3 --draws=8 --meshes=1 --logic-ms=10 --output=d.txt
    json_holds 'any(.not_advised[]; .flags == "--instancing=on" and .hurts and .high < 0)'
    sed -n '/^What hurts/,/^Diagnosis/p' d.txt | grep -q -- --instancing=on
}

@test "after one round, no remedy is said to bring no gain" {
    run -0 dcbench diagnose --draws=20 --vertices=4 --size=32x32 --rounds=1 --frames=2 --warmup=0
    [[ $output == *"Too few rounds to tell"* && $output != *"No gain beyond the noise"* ]]
}
