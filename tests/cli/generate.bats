load common

needs() {
    command -v "$1" >/dev/null || skip "$1 is not installed"
}

@test "docs/options.md is current; make docs rewrites it" {
    dcbench generate options | diff - "$ROOT/docs/options.md"
}

@test "the manual page is clean roff and has every flag of the help" {
    needs mandoc
    dcbench generate man >dcbench.1
    mandoc -T lint -W error dcbench.1
    mandoc -T ascii -O width=200 dcbench.1 | sed 's/.\x08//g' >page
    for flag in $(dcbench --help | grep -o '^  --[a-z-]*'); do
        grep -q -e "$flag" page
    done
}

# Prints what bash offers for the last of these words.
bash_offers() {
    # shellcheck disable=SC2016
    bash -c '. <(dcbench generate bash); COMP_WORDS=(dcbench "$@") COMP_CWORD=$#; _dcbench; echo "${COMPREPLY[*]}"' - "$@"
}

@test "bash completes commands, scenes, a command's own flags, and values in a list" {
    [ "$(bash_offers dev)" = devices ]
    [[ " $(bash_offers c) " == *" ci "* ]]
    [ "$(bash_offers --dra)" = --draws= ]
    [ "$(bash_offers list --dra)" = "" ]
    [ "$(bash_offers --blend =)" = "opaque alpha additive" ]
    [ "$(bash_offers --pattern = same,sh)" = same,shader ]
}

@test "fish completes a command's own flags and their values" {
    needs fish
    offers() {
        HOME=$PWD fish -c "dcbench generate fish | source; complete -C 'dcbench $1'" | cut -f 1
    }
    [ "$(offers --pattern=sh)" = --pattern=shader ]
    [ "$(offers --draw)" = --draws ]
    [ "$(offers 'list --draw')" = "" ]
}

@test "zsh completes a flag's value" {
    needs zsh
    dcbench generate zsh >_dcbench
    # shellcheck disable=SC2016
    run -0 timeout 20 zsh -fc 'zmodload zsh/zpty; zpty shell zsh -f
        zpty -w shell "fpath=($PWD \$fpath); autoload compinit; compinit -uD; dcbench() { echo GOT \$* END; }"
        zpty -w shell $'\''dcbench --pattern=same,sh\t'\''; zpty -r shell line "*GOT --*END*"; print -r $line'
    [[ $output == *"GOT --pattern=same,shader"* ]]
}

@test "the scene schema takes the built-in scenes and refuses what dcbench refuses" {
    /usr/bin/python3 -c 'import jsonschema' 2>/dev/null || skip "python3-jsonschema is not installed"
    dcbench generate scene-schema >schema.json
    cat >check.py <<'END'
import json, sys, jsonschema
schema = json.load(open("schema.json"))
jsonschema.Draft7Validator.check_schema(schema)
validator = jsonschema.Draft7Validator(schema)
for path in sys.argv[1:]:
    validator.validate(json.load(open(path)))
for bad in [{"drws": 1}, {"draws": 0}, {"draws": [1.5]}, {"msaa": 3}, {"pattern": "x"}, {"size": 5},
            {"groups": [{"threads": 2}]}, {"cases": [{"groups": {"a": {"cull": True}}}]}, {"draw_list": [[0, 0, 0]]}]:
    assert not validator.is_valid(bad), bad
END
    find "$ROOT/scenes" "$ROOT"/tests/fixtures/{scene,listed}-format-* -name '*.json' -exec /usr/bin/python3 check.py {} +
}

@test "generate names its kinds" {
    run -2 dcbench generate tcsh
    [[ $output == *"bash, zsh, fish"* ]]
}
