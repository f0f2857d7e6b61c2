load common

MARKET=$ROOT/tests/fixtures/scene-format-1.json

resolved() {
    dcbench --dry-run --format=json "$@" | jq -cn 'input.cases'
}

names() {
    resolved "$@" | jq -r '[.[].name] | join(" ")'
}

# Usage: refused TEXT ARGUMENT...
refused() {
    run -2 --separate-stderr dcbench "${@:2}"
    # shellcheck disable=SC2154
    [[ $stderr == *"$1"* && -z $output ]] || {
        echo "got: $stderr"
        return 1
    }
}

@test "help and version need nothing, and a command's help has only its own flags" {
    run -0 dcbench --version
    [[ $output =~ ^dcbench\ [0-9]+\.[0-9]+\.[0-9]+$ ]]
    run -0 dcbench -h
    [[ $output == *--frames-in-flight* && $output == *devices* ]]
    run -0 dcbench list --help
    [[ $output == *--format* && $output != *--draws* ]]
    [ "$(dcbench help list)" = "$output" ]
}

@test "without a scene every flag names the case; with one, only lists do" {
    [ "$(names --pattern=shader --draws=1k)" = draws=1000,pattern=shader ]
    [ "$(names --threads=1,all --sort)" = "sort=on,threads=1 sort=on,threads=all" ]
    [ "$(names "$MARKET" --threads=2 --filter=THIN)" = market/thin ]
    [ "$(names "$MARKET" --threads=2 --filter=thin --cull=off,on)" = "market/thin/cull=off market/thin/cull=on" ]
    [ "$(names --draws=1,2 --draws=3)" = draws=3 ]
}

@test "flags are read as people type them" {
    run -0 resolved --frames-in-flight=3 --sort=front-to-back --size=640x480 --draws=900,1000 --cull=off
    [ "$(resolved --Frames_In_Flight 3 --sort Front_To_Back --size=640X480 --draws ' 9e2, 1K' --cull no)" = "$output" ]
}

@test "a bad command line is exit 2, and says what would be valid" {
    refused "did you mean '--draws'?" --drwas=9
    refused "did you mean '--threads'?" --thread=4
    refused "did you mean '--draws'?" -draws=9
    refused "--draws needs a value" --draws
    refused "--output needs a value" --output --dry-run
    refused "1000 is in the list twice" --draws=1k,5,1000
    refused "--draws: '0' is not valid: expected a whole number from 1 to 16000000" --draws=0
    refused "decimal comma" --coverage=0.5,008
    refused "decimals with a point" --coverage=0,5
    refused "thousands separator" --draws=10,000
    refused "did you mean 'devices'?" device
    refused "two plain hyphens" draws=9
    refused "list does not take --draws" list --draws=9
    refused "measure does not take --threshold" --threshold=1
    refused "list takes no argument" list ci
    refused "expected K/N" ci --shard=3/2
    refused "no case has 'zzz'" ci --filter=zzz
    refused "two cases have the name 'ci/" ci ci
}

@test "a number may carry its own unit, and a wrong unit gets the right one" {
    [ "$(names --logic-ms=2ms,3 --timeout=9s --fps-cap=60fps)" = "logic_ms=2 logic_ms=3" ]
    refused "gone.json" compare gone.json gone.json --threshold=10% '--drift=20 %'
    refused "give it in percent" ab --threshold=1ms
    refused "give it in milliseconds" diagnose --budget=60fps
    refused "give it in seconds" --timeout=500ms
    refused "a fraction of 1" --moving=10%
    refused "give one value" ab --threshold=2,5
}

@test "a near miss is pointed to what was meant" {
    refused "did you mean 'street'?" street.json
    refused "did you mean 'tile/msaa'?" scenes/tile/msaa.json
    echo '{}' >own.json
    refused "did you mean 'own.json'?" own
    printf 'GFXR\0\0\0\0' >cube.gfxr
    truncate -s 1G large.gfxr
    for capture in cube.gfxr large.gfxr "$ROOT"/tests/{fixtures/capture-1.jsonl,fuzz/seeds/capture/array}; do
        refused "dcbench import" "$capture"
    done
    refused "dcbench report" diagnose "$ROOT/tests/fixtures/result-format-1.json"
    dcbench report "$ROOT"/tests/fixtures/result-format-1.json{,} --format=json >two.json
    refused "dcbench report" two.json
    refused ": --new sort=on" ab --new --sort=on
    refused ": --base threads=4" ab --base --threads 4
    refused "--new needs a value: OPTION=VALUE" ab --new --strict
}

@test "an impossible case is exit 2 alone, and a skipped row in a sweep" {
    refused "use constants=storage" --instancing --constants=ring
    run -0 resolved --instancing=off,on --constants=ring
    json_holds '.[0].status != "skipped" and .[1].status == "skipped" and (.[1].reason | contains("instancing"))'
}

@test "shards cover every case once" {
    [ "$(names --seed=1,2,3,4,5 --shard=1/2)" = "seed=1 seed=3 seed=5" ]
    [ "$(names --seed=1,2,3,4,5 --shard=2/2)" = "seed=2 seed=4" ]
}

@test "a scene is a file, a folder, standard input or a built-in name" {
    mkdir "сцены [1]" ci empty
    echo '{}' | tee "сцены [1]"/{b.JSON,街.json,.hidden.json,notes.txt} ci/own.json >./-x.json
    [ "$(names "сцены [1]")" = "b 街" ]
    [ "$(echo '{"name": " piped "}' | names -)" = piped ]
    [ "$(names -- -x.json)" = -x ]
    [ "$(names ./ci)" = own ]
    [[ $(names ci) == ci/* ]]
    [ "$(names tile/)" = "$(names tile)" ]
    mkdir tile
    echo '{}' >tile/mine.json
    [ "$(names tile/)" = mine ]
    refused "empty: this folder has no .json files" empty
    refused "gone.json: no such file" gone.json
}

@test "every built-in scene and folder is listed with its question, and resolves" {
    run -0 dcbench list --format=json
    json_holds ".scenes | length == 1 + $(find "$ROOT/scenes" -name '*.json' | wc -l) and all(.description != \"\")"
    for name in $(jq -r '[.scenes[].name | split("/")[0]] | unique[]' <<<"$output"); do
        resolved "$name" | jq -e --arg name "$name" 'length > 0 and all(.name | startswith($name))'
    done
}

@test "the first scene format still opens" {
    run -0 resolved "$MARKET" "$ROOT/tests/fixtures/listed-format-1.json"
    json_holds '[.[].options.draws] == [720, 720, 660, 720, 720, 660, 23, 23]'
    json_holds '.[4].name == "market/sorted/threads=4" and .[4].options.sort == true'
}

@test "a scene saved on Windows, or typed loosely, gives the same cases" {
    printf '\xef\xbb\xbf' >saved.json
    sed 's/$/\r/; s/"draws": 600/"DRAWS": " 600 "/; s/: 120/: 1.2e2/; s/1280x720/1280X720/; s/"alpha"/"Alpha"/
        s/"sort": true/"Sort": "ON"/; s/"cases"/"Cases"/; s/: 40/: 40.0/' "$MARKET" >>saved.json
    run -0 resolved "$MARKET"
    [ "$(LANG=de_DE.UTF-8 resolved saved.json)" = "$output" ]
}

@test "a fault in a scene is given with its file, line and column, and cannot steer the terminal" {
    printf '{\n  "draws": 900.5\n}' >bad.json
    refused "bad.json: line 2, column 3: draws: '900.5' is not valid" bad.json
    iconv -t UTF-16LE "$MARKET" >wide.json
    refused "UTF-16" wide.json
    printf '{"\\u001b[2J": 1}' >escape.json
    refused "unknown key '?[2J'" escape.json
}

# Wine cannot start under a limit on memory.
# bats test_tags=posix
@test "input past a limit is refused quickly and in little memory" {
    truncate -s 2G large.json
    head -c 1000000 /dev/zero | tr '\0' '[' >deep.json
    { printf '{"seed": ['; yes 0, | head -n 10000001; } >wide.json
    jq -n '{seed: [range(20000)]}' >long.json
    list=$(seq -s , 100)
    ulimit -t 20
    # A sanitiser reserves terabytes of address space.
    [[ $(nm -D "$BUILD/dcbench") == *san_init* ]] || ulimit -v 400000
    refused "larger than the limit of 128 MiB" large.json
    refused "standard input: larger than the limit of 128 MiB" - </dev/zero
    refused "limit of 64 levels" deep.json
    refused "limit of 10000000 values" wide.json
    refused "limit of 10000 cases" long.json
    refused "100000000 cases, past the limit of 10000" --{seed,draws,batch,shaders}="$list"
    refused "from 1 to 256" --threads=257
    refused "from 1 to 16384" --size=99999x1
    refused "from 4 to 1000000" --vertices=2m
}

@test "a result's command has no folders" {
    mkdir private
    cp "$MARKET" "private/my scene.json"
    run -0 dcbench "$PWD/private/my scene.json" --dry-run --format=json --shard=1/2 --output "json:$PWD/private/r"
    json_holds ".command == \"dcbench 'my scene.json' --dry-run --format=json --shard=1/2 --output=json:r\""
}

@test "output that cannot be written is exit 3" {
    run -3 sh -c 'dcbench --help >/dev/full'
    [[ $output == *"standard output"* ]]
}

@test "a span sweeps every count in it that the option takes" {
    [ "$(names --threads=1..3,8)" = "threads=1 threads=2 threads=3 threads=8" ]
    [ "$(names --msaa=2..8)" = "msaa=2 msaa=4 msaa=8" ]
    [ "$(names --constant-bytes=64..96)" = "constant_bytes=64 constant_bytes=80 constant_bytes=96" ]
    refused "the smaller one first" --threads=8..1
    refused "two numbers" --threads=1..all
    refused "limit of" --draws=1..1m
    refused "twice" --threads=1..4,2
}
