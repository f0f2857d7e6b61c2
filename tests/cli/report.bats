# Stored results in every format. These need no device.
# shellcheck disable=SC2016 # The dollars in single quotes are jq's.
load common

# Usage: stored [JQ-FILTER]. Prints a result whose figures are easy to check.
stored() {
    jq -n '
        def metric(v): {value: v, low: (v * 0.98), high: (v * 1.02), rounds: [v * 0.98, v, v * 1.02]};
        def measured(name; cpu; gpu): {
            name: "s/\(name)", scene: "s", "label": name, question: "Does it pay?", status: "ok",
            device: {name: "GPU one", type: "discrete", driver: "driver 1", layers: []},
            options: {draws: 1000}, counts: {draw_calls: 1000, pipeline_binds: 16, material_binds: 64},
            picture: {hash: "1f", verified: true, overdraw: 2}, interval_level: 0.75,
            traffic_model: {tiler_bytes: (gpu * 1e7), immediate_bytes: 9e7},
            metrics: {cpu_ms: metric(cpu), gpu_ms: metric(gpu), frame_ms: metric(gpu), fps: metric(1000 / gpu)}};
        {format: 1, dcbench: "0.1.0", complete: true, date: "2026-01-01T00:00:00Z",
         host: {cpu: "CPU one", cores: 8, os: "Linux"},
         cases: [measured("plain"; 0.5; 4), measured("sorted"; 0.25; 2) + {baseline: "s/plain"},
                 measured("exotic"; 1; 1) + {baseline: "s/plain", status: "skipped", reason: "no such feature"}]}
        | '"${1:-.}"
}

# Passes if a line of the last output holds these words, however they are spaced.
shows() {
    tr -s ' ' <<<"$output" | grep -qF -- "$1" || {
        echo "not shown: $1"
        return 1
    }
}

refuses() {
    stored "$1" >bad.json
    run -2 dcbench report bad.json
    shows "bad.json: $2"
}

@test "the table gives each case's figures, its ratio and its limit" {
    run -0 dcbench report <(stored)
    shows "Device GPU one (discrete)"
    shows "CPU CPU one, 8 usable cores"
    shows "Does it pay?"
    shows "plain 1000 80 0.500 █████ ±2% 1.00x 500 4.00 250 - 2000 GPU"
    shows "sorted 1000 80 0.250 ██▌ ±2% 0.50x ±4% 250 2.00 500 - 4000 GPU"
    shows "exotic skipped: no such feature"
    shows "75% interval"
    [[ $output != *Warning* && $output != *model* ]]
}

@test "only the options that vary have columns" {
    run -0 dcbench report <(stored '.cases = [.cases[0] | del(.scene, .label) | (900, 9000) as $n
        | .name = "draws=\($n),threads=2" | .options = {draws: $n, threads: 2}]')
    shows "draws vertices calls"
    shows "9000 50-300 1000"
    [ "$(grep -c threads <<<"$output")" = 1 ]
}

@test "a scene with rules is judged by GPU time, beside the traffic model" {
    stored '.cases[1,2].rule = "Sort first."' >a.json
    run -0 dcbench report a.json
    shows "2.00 ██▌ ±2% 0.50x"
    shows "from a model (not measured)"
    shows "sorted 2.00 2074 20.0 1.20 90.0 5.40"
    shows "sorted Sort first. helps: -50% -50%"
    run -0 dcbench report a.json --format=json
    json_holds '[.findings[] | .finding, .gpu_ratio] == ["helps", 0.5, "unknown", null]'
}

@test "hitches and the end of a long run are shown where they were measured" {
    run -0 dcbench report <(stored '.cases[0] *= {options: {prewarm: false}, sustained: {frame_ms: {start: 4, end: 5}},
        metrics: {first_frame_ms: {value: 300}, worst_frame_ms: {value: 310}}}')
    shows "plain - 300 310 4.00"
    shows "4.00 5.00 +25%"
}

@test "doubts come with remedies, in the table and in JSON" {
    stored '.cases[].device.type = "software" | .cases[1].options.threads = 9 | .complete = false' >a.json
    run -0 dcbench report a.json
    shows "software, not a GPU"
    shows "--threads=all"
    run -0 dcbench report a.json --format=json
    json_holds '[.warnings[].kind] == ["incomplete", "software_device", "threads_over_cores"]'
    json_holds '.warnings[2].cases == ["s/sorted"]'
}

# Wine's console writes escape sequences of its own.
# bats test_tags=posix
@test "colour is for terminals, and NO_COLOR turns it off" {
    stored >a.json
    TERM=xterm NO_COLOR='' run -0 script -qec "dcbench report a.json --output=a.txt" /dev/null
    [[ $output == *$'\e[1m'* && $(<a.txt) != *$'\e'* ]]
    TERM=xterm NO_COLOR=1 run -0 script -qec "dcbench report a.json" /dev/null
    [[ $output == *plain* && $output != *$'\e'* ]]
}

@test "shards merge into the whole, in the scene's order" {
    stored '.shards = ["1/2"] | del(.cases[1])' >1.json
    stored '.shards = ["2/2"] | del(.cases[0,2])' >2.json
    stored '.cases = []' >empty.json
    [ "$(dcbench report empty.json 1.json 2.json)" = "$(dcbench report <(stored))" ]
    run -0 dcbench report 1.json <(jq '.complete = false' 2.json) --format=json
    json_holds '.complete == false and (.cases | length) == 3'
    for other in '.host.cpu = "CPU two"' '.cases[].device.driver = "2"' '.environment = ["RADV_DEBUG=x"]'; do
        run -0 --separate-stderr dcbench report 1.json <(jq "$other" 2.json) --format=json
        json_holds '(.results | length) == 2'
    done
}

# shellcheck disable=SC2154
@test "a missing shard is named, until it is found" {
    for k in 1 2 3 4; do
        dcbench --seed=1,2,3 --dry-run --shard=$k/4 --output=$k.json >table
        run -1 grep Warning table
    done
    run -0 --separate-stderr dcbench report 1.json 3.json --format=csv --output=part.json --output=part.md --output=part.xml
    grep -q '<failure message="Shards are missing' part.xml
    [[ $stderr == *"shards are missing"*": 2/4, 4/4" ]]
    grep -q 'Warning: Shards are missing.*Missing: 2/4, 4/4' part.md
    output=$(<part.json)
    json_holds '.missing_shards == "2/4, 4/4" and [.warnings[].kind] == ["missing_shards"]'
    run -0 dcbench report 4.json part.json 2.json --format=json
    json_holds '.missing_shards == null and .warnings == [] and (.cases | length) == 3'
    run -0 dcbench report 4.json
    shows "1/4, 2/4, 3/4"
    refuses '.shards = ["5/4"]' "shards: '5/4' is not valid"
}

@test "shards of one scene under different flags stay apart, and the flags are shown" {
    dcbench ci --dry-run --size=64x64 --shard=1/2 --output=1.json
    dcbench ci --dry-run --size=128x128 --draws=50 --shard=2/2 --output=2.json
    dcbench ci --dry-run --shard=2/2 --size 64x64 --output=like.json
    dcbench threads --dry-run --size=32x32 --output=other.json
    run -0 dcbench report 1.json 2.json
    shows "A ran with size=64x64."
    shows "B ran with draws=50, size=128x128."
    shows "Shards are missing"
    run -0 dcbench report 1.json other.json like.json --format=json
    json_holds '.results == null and .missing_shards == null'
}

@test "the stored answers of diagnose and capacity are shown, and what is left out is said" {
    run -0 dcbench report <(stored '.diagnosis = ["Fill rate limits it."] | .cases = [.cases[0] | del(.scene)
        | .name = "draws=9,size=8x8" | (.label = "as it is"), (.name += " --sort=on" | .label = "sort")]')
    shows "Fill rate limits it."
    shows "sort 1000 80"
    shows "report leaves out diagnose's experiments"
    [[ $output != *--sort* ]]
    run -0 dcbench report <(stored '.budget_ms = 5 | .capacity = [{name: "s/plain", objects: 1000}]')
    shows "s/plain: 1000 objects fit in 5 ms."
}

@test "shards are counted for each device and each list of cases" {
    stored '.shards = ["1/2"]' >a.json
    stored '.shards = ["1/2"] | .cases[].device.name = "GPU two"' >b.json
    stored '.shards = ["1/2"] | .cases[].name += "2"' >more.json
    stored '.shards = ["2/2"] | .cases = []' >empty.json
    run -0 dcbench report empty.json empty.json a.json b.json
    [[ $output != *issing* ]]
    run -0 dcbench report empty.json a.json b.json --format=markdown
    shows "merge. Missing from run B: 2/2."
    run -0 dcbench report empty.json a.json more.json --format=markdown
    shows "Missing: 2/2."
}

@test "no spread reads as exact, and few rounds come with the remedy" {
    stored '.cases[0].metrics.cpu_ms += {low: 0.5, high: 0.5001} | .cases[1].metrics.cpu_ms += {low: 0.249, high: 0.251}' >a.json
    run -0 dcbench report a.json --format=markdown
    shows "| 0.500 | ±0.1% |"
    shows "--rounds=5"
    run -0 dcbench report a.json <(stored)
    shows "0.500 ±0.1%"
    shows "0.250 ±0.4%"
    run -0 dcbench report <(stored '.cases[].interval_level = 0.9375')
    [[ $output != *--rounds* ]]
}

@test "devices stand side by side, and unlike workloads get no ratio" {
    stored >a.json
    stored '.host.cpu = "CPU two" | .cases[].device += {name: "GPU two", driver: "driver 2"}
        | .cases[0].metrics.cpu_ms = {value: 1.5} | .cases[1].options.seed = 7 | .cases[2].status = "ok"' >b.json
    run -0 dcbench report a.json b.json --output=both.json
    shows "A: GPU one B: GPU two"
    shows "driver 1 driver 2"
    shows "CPU one CPU two"
    shows "plain CPU submit ms 0.500 ±2% 1.50 3.00x"
    grep -qE '^sorted +CPU submit ms +0.250 +±2% +0.250 +±2%$' <<<"$output"
    shows "another workload than in A, so no ratio; seed=7 (A: 1)"
    shows "exotic CPU submit ms skipped 1.00"
    [ "$(dcbench report both.json)" = "$output" ]
}

@test "one result of two devices is shown likewise, with names that stay unique" {
    stored '.cases += [.cases[] | .device.index = 1]' >a.json
    run -0 dcbench report a.json
    shows "A: GPU one B: GPU one"
    run -0 dcbench report a.json --format=gha
    json_holds '[.[].name] | length == 12 and (unique | length) == 12'
}

@test "csv has a row for each case, and leaves what is unknown empty" {
    run -0 dcbench report <(stored) --format=csv
    output=$(jq -Rn '[inputs | split(",")] | .[0] as $keys
        | [.[1:][] | [$keys, .] | transpose | map({(.[0]): .[1]}) | add]' <<<"$output")
    json_holds '[.[] | .name, .cpu_ms, .cpu_ratio] == ["s/plain", "0.5", "1", "s/sorted", "0.25", "0.5", "s/exotic", "", ""]'
    json_holds '.[0] | .draws == "1000" and .model_tiler_bytes == "40000000" and .triangles == ""'
}

@test "markdown is a table under the scene's question" {
    run -0 dcbench report <(stored) --format=markdown
    shows "### s"
    shows "| sorted | 1000 | 80 | 0.250 | ±2% | 0.50x | ±4% | 250 | 2.00 | 500 | - | 4000 | GPU |"
}

@test "junit counts skipped, failed and interrupted" {
    stored '.cases[1] += {status: "failed", reason: "lost"} | .complete = false' >a.json
    dcbench report a.json --output=a.xml
    [ "$(xmllint --xpath 'concat(//testsuite/@tests, //testsuite/@failures, //testsuite/@skipped)' a.xml)" = 421 ]
    [ "$(xmllint --xpath 'string(//testcase[@name="s/sorted"]/failure/@message)' a.xml)" = lost ]
}

@test "gbench has each round in nanoseconds; it and gha leave out what was not measured" {
    stored '.cases[1].metrics.gpu_ms = null' >a.json
    run -0 dcbench report a.json --format=gbench
    json_holds '[.benchmarks[] | [.name, .repetition_index, .real_time, .cpu_time]] == [
        ["s/plain", 0, 3920000, 490000], ["s/plain", 1, 4000000, 500000], ["s/plain", 2, 4080000, 510000],
        ["s/sorted", 0, 1960000, 245000], ["s/sorted", 1, 2000000, 250000], ["s/sorted", 2, 2040000, 255000]]'
    json_holds '.context.caches == [] and all(.benchmarks[]; .time_unit == "ns" and .repetitions == 3)'
    run -0 dcbench report a.json --format=gha
    json_holds '[.[].value] == [0.5, 4, 4, 0.25, 2] and .[0].name == "s/plain cpu_ms" and .[0].range == "± 0.01"'
}

# Every text that a result can hold becomes markup, a formula and an escape sequence.
hostile() {
    stored '.cases[1].rule = "" | .command = "" | .environment = [""] | .cases[].device.layers = [""]
        | .cases[0].metrics.gpu_ms = {reason: ""} | .date = "'"$1"'"
        | ("=1+1\"\u0027><b id=x>\u001b[2J\u009b|\n[a](b)") as $bad
        | (.cases[] | .name, .question, .reason, .rule, .device.name, .device.driver, .device.layers[],
            .metrics.gpu_ms.reason) |= $bad + . | .cases[1,2].baseline = .cases[0].name
        | (.cases[].scene, .cases[].label, .command, .environment[], .host.cpu, .date) |= $bad + .'
}

@test "names stay text in every format" {
    hostile 1 >a.json
    hostile 2 | jq '.date = "<kbd>"' >b.json
    for files in a.json "a.json b.json"; do
        # shellcheck disable=SC2086
        dcbench report $files --output={r.txt,r.md,r.csv,r.xml,r.html} >/dev/null
        run -1 grep -l -e $'\e' -e $'\xc2\x9b' r.*
        run -1 grep -l -e '<b id' -e '<kbd' r.md r.xml r.html
        run -1 grep -E '(^|[^\\])\[a\]|[^\\]\| \\\[a' r.md
        run -1 grep -E '(^|,)"?=' r.csv
        xmllint --noout r.xml
        grep -qF '&gt;&lt;b id=x&gt;' r.html
    done
}

@test "a result saved any which way gives the same table" {
    stored >clean.json
    {
        printf '\xef\xbb\xbf'
        stored '.cases[0] |= (.status = " OK " | .counts.draw_calls = "1e3" | .metrics.cpu_ms.value = " 0.5")
            | .later = 1 | .cases[0].metrics.later_ms = {value: 1}
            | walk(if type == "object" then with_entries(.key |= (ascii_upcase | gsub("_"; "-"))) else . end)' |
            sed 's/$/\r/'
    } >odd.json
    [ "$(dcbench report - <odd.json)" = "$(dcbench report clean.json)" ]
}

@test "a result trimmed by hand opens" {
    echo '{"format": 1, "cases": [{"name": "mine", "picture": {"hash": "...", "verified": true},
        "metrics": {"cpu_ms": {"value": 0.29, "low": 0.28, "high": 0.31}}, "bound": "gpu"}]}' >a.json
    run -0 dcbench report a.json --output={a.html,a.csv,a.xml,gha:gha,gbench:gbench}
    shows "mine - - 0.290 ±5% 1.00x - - - - 3448 GPU"
}

@test "a bad result is refused with its cause" {
    refuses '.format = 2' "its format, 2, is newer"
    refuses 'del(.format)' "not a dcbench result"
    refuses '.cases[1].metrics.cpu_ms.value = -1' 'case "s/sorted": metrics: cpu_ms: value: must be a number from 0'
    refuses '.cases[1].metrics.cpu_ms.low = "0,2"' 'case "s/sorted": metrics: cpu_ms: low: "0,2" has a comma'
    refuses '.cases[0].counts.objects = 1.5' 'case "s/plain": counts: objects: must be a whole number'
    refuses '.cases[0].status = "fine"' 'case "s/plain": status: must be ok, skipped or failed'
    refuses '.cases[0].options.draws = 0' 'case "s/plain": options: draws:'
    refuses '.cases[0].thumbnail_jpeg = "PHN2Zz4="' 'case "s/plain": thumbnail_jpeg: must be a JPEG'
    refuses '.cases[1].name = "s/plain"' 'two cases on one device are named "s/plain"'
    refuses 'del(.cases[2].name)' 'case 3: has no name'
    refuses '.cases = [range(65) | {name: "a", device: {index: .}}]' 'more than the limit of 64 devices'
    refuses '.cases = [range(200001) | 0]' 'more than the limit of 200000 cases'
    refuses '{results: [range(2001) | {format: 1, cases: []}]}' 'results: more than the limit of 2000 results'
}

@test "the first released format opens, with its figures" {
    fixture=$ROOT/tests/fixtures/result-format-1.json
    run -0 dcbench report "$fixture" --format=json
    for part in '.host' '[.cases[] | .name, .status, .groups[1].draws, .picture.hash, .counts.draw_calls, .metrics.cpu_ms]'; do
        [ "$(jq -S "$part" <<<"$output")" = "$(jq -S "$part" "$fixture")" ]
    done
}

@test "the page has bars, curves and history, and fetches nothing" {
    sweep='.cases = [.cases[0] | (10, 100) as $n | .name += "/draws=\($n)" | .options.draws = $n]'
    run -0 dcbench report <(stored "$sweep") --format=html
    shows "against draws"
    shows '<u style="left:96.08%;width:3.92%" title="0.490 to 0.510 ms">'
    [[ $output != *history* ]]
    run -0 dcbench report <(stored '.date = "2026-02-03T00:00:00Z" | .cases[1].options.seed = 2') <(stored) --format=html
    shows "history on GPU one"
    [[ $output == *'>2026-01-01</text>'*'>2026-02-03</text>'* && $output != *'<span class="s1">sorted'* ]]
    run -1 grep -E 'https?:|<script|<link|url\(' <<<"$output"
}

@test "in Chromium the page fits a phone, and names make no elements" {
    command -v chromium >/dev/null || skip "chromium is not installed"
    hostile 1 | jq '.cases[0].label += "w" * 200' >a.json
    dcbench report a.json --output=page.html >/dev/null
    cat >frame.html <<'HTML'
<iframe src="page.html" width="360" onload="const page = this.contentDocument;
    document.title = [page.documentElement.scrollWidth <= 360, page.querySelectorAll('#x').length,
                      page.querySelectorAll('.track').length]"></iframe>
HTML
    flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
        --disable-component-update --disable-sync --allow-file-access-from-files --user-data-dir="$PWD/profile")
    [ "$(id -u)" != 0 ] || flags+=(--no-sandbox)
    run -0 --separate-stderr timeout 60 chromium "${flags[@]}" --dump-dom "file://$PWD/frame.html"
    shows "<title>true,0,4</title>"
}

@test "the published results open, with every case measured or skipped" {
    local file
    for file in "$ROOT"/results/*.json; do
        run -0 --separate-stderr dcbench report "$file" --format=json
        json_holds ".complete and (.cases | length) == $(jq '.cases | length' "$file")"
        json_holds 'all(.cases[]; .status == "skipped" or (.picture.verified and .metrics.cpu_ms.value > 0)
            or .metrics.call_ns.value > 0)'
    done
}

@test "shards of different lists of cases do not make a whole, and an empty shard replaces an older file" {
    dcbench --dry-run --draws=5,6,7,8 --shard=1/2 --output=1.json
    dcbench --dry-run --draws=5,6 --shard=2/2 --output=2.json
    run -0 --separate-stderr dcbench report 1.json 2.json --format=json
    json_holds '.missing_shards == "2/2, 1/2"'
    dcbench --draws=5 --shard=2/2 --output=2.json
    [ "$(jq -c .cases 2.json)" = '[]' ]
}

@test "a gate that failed stays failed through every report" {
    stored >a.json
    run -1 dcbench compare a.json <(stored '.cases[0].metrics.cpu_ms.high = 9') --strict --output=gate.json
    dcbench report gate.json --output=again.json
    dcbench report again.json --output=again.xml | grep -q 'did not pass'
    grep -q '<failure message="It did not pass' again.xml
    dcbench compare a.json a.json --output=gate.json
    dcbench report gate.json --output=again.xml
    run -1 grep '<failure' again.xml
}

@test "values that an older result stored of unknown variables are not published again" {
    stored '.environment = ["MESA_CI_JOB_JWT=hunter2", "RADV_DEBUG=nodcc"]
        | .command = "dcbench ab --base-env=LP_PASS=hunter2 --new-env=\u0027LP_KEY=a hunter2\u0027 --new-env=RADV_DEBUG=nodcc ci"' >old.json
    run -0 dcbench report old.json --format=json
    json_holds '.environment == ["MESA_CI_JOB_JWT", "RADV_DEBUG=nodcc"] and .command == "dcbench ab --new-env=RADV_DEBUG=nodcc ci"'
}

@test "a later version's words and higher limits are kept, without a complaint" {
    run -0 dcbench report <(stored '.cases[0].options += {texture_format: "8bit", lights: 100000, later: 1}') --format=csv
    [[ $output == name,* && $output == *'lights=100000 later=1"'* ]]
}

@test "several runs open with the cases in which they differ most, beyond their noise" {
    run -0 dcbench report "$ROOT"/results/patterns-{h100,lavapipe}.json --output=both.html
    local first
    first=$(sed -n '/^What differs most/,/^patterns$/p' <<<"$output" | grep 'GPU ms' | awk '{ print $NF + 0 }')
    [ "$(wc -l <<<"$first")" = 4 ] && sort -c -rg <<<"$first"
    [ "$(grep -m 1 '<h2>' both.html)" = '<h2>What differs most</h2>' ]
    run -0 dcbench report "$ROOT"/results/patterns-{h100,h100}.json
    [[ $output != *"differs most"* ]]
}

@test "a row whose baseline is not a row with 1.00x says which it is" {
    run -0 dcbench report "$ROOT"/results/tile-h100.json
    [[ $output == *"The ratios of separate are to in-pass."* ]]
    [[ $output != *"The ratios of in-pass are to off"* ]]
}
