# shellcheck shell=bash
# Shared by the scripts of CI. Gives $root, and $work: a folder outside the checkout.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# shellcheck source=scripts/packages.bash
. "$root/scripts/packages.bash"

# Usage: main_job TITLE COMMAND... Runs a small version of it from an empty folder, with no home or
# temporary folder, and checks the result.
main_job() {
    local title=$1 elsewhere
    shift
    elsewhere=$(mktemp -d -p "$work")
    (cd "$elsewhere" && env -u HOME TMPDIR=/nonexistent "$@" --pattern=shader --draws=900 --vertices=24 \
        --size=160x90 --rounds=1 --frames=4 --warmup=1 --timeout=600 --output=result.json)
    jq -e '.complete and (.cases | length) == 1 and (.cases[0] | .status == "ok" and .picture.verified
        and .counts.draw_calls == 900 and .counts.pipeline_binds == 900 and .metrics.cpu_ms.value > 0)' \
        "$elsewhere/result.json" >/dev/null
    echo "ok: $title"
}

# Usage: tidy FILE... [TIDY_FLAG...] -- COMPILER_FLAG...
tidy() {
    local files=()
    while [[ $1 != --* ]]; do files+=("$1") && shift; done
    printf '%s\n' "${files[@]}" | xargs -P "$(nproc)" -I{} clang-tidy --quiet {} "$@" 2>&1 | { grep -v 'warnings\? generated' || true; }
}
