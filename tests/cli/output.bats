# Where output goes, and that no file comes to harm.
# shellcheck disable=SC2016 # The dollars in single quotes are jq's.
load common

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    mkdir work
    cd work || return
    echo '{"format": 1, "cases": [{"name": "mine", "metrics": {"cpu_ms": {"value": 1}}}]}' >in.json
}

@test "the format comes from the extension, or from before a colon" {
    # Windows allows no colon in a name.
    local rows=a:b.json
    [ -z "$ON_WINDOWS" ] || rows=ab.json
    dcbench report in.json --output={a.JSON,a.md,csv:$rows,"sub dir.HTM"} --format=" Junit" >out
    [ "$(jq -r '.cases[0].name' a.JSON)" = mine ]
    grep -q '^| mine |' a.md
    grep -q '^mine,' $rows
    grep -q '^<!DOCTYPE html>' "sub dir.HTM"
    grep -q '<testsuite ' out
}

@test "a format that does not exist is refused, with those that do" {
    for flag in --format=yaml --output=a.yaml --output=plain --output=jsn:a.json; do
        run -2 dcbench report in.json "$flag"
        [[ $output == *"table, markdown, csv, json, html, junit, gbench, gha"* ]]
    done
    [ "$(ls -A)" = in.json ]
}

@test "an input is never overwritten, under any name" {
    ln -s in.json link.json
    ln in.json hard.json
    for name in in.json ./in.json link.json hard.json csv:../work/in.json; do
        run -2 dcbench report in.json --output="$name"
        [[ $output == *"is an input"* ]]
    done
    # Wine cannot say which file a Unix shell gave as standard input.
    [ -z "$ON_WINDOWS" ] || return 0
    # shellcheck disable=SC2094
    run -2 dcbench report - --output=in.json <in.json
    echo '{"draws": 3}' >scene.json
    for command in '' ab diagnose capacity; do
        # shellcheck disable=SC2094
        run -2 dcbench ${command:+"$command"} - "${QUICK[@]}" --output=scene.json <scene.json
        [[ $output == *"is an input"* && $(<scene.json) == '{"draws": 3}' ]]
    done
    run -2 dcbench report in.json --output=new.json --output=csv:./new.json
    [[ $output == *twice* ]]
}

@test "an output that cannot be written is found before measuring" {
    mkdir folder.json
    for flag in --output=missing/a.json --output=folder.json --trace=in.json/a --screenshot=missing/a.png; do
        # Measuring would end in 77, for want of a driver.
        VK_DRIVER_FILES=$PWD/none run -3 dcbench --draws=1 "$flag"
        [[ $output == *"cannot write ${flag#*=}"* ]]
    done
}

# Windows has no modes, and Wine hides links.
# bats test_tags=posix
@test "a replaced file keeps its mode, and links stay links" {
    echo old >real.csv
    chmod 640 real.csv
    ln -s real.csv link.csv
    ln -s future.csv dangling.csv
    dcbench report in.json --output=link.csv --output=dangling.csv
    [ -L link.csv ]
    [ -L dangling.csv ]
    [ "$(stat -c %a real.csv)" = 640 ]
    grep -q '^mine,' real.csv
    cmp real.csv future.csv
}

# Windows has no FIFOs.
# bats test_tags=posix
@test "pipes and standard output are written to, not replaced" {
    mkfifo pipe
    timeout 20 cat pipe >piped 3>&- &
    dcbench report in.json --output=csv:pipe --output=csv:/dev/stdout >both
    wait $!
    [ -p pipe ]
    grep -q '^mine,' piped
    grep -q '^mine,' both
    grep -q '^mine  ' both
}

# Windows has no FIFOs.
# bats test_tags=posix
@test "a pipe with no reader holds up neither the other outputs nor SIGTERM" {
    mkfifo pipe
    run -3 dcbench "${QUICK[@]}" --draws=1 --dry-run --timeout=0.2 --output=csv:pipe --output=after.json
    [[ $output == *"cannot write pipe"* && -s after.json ]]
    dcbench report in.json --output=csv:pipe --output=next.json >/dev/null 2>&1 3>&- &
    until [ -e next.json ]; do kill -0 $!; sleep 0.05; done
    SECONDS=0 status=0
    kill -TERM $!
    wait $! || status=$?
    [[ $status != 0 && $SECONDS -lt 20 ]]
}

# Windows has no limit on the size of a file.
# bats test_tags=posix
@test "a write that fails leaves the old file, no litter, and the other outputs" {
    echo old >big.html
    run -3 bash -c 'ulimit -f 2; dcbench report in.json --output=big.html --output=small.xml'
    [[ $output == *"cannot write big.html"* && $output == *mine* ]]
    [ "$(<big.html)" = old ]
    [ "$(ls -A)" = $'big.html\nin.json\nsmall.xml' ]
}

@test "a full disk and a closed pipe are errors" {
    run -3 bash -c 'dcbench report in.json >/dev/full'
    [[ $output == *"No space left"* ]]
    mkfifo pipe
    run -3 bash -c 'exec 5<>pipe 6>pipe 5<&-; dcbench report in.json >&6'
    [[ $output == *"Broken pipe"* ]]
}

@test "a run that measured nothing leaves an existing file alone" {
    echo old >old.json
    run -0 dcbench --dry-run --draws=5 --output=old.json --output=new.json
    [[ $output == *"old.json stays as it was"* && $(<old.json) == old ]]
    [ "$(jq '.cases[0].options.draws' new.json)" = 5 ]
}

@test "a screenshot is not named as another kind of picture" {
    run -2 dcbench "${QUICK[@]}" --draws=5 --screenshot=a.jpg
    [[ $output == *"must end in .png"* && ! -e a.jpg ]]
    dcbench --dry-run --draws=5 --screenshot=A.PNG
}

@test "rounds that share a process come with a warning" {
    run -0 --separate-stderr dcbench "${QUICK[@]}" --draws=5 --in-process --rounds=2 --format=json
    json_holds '.in_process and any(.warnings[]; .kind == "in_process")'
}

@test "one case's screenshot has the name given; several are numbered" {
    dcbench "${QUICK[@]}" --draws=5 --screenshot=one.png
    dcbench "${QUICK[@]}" --draws=5,50 --screenshot=two.png
    [ "$(echo ./*.png)" = "./one.png ./two-1.png ./two-2.png" ]
    cmp one.png two-1.png
    run -1 cmp two-1.png two-2.png
}

@test "a case without a picture leaves no older screenshot or trace in its place, but a dry run does" {
    dcbench "${QUICK[@]}" --draws=5,6 --screenshot=shot.png --trace=trace.json
    dcbench "${QUICK[@]}" --draws=5,6 --screenshot=shot.png --dry-run
    [ "$(echo ./*.png)" = "./shot-1.png ./shot-2.png" ]
    run -0 dcbench "${QUICK[@]}" --draws=1,1m --vertices=60000 --screenshot=shot.png
    [[ $output == *"the older shot-2.png is removed"* ]]
    [ "$(echo ./*.png)" = ./shot-1.png ]
    ln -s shot-1.png link.png
    run -77 dcbench "${QUICK[@]}" --draws=1m --vertices=60000 --screenshot=link.png --trace=trace.json
    [ -L link.png ]
    [ ! -e shot-1.png ]
    jq -e 'all(.traceEvents[]; .ph != "X")' trace.json
}

@test "a trace has a track for each thread and the GPU, whose spans never overlap" {
    dcbench "${QUICK[@]}" --draws=20 --threads=2 --trace=trace.json
    output=$(jq .traceEvents trace.json)
    json_holds '[.[] | select(.name == "thread_name") | .args.name] | sort == ["GPU", "thread 0 (main)", "thread 1"]'
    json_holds '[.[] | select(.ph == "X")] | group_by(.tid) | length == 3 and
        all(sort_by(.ts) | . as $s | all(range(1; length); $s[. - 1].ts + $s[. - 1].dur <= $s[.].ts))'
}

@test "a measured result reads back whole, thumbnail and all" {
    VK_LOADER_DEBUG=error SECRET=1 dcbench "${QUICK[@]}" --draws=5 --output=a.json >table
    dcbench report a.json --output=b.json --output=a.html | cmp - table
    cmp a.json b.json
    grep -q 'src="data:image/jpeg;base64,/9j/' a.html
    grep -q VK_LOADER_DEBUG=error a.json
    run -1 grep -e SECRET -e /usr/share a.json
}

@test "only a variable that is known to steer a driver has its value stored" {
    MESA_CI_JOB_JWT=hunter2 LP_PASS=hunter2 VK_TOKEN=hunter2 TU_AUTOTUNE_ALGO=a IR3_SHADER_DEBUG=b ASAHI_MESA_DEBUG=c \
        HK_PERFTEST=d PVR_DEBUG=e dcbench ab "${QUICK[@]}" --draws=2 --new-env=RADV_KEY=hunter2 \
        --output=a.{json,md,html,xml,csv} >said 2>&1
    dcbench report a.json --output=b.{html,md} >>said
    run -1 grep -l hunter2 said a.* b.*
    output=$(<a.json)
    json_holds '["MESA_CI_JOB_JWT", "LP_PASS", "RADV_KEY", "TU_AUTOTUNE_ALGO=a", "IR3_SHADER_DEBUG=b", "ASAHI_MESA_DEBUG=c",
        "HK_PERFTEST=d", "PVR_DEBUG=e"] - .new.environment == []'
}
