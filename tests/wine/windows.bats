#!/usr/bin/env bats
# What only the Windows build must do, and where it must agree with the Linux build, $DCBENCH_NATIVE.
# shellcheck disable=SC2016,SC2154
load ../cli/layer

SMALL=(--draws=5 --rounds=1 --frames=1 --warmup=0 "${TINY[@]}")

@test "the zip holds all that is needed, and the program asks for no library that Windows lacks" {
    unzip -q "$BUILD"/dcbench-*.zip && mv dcbench-* "a folder"
    run -0 --separate-stderr wine "a folder/dcbench.exe" 'a folder\scenes\ci.json' "${SMALL[@]}"
    json_holds '.cases | length == 3 and all(.picture.verified)'
    grep -q '==== libsdl2' "a folder/NOTICES.txt"
    x86_64-w64-mingw32-objdump -p "a folder/dcbench.exe" >headers
    [ "$(sed -n 's/.*DLL Name: //p' headers | sort -f | xargs)" = "ADVAPI32.dll KERNEL32.dll msvcrt.dll POWRPROF.dll" ]
    grep -q NvOptimusEnablement headers && grep -q AmdPowerXpressRequestHighPerformance headers
}

@test "scenes, counts and pictures are those of Linux" {
    unset VK_INSTANCE_LAYERS
    cmp <(dcbench "$ROOT/scenes" calls --dry-run --format=csv) <("$DCBENCH_NATIVE" "$ROOT/scenes" calls --dry-run --format=csv)
    jq -n --argjson seed 7 --argjson count 40 --argjson newest false -f "$ROOT/tests/cli/random_cases.jq" >random.json
    local flags=(ci street random.json --size=96x64 --texture-size=32 --rounds=1 --frames=1 --warmup=0)
    dcbench "${flags[@]}" --output=windows.json >/dev/null
    "$DCBENCH_NATIVE" "${flags[@]}" --output=linux.json >/dev/null
    local facts='.cases[] | {name, status, options, counts, hash: .picture.hash}'
    diff <(jq "$facts" windows.json) <(jq "$facts" linux.json)
    jq -e '[.cases[].picture.hash | strings] | unique | length > 20' windows.json
    for format in table html csv markdown junit json; do
        cmp <(dcbench report linux.json windows.json --format=$format) <("$DCBENCH_NATIVE" report linux.json windows.json --format=$format)
    done
    run -0 dcbench report linux.json windows.json
    [[ $output == *Linux* && $output == *Windows* ]]
}

@test "paths take drive letters, either slash, wildcards and any script, and results keep none of them" {
    local folder="$WINEPREFIX/drive_c/Jörg 山田"
    rm -rf "$folder" && mkdir "$folder"
    echo '{"seed": 3}' >"$folder/сцена.json"
    run -0 --separate-stderr dcbench 'C:\Jörg 山田\сцена.json' "${SMALL[@]}" '--output=C:\Jörg 山田\結果.json' \
        '--output=c:/Jörg 山田/b.json' '--output=csv:C:\Jörg 山田\rows' '--screenshot=C:\Jörg 山田\v1.0\..\shot' --output=table:NUL
    json_holds '.cases[0].name | startswith("сцена")'
    json_holds '.command | contains("--output=結果.json --output=b.json --output=csv:rows")'
    [[ $output != *Jörg* && -s $folder/rows && -s $folder/shot ]]
    run -0 --separate-stderr dcbench report 'C:\Jörg 山田\?.json' 'C:\Jörg 山田\結*.json' --format=json
    json_holds '.results | length == 2'
    run -3 dcbench "${SMALL[@]}" --output=run-12:30.json
    [[ $output == *colon* ]]
    run -2 dcbench "${SMALL[@]}" '--output=C:\Jörg 山田\new.json' '--output=c:/Jörg 山田/NEW.JSON'
    run -2 dcbench 'C:\Jörg 山田\сцена.json' '--output=c:/jörg 山田/СЦЕНА.json'
    [ "$(cat "$folder/сцена.json")" = '{"seed": 3}' ]
}

@test "a pipe gets plain bytes, and a console gets colour and bars" {
    dcbench "${SMALL[@]}" --format=table --pattern=same,shader >plain
    run -1 grep -q $'[\r\033]' plain
    grep -q █ plain
    TERM=xterm script -qec "dcbench ${SMALL[*]} --format=table --pattern=same,shader" /dev/null >console
    grep -q █ console
    grep -q $'\033\\[[0-9;]*[1-9]m' console
}

@test "a file from PowerShell's > gets the command to use in its place" {
    echo '{"draws": 5}' | iconv -t UTF-16 >saved.json
    for command in measure report import; do
        run -2 dcbench $command saved.json
        [[ $output == *--output=FILE*Set-Content* ]]
    done
}

@test "each side of ab gets the driver that its VK_DRIVER_FILES names" {
    local manifest='C:\windows\system32\winevulkan.json'
    run -1 dcbench ab "${SMALL[@]}" --base-env "VK_DRIVER_FILES=$manifest" --new-env 'vk_driver_files=C:\Jo\none.json'
    [[ $output == *'VK_DRIVER_FILES=['????']/winevulkan.json'* && $output == *'"lost"'* && $output != *Jo* ]]
}

@test "an elevated ab whose sides got one driver is refused, since it could never fail" {
    cp "$WINEPREFIX"/drive_c/windows/system32/winevulkan.json "$WINEPREFIX"/drive_c/windows/system32/other.json
    run -2 dcbench ab "${SMALL[@]}" --new-env 'vk_driver_files=C:\windows\system32\other.json'
    [[ $output == *administrator* ]]
}

@test "import starts gfxrecon-convert.exe from PATH, and never from the current folder" {
    mkdir "tool s" && cp "$BUILD/tests/converter.exe" "tool s/gfxrecon-convert.exe" && cp "tool s"/* .
    { printf GFXR && cat "$ROOT/tests/fixtures/capture-1.jsonl"; } >"jeu é.gfxr"
    run -2 dcbench import "jeu é.gfxr"
    [[ $output == *"no gfxrecon-convert.exe"* ]]
    WINEPATH="Z:$PWD/tool s" dcbench import "jeu é.gfxr" --output=scene.json
    "$DCBENCH_NATIVE" import "$ROOT/tests/fixtures/capture-1.jsonl" | cmp - scene.json
}

@test "a file that another program holds open is named before measuring" {
    echo old >held.csv
    mkfifo hold
    wine cmd /c 'set /p line= >>held.csv' <hold 3>&- &
    exec 4>hold
    is_refused() { dcbench --draws=1 --dry-run --output=held.csv 2>&1 | grep -q 'held.csv.*has it open'; }
    eventually is_refused
    exec 4>&-
    wait $!
    [ "$(head -n 1 held.csv)" = old ]
}

@test "a result goes beside a file that another program opened during the run" {
    echo old >held.json
    mkfifo hold
    DCBENCH_LAYER_FAULT=hang dcbench "${SMALL[@]}" --output=held.json >/dev/null 2>said 3>&- &
    local program=$! status=0
    eventually grep -qs fault layer.log
    wine cmd /c 'set /p line= >>held.json' <hold 3>&- &
    exec 4>hold
    is_held() { ! dcbench --draws=1 --dry-run --output=held.json &>/dev/null; }
    eventually is_held
    kill -INT $program
    wait $program || status=$?
    exec 4>&-
    wait $!
    [ $status = 3 ]
    grep -q 'went to new-.*held.json' said
    jq -e '.complete == false' new-*-held.json
}

@test "the result names Windows, and what needs Linux says so" {
    run -0 --separate-stderr dcbench "${SMALL[@]}"
    json_holds '.host | (.os | test("^Windows 10.* under Wine")) and .cores >= 1 and (.cpu | length > 3)'
    for flag in --instructions --stub-gpu=radv; do
        run -2 dcbench $flag
        [[ $output == *Linux* ]]
    done
}

@test "the window shows frames, and takes keys" {
    unset VK_INSTANCE_LAYERS
    dcbench --window --duration=60 --draws=64 --shaders=2 --vertices=4 --size=320x240 >figures 3>&- &
    title_has() { window=$(xdotool search --name '^dcbench: ') && [[ $(xdotool getwindowname "$window") == *$1* ]]; }
    eventually title_has '64 draw calls, CPU submit'
    xdotool windowfocus --sync "$window" key p
    eventually title_has pattern=material
    xdotool key q
    wait $!
    grep -q '^pattern=same draws=64 .* FPS' figures
}
