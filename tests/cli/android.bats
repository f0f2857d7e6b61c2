# The script needs a Unix shell.
# bats file_tags=posix
load common

# A stand-in for adb, whose device is a folder here. Like adb, it gives its arguments to a shell as one line.
fake_adb() {
    mkdir -p bin device
    cat >bin/adb <<'END'
#!/usr/bin/env bash
action=$1
shift
[ "${1:-}" != -n ] || shift
set -- "${@//\/data\/local\/tmp/$DEVICE}"
case $action in
get-state) [ -d "$DEVICE" ] ;;
shell) cd / && sh -c "$*" ;;
push | pull) cp -r "$1" "$2" ;;
*) exit 1 ;;
esac
END
    chmod +x bin/adb
    PATH=$PWD/bin:$PATH
    export DEVICE=$PWD/device
}

@test "scripts/android pushes scenes with odd names, pulls the result and tidies up" {
    fake_adb
    mkdir "my scenes"
    echo '{"draws": 7}' >"it's \$(a).json"
    echo '{"draws": 8}' >"my scenes/b.json"
    run -0 "$ROOT/scripts/android" "$BUILD/dcbench" out.json "it's \$(a).json" "my scenes/" --dry-run
    [ "$(jq -r '[.cases[] | "\(.name) \(.options.draws)"] | join(",")' out.json)" = "it's \$(a) 7,b 8" ]
    [ -z "$(ls device)" ]
}

@test "scripts/android passes on dcbench's status, and leaves an earlier result alone" {
    fake_adb
    echo old >out.json
    run -2 "$ROOT/scripts/android" "$BUILD/dcbench" out.json --draws=0
    [ "$(cat out.json)" = old ]
}

@test "scripts/android says when there is no device" {
    fake_adb
    rmdir device
    run -77 "$ROOT/scripts/android" "$BUILD/dcbench" out.json
    [[ $output == *"no device"* ]]
}
