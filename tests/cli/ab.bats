#!/usr/bin/env bats
# bats file_tags=timed
load layer

AB=(ab --draws=4 --frames=1 --warmup=1 "${TINY[@]}")
# Far beyond any noise: 40 ms a frame, against microseconds.
SLOW=DCBENCH_LAYER_DRAW_DELAY_US=10000

@test "a slower new side is a regression at the first look" {
    run -1 --separate-stderr dcbench "${AB[@]}" --new-env $SLOW --output=gate.xml --output=gate.md
    json_holds '.verdict == "regression" and .cases[0].rounds == 12'
    json_holds '.cases[0].metrics.record_ms | .verdict == "regression" and .low > 1.05 and .low <= .ratio and .ratio <= .high and .new >= 40'
    log_holds 'map(select(.event == "loaded").pid) | unique | length == 24'
    grep -q '<failure message="record_ms: regression' gate.xml
    grep -q 'Verdict: regression' gate.md
}

@test "a faster new side is an improvement" {
    run -0 --separate-stderr dcbench "${AB[@]}" --base-env $SLOW --rounds=9 --threshold=500
    json_holds '.verdict == "improvement" and .cases[0].metrics.record_ms.high < 1'
}

@test "too few rounds are inconclusive, with the remedy, and fail only with --strict" {
    run -0 --separate-stderr dcbench "${AB[@]}" --new-env $SLOW --rounds=2
    json_holds '.verdict == "inconclusive" and .cases[0].metrics.record_ms.low == null and any(.notes[]; contains("--rounds=9"))'
    run -1 dcbench "${AB[@]}" --rounds=1 --strict
}

@test "each round runs both sides, and either may go first" {
    run --separate-stderr dcbench "${AB[@]}" --new draws=8 --rounds=20 --verify=off --warmup=0
    # shellcheck disable=SC2016
    log_holds 'map(select(.draw_calls > 0).draw_calls) | [range(0; 40; 2) as $i | [.[$i, $i + 1]]] | unique == [[4, 8], [8, 4]]'
    json_holds '.differences == ["workload draws: 4 -> 8"] and (.cases[0].name | contains("draws=4"))'
}

@test "an option that both sides set replaces its list and leaves the names; one side's does not" {
    echo '{"name": "m", "threads": [1, 4], "cases": [{"name": "a"}, {"name": "b", "sort": [false, true]}]}' >m.json
    run -0 --separate-stderr dcbench "${AB[@]}" m.json --base threads=1 --new threads=2 --base sort=off --new sort --rounds=1
    json_holds '[.cases[].name] == ["m/a", "m/b"] and [.base, .new | .cases[].options.threads] == [1, 1, 2, 2]'
    run -0 --separate-stderr dcbench ab --dry-run --format=json --draws=4,5 --seed=2 --base draws=6 --new Draws=7
    json_holds '[.cases[] | .name, .options.draws] == ["seed=2", 6]'
    run -0 --separate-stderr dcbench ab --dry-run --format=json m.json --new threads=2 --filter=m/a
    json_holds '[.cases[].name] == ["m/a/threads=1", "m/a/threads=4"]'
}

@test "a dry run lists the cases and what the new side changes, with no device" {
    VK_DRIVER_FILES=none.json run -0 dcbench ab --dry-run --draws=4,5 --new threads=2
    [[ $output == *"option threads: 1 -> 2"*draws=4*draws=5* ]]
    [ ! -e layer.log ]
}

@test "a case that the new side skips or cannot start never passes" {
    run -1 --separate-stderr dcbench "${AB[@]}" --tessellation=2 --new-env DCBENCH_LAYER_HIDE=tessellationShader
    json_holds '.verdict == "regression" and (.cases[0] | .outcome == "lost" and (.reason | contains("tessellationShader")))'
    run -1 --separate-stderr dcbench "${AB[@]}" --new-env VK_DRIVER_FILES=none.json
    json_holds '.cases[0].outcome == "lost"'
    json_holds '(.differences | map(split(":")[0])) == ["device", "variables", "set for a side"]'
    json_holds '.notes | any(contains("found no device")) and all(contains("--filter") | not)'
    run -77 dcbench "${AB[@]}" --base-env VK_DRIVER_FILES=none.json
}

@test "a crash on either side is exit 3, and the other cases go on" {
    export DCBENCH_LAYER_ONLY_DRAWS=5
    run -3 --separate-stderr dcbench "${AB[@]}" --draws=4,5 --rounds=2 --new-env DCBENCH_LAYER_FAULT=crash
    json_holds '.verdict == "regression" and .cases[0].rounds == 2 and .cases[1].outcome == "failed"'
    run -3 --separate-stderr dcbench "${AB[@]}" --draws=5 --base-env DCBENCH_LAYER_FAULT=crash
    json_holds '.verdict == "inconclusive" and .cases[0].outcome == "base-failed"'
}

@test "a new driver that is wrong in every technique is caught by the base's picture" {
    # Blended objects have one order, so the side's own check loses the same draws.
    run -3 --separate-stderr dcbench "${AB[@]}" --draws=40 --coverage=0.05 --blend=alpha --rounds=1 \
        --new-env DCBENCH_LAYER_HIDE=pipelineStatisticsQuery --new-env DCBENCH_LAYER_DROP_DRAWS_AFTER=20
    json_holds '.verdict == "regression" and .cases[0].outcome == "wrong-picture"'
}

@test "what neither side can run is no pass" {
    DCBENCH_LAYER_HIDE=tessellationShader run -77 --separate-stderr dcbench "${AB[@]}" --tessellation=2
    json_holds '.verdict == "inconclusive" and .cases[0].outcome == "skipped"'
}

@test "a time that one side lacks is inconclusive; one that both lack has no verdict" {
    run -0 --separate-stderr dcbench "${AB[@]}" --rounds=1 --new-env DCBENCH_LAYER_TIMESTAMPS=absent
    json_holds '.cases[0].metrics.gpu_ms | .verdict == "inconclusive" and .ratio == null and (.reason | contains("new side"))'
    DCBENCH_LAYER_TIMESTAMPS=absent run -0 --separate-stderr dcbench "${AB[@]}" --rounds=1
    json_holds '.cases[0].metrics.gpu_ms.verdict == null'
}

@test "sides that are secretly the same are called out" {
    run -0 dcbench "${AB[@]}" --rounds=1 --new threads=1
    [[ $output == *"sides are the same"* ]]
    local separator=${ON_WINDOWS:+;}
    run -0 dcbench "${AB[@]}" --rounds=1 --new-env "VK_INSTANCE_LAYERS=$LAYER${separator:-:}VK_LAYER_misspelt"
    [[ $output == *"same ones are active"* ]]
    # Wine is always elevated, which has a test of its own.
    [ -z "$ON_WINDOWS" ] || return 0
    run -0 dcbench "${AB[@]}" --rounds=1 --new-env VK_ICD_FILENAMES=other.json
    [[ $output == *"overrides the sides' VK_ICD_FILENAMES"* ]]
}

@test "a side's unrelated values, folders and user's name reach no output" {
    mkdir -p private/someone
    echo '{}' >private/someone/s.json
    USER=someone run -0 dcbench "${AB[@]}" --rounds=1 "$PWD/private/someone/" --output={"$PWD/private/../r.json",r.html,r.md,r.xml} \
        --base-env PASS=hunter2 --new-env LP_TOKEN=hunter3 --new-env RADV_DEBUG=/private/a=b/log,someone
    [[ $output != *hunter* ]]
    run -1 grep -e hunter -e private -e someone r.*
    output=$(<r.json)
    # shellcheck disable=SC2016
    json_holds '(.new.environment[] | select(startswith("RADV_DEBUG=["))) as $kept | .new.command
        | endswith("--output=r.xml --new-env=\u0027\($kept)\u0027")'
}

@test "bad sides are refused before anything runs" {
    local flag value expected
    while read -r flag value expected; do
        run -2 dcbench "${AB[@]}" "$flag" "$value"
        [[ $output == *"$expected"* ]]
    done <<'END'
--new thraeds=2 did you mean 'threads'
--base threads=1,2 --base threads=1,2: a side takes one value
--new threads OPTION=VALUE
--new frames=3 measured alike
--new device=all one device
--base-env NOVALUE NAME=VALUE
--new color-load=load the new side
END
    [ ! -e layer.log ]
}

@test "an interrupt gives no verdict and no pass" {
    dcbench "${AB[@]}" --rounds=1000 --new-env $SLOW >out.json 3>&- &
    eventually awk '/loaded/ { n++ } END { exit n < 3 }' layer.log
    kill "-$STOP_SIGNAL" $!
    status=0
    wait $! || status=$?
    [ "$status" = 3 ]
    output=$(cat out.json)
    json_holds '.complete == false and .verdict == "inconclusive" and (.cases[0].metrics.record_ms | .ratio > 1 and .low == null)'
}

@test "a gate's shards are recorded, so that report misses one, and keeps a regression" {
    dcbench "${AB[@]}" --seed=1,2 --shard=1/2 --rounds=1 >1.json
    run -1 dcbench "${AB[@]}" --seed=1,2 --shard=2/2 --rounds=9 --new-env DCBENCH_LAYER_DRAW_DELAY_US=2000 --output=2.json
    dcbench report 1.json --output=part.xml
    grep -q '<failure message="Shards are missing' part.xml
    dcbench report 1.json 2.json --output=whole.xml
    run -1 grep 'Shards are missing' whole.xml
    grep -q '<failure message="It did not pass' whole.xml
}
