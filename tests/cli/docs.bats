#!/usr/bin/env bats
# Runs the commands that the docs show in `sh` blocks, page by page, in an empty folder.
load common

@test "the commands in the docs work" {
    # The docs' commands are full-sized; this makes those that measure small.
    mkdir bin
    cat >bin/dcbench <<END
#!/usr/bin/env bash
small=(--frames=2 --warmup=0 --size=64x36 --texture-size=32)
case " \$* " in
*" --help "* | *" --version "* | " list "* | " devices "* | " compare "* | " report "* | " import "* | " generate "*) small=() ;;
" history "*) small=() ;;
" ab "*) small+=(--rounds=2) ;;
*) small+=(--rounds=1) ;;
esac
exec "$BUILD/dcbench" "\$@" "\${small[@]}"
END
    chmod +x bin/dcbench
    local page commands=0
    for page in "$ROOT"/README.md "$ROOT"/docs/*.md; do
        mkdir "$(basename "$page")"
        awk '/^```/ { inside = $0 == "```sh"; next } inside' "$page" >commands
        commands=$((commands + $(grep -c dcbench commands || true)))
        echo "in $page"
        (PATH=$PWD/bin:$PATH && cd "$(basename "$page")" && bash -ex ../commands >/dev/null)
    done
    [ "$commands" -ge 15 ]
}
