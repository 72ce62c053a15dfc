// Bevy's standard shading, plus the light that was baked into the mesh.

#import bevy_pbr::{
    forward_io::{FragmentOutput, VertexOutput},
    mesh_view_bindings::globals,
    pbr_fragment::pbr_input_from_standard_material,
    pbr_functions::{alpha_discard, apply_pbr_lighting, calculate_tbn_mikktspace, main_pass_post_lighting_processing},
    pbr_types::STANDARD_MATERIAL_FLAGS_UNLIT_BIT,
}

struct BakedLight {
    ambient: vec4<f32>,
    light: vec4<f32>,
    flicker: vec4<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(100) var<uniform> baked: BakedLight;

@fragment
fn fragment(vertex: VertexOutput, @builtin(front_facing) is_front: bool) -> FragmentOutput {
    var in: VertexOutput = vertex;
    var amount: f32 = 0.0;
    var towards: vec3<f32> = in.world_normal;
#ifdef VERTEX_COLORS
#ifdef VERTEX_UVS_B
#ifdef VERTEX_TANGENTS
    amount = max(in.color.a, 0.0);
    in.color.a = 1.0;
    let outwards: f32 = sqrt(max(1.0 - dot(in.uv_b, in.uv_b), 0.0));
    towards = calculate_tbn_mikktspace(in.world_normal, in.world_tangent) * vec3(in.uv_b, outwards);
#endif
#endif
#endif
    towards = normalize(towards);

    var pbr = pbr_input_from_standard_material(in, is_front);
    pbr.material.base_color = alpha_discard(pbr.material, pbr.material.base_color);
    var color: vec4<f32> = pbr.material.base_color;
    if (pbr.material.flags & STANDARD_MATERIAL_FLAGS_UNLIT_BIT) == 0u {
        // The phase drifts from place to place, so that no two torches flicker together.
        let phase: f32 = dot(in.world_position.xyz, vec3(0.21, 0.4, 0.33));
        let waver: f32 = sin(globals.time * 9.0 + phase) * sin(globals.time * 3.7 - 1.3 * phase);
        let light: vec3<f32> = baked.light.rgb * amount * (1.0 + baked.flicker.x * waver);
        let diffuse: f32 = 0.12 + 0.88 * max(dot(pbr.N, towards), 0.0);
        // More of the ambient light comes from above and from one side, which shows relief in the shade.
        let ambient: vec3<f32> = baked.ambient.rgb * (0.9 + dot(pbr.N, vec3(0.16, 0.36, 0.08)));
        let gloss: f32 = 1.0 - pbr.material.perceptual_roughness;
        let glint: f32 = gloss * gloss * pow(max(dot(pbr.N, normalize(towards + pbr.V)), 0.0), 8.0 + 70.0 * gloss);
        let own: vec3<f32> = color.rgb * (ambient + light * diffuse) + 0.5 * light * glint;
        // The theme's ambient light takes the place of the game's, which is then free to light the game's own things.
        pbr.diffuse_occlusion = vec3(0.0);
        pbr.specular_occlusion = 0.0;
        color = apply_pbr_lighting(pbr) + vec4(own, 0.0);
    }
    var out: FragmentOutput;
    out.color = main_pass_post_lighting_processing(pbr, color);
    return out;
}
