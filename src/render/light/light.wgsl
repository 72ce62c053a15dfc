
// The light of bevy_maze's levels. This text is appended to Bevy's `pbr_functions`. It has no
// directives, so that it is WESL too: `gpu.rs` adds what depends on shader definitions.
// `atlas.rs` describes the texture that it reads. Do not use `break if`: it makes naga panic on WebGL2.

fn maze_texel(x: i32, y: i32, page: i32) -> vec4<f32> {
    return textureLoad(view_bindings::area_light_luts, vec2(x, y), page, 0);
}

// One row of the matrix from world space to a maze's cells.
fn maze_matrix_row(maze: i32, axis: i32) -> vec4<f32> {
    return maze_texel(1 + axis, maze, 2) + maze_texel(4 + axis, maze, 2) / 1024.0;
}

// The first page of a tile, or 0 if it is not in the atlas.
fn maze_tile_page(maze: i32, tile: vec3<i32>) -> i32 {
    let key: vec3<i32> = vec3(tile.x, tile.z, tile.y * 32 + maze) & vec3(2047);
    let hash: i32 = key.x * 73 + key.y * 179 + key.z * 467;
    var slot: i32 = hash;
    var entry: vec4<f32>;
    loop {
        entry = maze_texel(slot & 63, 32 + ((slot >> 6u) & 31), 2);
        slot += 1;
        if entry.w < 3.0 || all(vec3<i32>(entry.xyz) == key) || slot == hash + 2048 {
            break;
        }
    }
    return i32(entry.w);
}

// How much of a point a lamp sees, by its shadow map. `offset` leads from the lamp to the point.
fn maze_shadow_by_map(offset: vec2<f32>, row: i32, page: i32) -> f32 {
    let side: f32 = offset.y / max(abs(offset.x) + abs(offset.y), 1e-4);
    let ray: f32 = 48.0 * select(3.0 - side, 1.0 + side, offset.x >= 0.0);
    let column: f32 = min(floor(ray / 3.0), 63.0);
    let depths: vec4<f32> = maze_texel(i32(column), row, page);
    let weights: vec4<f32> = saturate(1.0 - abs(ray - 3.0 * column - vec4(0.0, 1.0, 2.0, 3.0)));
    return dot(weights, saturate(1.0 + (depths - length(offset)) * 16.0));
}

// The same by the lit corners of its square. `inside` runs from 0 to 1 across the square.
fn maze_shadow_by_corners(inside: vec3<f32>, bits: u32) -> f32 {
    let lower = vec4<f32>((vec4(bits) >> vec4(0u, 1u, 2u, 3u)) & vec4(1u));
    let upper = vec4<f32>((vec4(bits) >> vec4(4u, 5u, 6u, 7u)) & vec4(1u));
    let level: vec4<f32> = mix(lower, upper, inside.y);
    let edge: vec2<f32> = mix(level.xy, level.zw, inside.z);
    return mix(edge.x, edge.y, inside.x);
}

// A triangle wave from -1 to 1 with rounded peaks, and a period of 1.
fn maze_wave(phase: vec4<f32>) -> vec4<f32> {
    let ramp: vec4<f32> = abs(fract(phase) * 2.0 - 1.0);
    return ramp * ramp * (6.0 - 4.0 * ramp) - 1.0;
}

// The light that a fragment reflects, and in alpha how far it replaces Bevy's ambient light.
fn maze_light(in: pbr_types::PbrInput, diffuse_color: vec3<f32>) -> vec4<f32> {
    // Find the maze that holds the fragment, or else the nearest within two cells.
    var maze: i32 = 0;
    var outside: f32 = 2.0;
    var floors: f32;
    var to_cells: mat3x4<f32>;
    var index: i32 = 0;
    loop {
        let size: vec4<f32> = maze_texel(0, index, 2);
        let rows = mat3x4(maze_matrix_row(index, 0), maze_matrix_row(index, 1), maze_matrix_row(index, 2));
        let at: vec3<f32> = vec4(in.world_position.xyz, 1.0) * rows;
        let beyond: vec3<f32> = max(-at, at - size.xzy);
        let gap: f32 = max(beyond.y, select(max(beyond.x, beyond.z), 0.0, size.x == 0.0));
        if size.w == 1.0 && gap < outside {
            maze = index;
            outside = gap;
            floors = size.z;
            to_cells = rows;
        }
        index += 1;
        if size.w != 1.0 || outside <= 0.0 || index == 32 {
            break;
        }
    }
    if outside >= 2.0 {
        return vec4(0.0);
    }
    // The cell's size, the floor's height, half the slab's thickness, and whether there is a roof.
    let measures: vec4<f32> = maze_texel(7, maze, 2);
    // In alpha: the strength of ambient occlusion, that of mottling, and whether there is any lighting.
    let fill: vec4<f32> = maze_texel(8, maze, 2);
    let sunlight: vec4<f32> = maze_texel(9, maze, 2);
    let sun: vec4<f32> = maze_texel(10, maze, 2);

    // From here on, lengths and directions are in the maze's space.
    let cell_size: vec3<f32> = measures.xyx;
    let headroom: f32 = measures.y - 2.0 * measures.z;
    let in_cells: vec3<f32> = vec4(in.world_position.xyz, 1.0) * to_cells;
    // With tangents and no normal map, Bevy leaves the normal of a back face pointing away, and doubled faces would flicker.
    let is_double_sided: bool = (in.material.flags & pbr_types::STANDARD_MATERIAL_FLAGS_DOUBLE_SIDED_BIT) != 0u;
    let is_unflipped: bool = MAZE_HAS_TANGENTS && !MAZE_HAS_NORMAL_MAP && is_double_sided;
    let side: f32 = select(1.0, -1.0, is_unflipped && dot(in.world_normal, in.V) < 0.0);
    let face: vec3<f32> = normalize(vec4(side * in.world_normal, 0.0) * to_cells * cell_size);
    let normal: vec3<f32> = normalize(vec4(side * in.N, 0.0) * to_cells * cell_size);
    let to_eye: vec3<f32> = normalize(vec4(in.V, 0.0) * to_cells * cell_size);
    // Terrain's hollows under the ground floor and over the top floor belong to those floors.
    let has_terrain: bool = maze_texel(11, maze, 2).x > 0.0;
    var square: vec3<f32> = floor(in_cells + 0.004 * face);
    let highest: f32 = floors - f32(measures.w > 0.0 && face.y < 0.9);
    square.y = select(square.y, clamp(square.y, 0.0, highest), has_terrain);
    let inside: vec3<f32> = in_cells - square;
    let point: vec3<f32> = inside * cell_size - vec3(0.0, measures.z, 0.0);
    let shifted: vec3<i32> = vec3<i32>(square) + vec3(1, 0, 1);
    let page: i32 = maze_tile_page(maze, shifted >> vec3(3u, 0u, 3u));
    let is_listed: bool = page >= 3;
    let in_tile: vec2<i32> = shifted.xz & vec2(7);
    let column: i32 = in_tile.x + 8 * in_tile.y;
    let record: vec4<f32> = select(vec4(0.0), maze_texel(column, 44, page), is_listed);
    let flags: i32 = i32(record.w);

    // The wall map is read in front of the surface, where only other walls are near.
    let reach: f32 = 0.27;
    let probe: vec2<f32> = (vec2<f32>(in_tile) + inside.xz + reach * face.xz) * 5.0 + 2.0;
    let walls: vec2<f32> = textureSampleLevel(
        view_bindings::area_light_luts, view_bindings::area_light_luts_sampler, probe / 64.0, page, 0.0
    ).xy;
    let is_on_top: bool = (flags & 64) != 0 && point.y > headroom - 0.12 && face.y > 0.3;
    let upright: f32 = face.y * pow(abs(face.y) + 1e-4, 5.0);
    let distances = vec3(
        select(1.0, walls.x, is_listed && !is_on_top),
        select(1.0, abs(point.y) / (reach * measures.x) + upright, (flags & 16) != 0),
        select(1.0, abs(headroom - point.y) / (reach * measures.x) - upright, (flags & 32) != 0),
    );
    let nearness: vec3<f32> = saturate(1.0 - distances);
    let open: vec3<f32> = 1.0 - 0.78 * nearness * nearness;
    // A pit fades into the dark.
    let depth: f32 = select(1.0, smoothstep(-3.2, -0.5, point.y), has_terrain);
    let occlusion: f32 = depth * (1.0 - fill.a * (1.0 - open.x * open.y * open.z));

    // The phases drift from place to place, so that no two torches flicker together.
    let place: vec3<f32> = in_cells * cell_size;
    let drift: f32 = dot(place, vec3(0.033, 0.064, 0.053));
    let waves: vec4<f32> = maze_wave(vec4(
        view_bindings::globals.time * vec2(1.43, 0.59) + drift * vec2(1.0, -1.3),
        dot(place, vec3(0.097, 0.083, -0.058)),
        dot(place, vec3(0.061, -0.071, 0.113)),
    ));
    let flicker: f32 = 1.0 + 0.09 * waves.x * waves.y;

    // Tiles that are not in the atlas have no shadows.
    let climb: f32 = reach * measures.x * dot(face.xz, sun.xz) * sun.y / max(dot(sun.xz, sun.xz), 1e-3);
    let in_sun: f32 = select(
        f32(in_cells.y > floors - 1.0 + 0.9 * measures.w || outside > 0.0),
        smoothstep(-0.3, 0.3, point.y + max(climb, 0.0) - walls.y),
        is_listed && !is_on_top,
    );
    var incoming: vec3<f32> = sunlight.rgb * in_sun * saturate(8.0 * dot(face, sun.xyz));
    var diffuse: vec3<f32> = incoming * (0.12 + 0.88 * max(dot(normal, sun.xyz), 0.0));
    var towards: vec3<f32> = sun.xyz * (incoming.g + 1e-6);

    var lamp: i32 = 0;
    // Testing at the end saves a software renderer one pass with every lane masked.
    if (flags & 15) > 0 {
        loop {
            // A negative range means that it flickers. In alpha is its shadow map's row, or minus its corners.
            let source: vec4<f32> = maze_texel(column, 45 + 2 * lamp, page);
            let color: vec4<f32> = maze_texel(column, 46 + 2 * lamp, page);
            let offset: vec3<f32> = source.xyz - point;
            let squared: f32 = max(dot(offset, offset), 1e-6);
            let span: f32 = sqrt(squared);
            let way: vec3<f32> = offset / span;
            // The same formula as `falloff` in Rust.
            let fade: f32 = saturate(1.0 - squared / (source.w * source.w));
            let falloff: f32 = fade * fade * (1.0 / (1.0 + squared / 1.8225) + 0.03);
            // Moving off the surface keeps a rough wall, or one lit at a slant, from shadowing itself.
            let lifted: vec2<f32> = face.xz * (0.16 + 0.04 * span) - offset.xz;
            let seen: f32 = select(
                maze_shadow_by_corners(saturate(inside), u32(max(-color.a, 0.0))),
                maze_shadow_by_map(lifted, i32(max(color.a, 0.0)), page + 1),
                color.a >= 0.0,
            );
            let facing: f32 = saturate(0.6 + 4.0 * dot(face, way));
            let light: vec3<f32> = color.rgb * (falloff * seen * select(1.0, flicker, source.w < 0.0));
            incoming += light * facing;
            // A face that is turned away still gets some, as if it had come back off the walls.
            diffuse += light * (0.13 + 0.87 * facing * max(dot(normal, way), 0.0));
            towards += way * (light.r + light.g + light.b);
            lamp += 1;
            if lamp >= (flags & 15) {
                break;
            }
        }
    }

    // More of the ambient light comes from above and from one side, which shows relief in the shade.
    diffuse += (fill.rgb + record.rgb) * (0.9 + dot(normal, vec3(0.16, 0.36, 0.08))) * in.diffuse_occlusion;
    // One highlight stands for all the lights. With nothing to reflect, a metal keeps some diffuse colour.
    let gloss: f32 = 1.0 - in.material.perceptual_roughness;
    let halfway: vec3<f32> = normalize(normalize(towards) + to_eye);
    let glint: f32 = gloss * gloss * pow(max(dot(normal, halfway), 1e-4), 8.0 + 70.0 * gloss);
    let metal: vec3<f32> = in.material.base_color.rgb * in.material.metallic;
    let reflected: vec3<f32> = (diffuse_color + 0.5 * metal) * diffuse + (0.35 + 2.0 * metal) * incoming * glint;
    // Broad patches of lighter, darker and warmer hide where a texture repeats.
    let mottling: vec3<f32> = 1.0 + sunlight.a * (waves.z * waves.w + waves.z * vec3(0.2, 0.0, -0.25));
    let share: f32 = saturate(2.0 - outside);
    return vec4(reflected * mottling * (occlusion * share / view_bindings::view.exposure), share * sun.a);
}
