# For tests that run under the test layer, whose variables tests/layer/layer.h lists.
load "$BATS_TEST_DIRNAME/../cli/common"

LAYER=VK_LAYER_DCBENCH_test
export VK_ADD_LAYER_PATH=$BUILD/tests/layer${VK_ADD_LAYER_PATH:+:$VK_ADD_LAYER_PATH}
export VK_INSTANCE_LAYERS=$LAYER DCBENCH_LAYER_LOG=layer.log

# shellcheck disable=SC2034
TINY=(--size=48x48 --vertices=4 --shaders=2 --materials=4 --meshes=2 --texture-size=32 --format=json)

# Passes if the jq filter is true of the array of the layer's events. $result is the last run's JSON.
log_holds() {
    # shellcheck disable=SC2154
    jq -es --slurpfile results <(echo "${output:-null}") "\$results[0] as \$result | any(.event == \"loaded\") and ($1)" layer.log >/dev/null || {
        echo "not true of the layer's log: $1"
        tail -n 5 layer.log
        return 1
    }
}

# Waits for a command to succeed, for up to 20 seconds.
eventually() {
    for _ in {1..400}; do
        "$@" && return
        sleep 0.05
    done
    return 1
}

# A zombie that nobody has reaped yet is as good as gone.
workers_are_gone() {
    local pid
    # Windows has process numbers of its own. A worker has our folder.
    [ -z "$ON_WINDOWS" ] || for pid in $(pgrep -f -- --worker-on-channel); do
        [[ /proc/$pid/cwd -ef . ]] && return 1
    done
    [ -z "$ON_WINDOWS" ] || return 0
    for pid in $(jq -s 'map(.pid) | unique | .[]' layer.log); do
        grep -qs '^State:.[^Z]' "/proc/$pid/status" && return 1
    done
    return 0
}

# The cases of one run are shuffled, so the two lists of counts are compared in sorted order.
counts_are_true() {
    local keys=draw_calls,pipeline_binds,material_binds,blend_changes,depth_changes,vertex_buffer_binds
    keys+=,render_passes,dispatches,shader_binds,descriptor_writes,dynamic_state_calls${TRIANGLES-,triangles}
    run -0 --separate-stderr dcbench --rounds=1 --frames=1 --warmup=0 --verify=off "${TINY[@]}" "$@"
    log_holds "(map(select(.timestamps > 0) | {$keys}) | sort) ==
        (\$result.cases | map(select(.status == \"ok\") | .counts | {$keys}) | sort)"
}
