# A scene of $count cases, each a random workload under random techniques, from $seed.
def step: .seed = .seed * 48271 % 2147483647;
def pick(path; $choices): step | (.seed / 7 | floor % ($choices | length)) as $i | (.case | path) = $choices[$i];

def workload:
    pick(.seed; [1, 2, 3, 4, 5, 6, 7]) | pick(.shuffle; [true, false]) | pick(.backdrop; [true, false, false])
    | pick(.groups.solid.draws; [1, 2, 37, 150]) | pick(.groups.solid.pattern; ["same", "material", "shader", "random", "assets"])
    | if .case.groups.solid.pattern == "assets" then .case.groups.solid.meshes = 7 else . end
    | pick(.groups.solid.batch; [1, 3]) | pick(.groups.solid.visible; [1, 0.6]) | pick(.groups.solid.moving; [0, 0.5])
    | pick(.groups.solid.vary; [0, 0, 0.5]) | pick(.groups.solid.alpha_test; [false, false, true])
    | pick(.groups.props.draws; [0, 25]) | pick(.groups.decal.draws; [0, 0, 9]) | pick(.groups.glass.draws; [0, 20]) | pick(.groups.sparks.draws; [0, 15])
    | pick(.shadows; [0, 0, 1, 3]) | pick(.barriers; [0, 0, 5]) | pick(.uploads; [0, 0, 1, 4]);

# Offers further choices only where they can be combined with those made so far.
def pick(path; $always; $condition; $more): pick(path; $always + if $condition then $more else [] end);

# On an old driver nearly every mixture of these would be skipped, so $newest turns them on.
def newest($method):
    pick(.vertex_path; ["input", "input", "pulled"]; $method != "multi"; ["mesh"])
    | pick(.descriptors; ["sets", "buffer", "heap"]; .case.bindless | not; ["update", "template", "push"])
    | pick(.programs; ["pipelines", "libraries", "objects"])
    | pick(.dynamic_state; ["auto", true]) | pick(.rendering; ["auto", "dynamic"])
    | if .case.constants == "map" and (.case.descriptors | IN("buffer", "heap")) then .case.constants = "address" else . end
    | if .case.constants == "push" then pick(.constants; ["push", "address"]) else . end
    | if .case.vertex_path != "input" then .case.vertex_buffers = "shared" else . end
    | if .case.vertex_path == "mesh" then .case.groups.solid.tessellation = 1 else . end
    | if $method == "generated" then .case.command_buffers = "auto" else . end
    | if $method == "generated" and .case.shading == "subpass" then .case.rendering = "dynamic" else . end
    | if .case.rendering == "dynamic" then pick(.command_buffers; [.case.command_buffers, "primary"]) else . end
    # Lavapipe skips that.
    | if .case.shading == "subpass" and .case.rendering == "dynamic" and .case.programs != "objects" then .case.shadows = 0 else . end;

# Gives the solid group a method of its own, and undoes what cannot be combined with that.
def mix($method):
    pick(.groups.solid.method; ["direct", "indirect-single"] + (if $method == "generated" then [] else ["reuse", "reuse"] end)
        + (if $method == "multi" then [] elif $method == "generated" then ["indirect"] else ["indirect", "gpu"] end))
    | .case.groups.solid.method as $own
    | .case += {constants: "auto", shuffle: (.case.shuffle and .case.groups.decal.draws == 0),
        prepass: (.case.prepass and .case.groups.props.draws == 0)}
    | if $own == "gpu" then .case += {rebind: false, sort: (.case.sort != false)} else . end
    | if $own == "reuse" then .case.prewarm = true | .case.extra_sets = 0 | .case.groups.solid.vary = 0 else . end
    | if $own == "reuse" or $method == "reuse" then .case.command_buffers = "auto" | .case.cull = false
        | if .case.descriptors | IN("update", "template") then .case.descriptors = "push" else . end else . end;

def technique($method):
    ($method | IN("gpu", "generated")) as $driven
    | .case.method = $method | pick(.threads; [1, 2, 3, 5]) | pick(.frames_in_flight; [1, 2, 3])
    | pick(.sort; [false, true]; $driven | not; ["front-to-back", "back-to-front"])
    | pick(.instancing; [false, $method != "multi"]) | pick(.cull; [false, true])
    | pick(.constants; ["auto", "storage"]; ($method | IN("direct", "indirect-single")) and (.case.instancing | not); ["map", "push", "push"])
    | pick(.constant_bytes; [64, 64, 112]) | pick(.bindless; [false, false, false, true])
    | pick(.vertex_buffers; ["shared", "per-mesh"]) | pick(.rebind; [false, false, ($driven | not)])
    | pick(.command_buffers; ["auto", "primary", "secondary"]) | pick(.submissions; [1, 1, 3])
    | pick(.target_switches; [0, 0, 2]) | pick(.prepass; [false, false, .case.groups.decal.draws == 0])
    | pick(.prewarm; [true, true, ($method | IN("reuse", "generated"))]) | pick(.groups.solid.tessellation; [1, 1, 1, 3])
    | pick(.msaa; [1, 1, 1, 4]) | pick(.resolve; ["in-pass"]; .case.msaa > 1; ["separate"])
    | pick(.shading; ["forward"]; .case.msaa == 1; ["forward", "deferred", "subpass"])
    | if .case.shading != "forward" then .case.groups.glass.draws = 0 | .case.groups.sparks.draws = 0 else . end
    | if .case.shading == "subpass" then .case += {target_switches: 0, submissions: 1, command_buffers: "auto"} else . end
    | pick(.color_load; ["clear"]; .case.backdrop; ["load", "dont-care"])
    | if .case.groups.solid.moving == 0 and .case.groups.sparks.draws == 0 then pick(.constants; [.case.constants, "static"]) else . end
    | if $method == "reuse" then .case.cull = false | .case.groups.solid.vary = 0 | .case.groups.glass.draws = 0
        | .case.groups.sparks.draws = 0 else . end
    | pick(.extra_sets; [0, 0, if $method == "reuse" then 0 else 3 end])
    | if $newest then newest($method) else . end
    | step | if (.seed / 7 | floor) % 3 == 0 then mix($method) else . end;

(["direct", "multi", "indirect", "indirect-single", "gpu", "reuse", "direct"] + if $newest then ["generated", "generated"] else [] end) as $methods |
{
    size: "96x64", shaders: 2, materials: 5, meshes: 3, coverage: 0.02, texture_size: 32,
    groups: [
        {name: "solid", vertices: "4-40"},
        {name: "props", vertices: "90-200", pattern: "shader", first_shader: 1},
        {name: "decal", vertices: 5, depth_write: false},
        {name: "glass", vertices: 14, blend: "alpha", pattern: "material"},
        {name: "sparks", vertices: 4, blend: "additive", moving: 1, vary: 0.8, depth_test: false}
    ],
    cases: [foreach range($count) as $n ({seed: $seed};
        .case = {name: "\($n)"} | workload
        | technique($methods[$n % ($methods | length)]);
        .case)]
}
