#!/usr/bin/env bats
load layer

teardown() {
    [ -z "${server:-}" ] || kill "$server"
}

start_display() {
    if dcbench --window --draws=1 2>&1 | grep -q 'needs SDL2'; then skip "there is no SDL2"; fi
    # By default the server restarts when its last client leaves, and may refuse the next one meanwhile.
    Xvfb -noreset -displayfd 4 -screen 0 640x480x24 4>display 3>&- &>/dev/null &
    server=$!
    eventually test -s display
    DISPLAY=:$(<display)
    export DISPLAY
}

title_has() {
    window=$(xdotool search --name '^dcbench: ') && [[ $(xdotool getwindowname "$window") == *$1* ]]
}

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    # SDL2's X11 and D-Bus libraries leak.
    export ASAN_OPTIONS=${ASAN_OPTIONS:-}:detect_leaks=0
    unset DISPLAY WAYLAND_DISPLAY VK_INSTANCE_LAYERS
}

# It needs the validation layer, and a display of its own.
# bats test_tags=posix
@test "keys change the frame; resizing, hiding and closing work, with no validation message" {
    start_display
    dcbench --window --validate --duration=100 --draws=64 --shaders=2 --vertices=4 --size=320x240 >figures 3>&- &
    local program=$!
    eventually title_has '64 draw calls, CPU submit'
    xdotool windowfocus --sync "$window" key p t s plus
    eventually title_has 'pattern=material draws=128 threads=2 sort=on instancing=off | 128 draw calls'
    xdotool windowsize --sync "$window" 500 200 windowunmap --sync "$window" windowmap --sync "$window"
    xdotool windowfocus --sync "$window" key i
    eventually title_has 'instancing=on | 64 draw calls'
    xdotool key q
    wait "$program"
    grep -q '^pattern=same draws=64 .* FPS' figures
}

@test "a window without a display says so, and one with an output is refused" {
    run -77 dcbench --window --draws=1
    [[ $output == *"--window needs"* ]]
    run -2 dcbench --window --output=result.json
}
