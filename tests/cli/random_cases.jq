# A scene of $count cases, each a random workload under random techniques, from $seed.
def step: .seed = .seed * 48271 % 2147483647;
def pick(path; $choices): step | (.seed / 7 | floor % ($choices | length)) as $i | (.case | path) = $choices[$i];

def workload:
    pick(.seed; [1, 2, 3, 4, 5, 6, 7]) | pick(.shuffle; [true, false]) | pick(.backdrop; [true, false, false])
    | pick(.groups.solid.draws; [1, 2, 37, 150]) | pick(.groups.solid.pattern; ["same", "material", "shader", "random"])
    | pick(.groups.solid.batch; [1, 3]) | pick(.groups.solid.visible; [1, 0.6]) | pick(.groups.solid.moving; [0, 0.5])
    | pick(.groups.solid.vary; [0, 0, 0.5]) | pick(.groups.solid.alpha_test; [false, false, true])
    | pick(.groups.decal.draws; [0, 0, 9]) | pick(.groups.glass.draws; [0, 20]) | pick(.groups.sparks.draws; [0, 15]);

def technique($method):
    .case.method = $method | pick(.threads; [1, 2, 3, 5]) | pick(.frames_in_flight; [1, 2, 3])
    | pick(.sort; [false, true] + if $method == "gpu" then [] else ["front-to-back", "back-to-front"] end)
    | pick(.instancing; [false, $method != "multi"]) | pick(.cull; [false, true])
    | pick(.constants; ["auto", "storage"] + if ($method == "direct" or $method == "indirect-single") and (.case.instancing | not)
        then ["map", "push"] else [] end)
    | pick(.constant_bytes; [64, 64, 128]) | pick(.bindless; [false, false, false, true])
    | pick(.vertex_buffers; ["shared", "per-mesh"]) | pick(.rebind; [false, false, $method != "gpu"])
    | pick(.command_buffers; ["auto", "primary", "secondary"]) | pick(.submissions; [1, 1, 3])
    | pick(.target_switches; [0, 0, 2]) | pick(.prepass; [false, false, .case.groups.decal.draws == 0])
    | pick(.prewarm; [true, true, $method == "reuse"]) | pick(.groups.solid.tessellation; [1, 1, 1, 3])
    | pick(.msaa; [1, 1, 1, 4]) | pick(.resolve; ["in-pass"] + if .case.msaa > 1 then ["separate"] else [] end)
    | pick(.shading; ["forward"] + if .case.msaa == 1 then ["forward", "deferred", "subpass"] else [] end)
    | if .case.shading != "forward" then .case.groups.glass.draws = 0 | .case.groups.sparks.draws = 0 else . end
    | if .case.shading == "subpass" then .case += {target_switches: 0, submissions: 1, command_buffers: "auto"} else . end
    | pick(.color_load; ["clear"] + if .case.backdrop then ["load", "dont-care"] else [] end)
    | if .case.groups.solid.moving == 0 and .case.groups.sparks.draws == 0 then pick(.constants; [.case.constants, "static"]) else . end
    | if $method == "reuse" then .case.cull = false | .case.groups.solid.vary = 0 | .case.groups.glass.draws = 0
        | .case.groups.sparks.draws = 0 else . end;

{
    size: "96x64", shaders: 2, materials: 5, meshes: 3, coverage: 0.02, texture_size: 32,
    groups: [
        {name: "solid", vertices: "4-40"},
        {name: "decal", vertices: 5, depth_write: false},
        {name: "glass", vertices: 14, blend: "alpha", pattern: "material"},
        {name: "sparks", vertices: 4, blend: "additive", moving: 1, vary: 0.8, depth_test: false}
    ],
    cases: [foreach range($count) as $n ({seed: $seed};
        .case = {name: "\($n)"} | workload
        | technique(["direct", "multi", "indirect", "indirect-single", "gpu", "reuse", "direct"][$n % 7]);
        .case)]
}
