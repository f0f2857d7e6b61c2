# Shared by the command-line tests. DCBENCH_BUILD names the build under test.
bats_require_minimum_version 1.5.0

# Set where the program is the Windows build, under Wine.
ON_WINDOWS=${DCBENCH_RUNNER:-}

ROOT=$(cd "$BATS_TEST_DIRNAME/../.." && pwd)
BUILD=${DCBENCH_BUILD:-$ROOT/build}
PATH=$BUILD:$PATH

# Lavapipe, unless the caller names a driver: tests must not depend on the machine's GPU.
if [ -z "${VK_DRIVER_FILES:-}" ]; then
    VK_DRIVER_FILES=$(find /usr/share/vulkan/icd.d -name "lvp_icd*.json" ! -name '*i686*' | head -n 1)
fi
export VK_DRIVER_FILES

# shellcheck disable=SC2034
if [ -z "$ON_WINDOWS" ]; then
    VALIDATE=--validate STOP_SIGNAL=TERM
else
    # There is no validation layer for Windows at hand. Wine makes Ctrl-C of SIGINT.
    VALIDATE=--validate=off STOP_SIGNAL=INT
fi

# Flags that make a run take a fraction of a second.
# shellcheck disable=SC2034
QUICK=(--rounds=1 --frames=2 --warmup=1 --size=160x90)

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

# Passes if the last `run` printed JSON for which the jq filter is true.
json_holds() {
    # shellcheck disable=SC2154
    jq -e "$1" <<<"$output" >/dev/null || {
        echo "not true: $1"
        return 1
    }
}

# Runs dcbench under validation. Every case must draw the right picture, or be skipped with a reason.
draws_right() {
    run --separate-stderr dcbench --rounds=1 --frames=2 --warmup=0 $VALIDATE --format=json "$@"
    jq -r '.cases[] | select(.status == "failed") | "\(.name): \(.reason)"' <<<"$output"
    # shellcheck disable=SC2154
    [ "$status" -eq 0 ]
    json_holds 'all(.cases[]; .picture.verified or (.status == "skipped" and .reason != null))'
    jq -r '.cases[] | select(.status == "skipped" and (.reason | test("^the device"))) | "# skipped \(.name): \(.reason)"' \
        <<<"$output" | head -n 8 >&3
    # CI gathers these from several drivers.
    jq -r '.cases[] | select(.status == "ok") | .name, (.options | to_entries[] | "\(.key)=\(.value)")' <<<"$output" >>"${DCBENCH_RAN:-/dev/null}"
}
