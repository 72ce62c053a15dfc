"""Blender imports each model, with its data, and its walls face the ways."""

import logging

import bpy
from mathutils import Vector

from levels import NORTH, TAG, Level


def check(levels: list[Level]) -> str:
    logging.disable(logging.INFO)
    rays = 0
    for level in levels:
        bpy.ops.wm.read_factory_settings(use_empty=True)
        assert bpy.ops.import_scene.gltf(filepath=str(level.export("glb"))) == {"FINISHED"}
        objects = bpy.data.objects
        assert len(objects["maze"].children) == level.data["floors"], level.name
        walls = objects["walls_0"]
        assert walls.data.uv_layers and walls.active_material.name == "wall", level.name
        assert list(objects["start"]["cell"]) == level.data["entrance"], level.name
        for kind in ["room", "door", "key"]:
            found = [it for it in objects if it.get("type") == kind]
            assert len(found) == len(level.data.get(f"{kind}s") or []), (level.name, kind)
        if level.name == "keep":
            assert sum(it.get("tag") == TAG for it in objects) == 3
        if level.is_square and not level.data.get("doors"):
            rays += cast_north(level, walls)
    return f"{bpy.app.version_string} imports {len(levels)} levels, and {rays} rays agree with the graph"


def cast_north(level: Level, walls: bpy.types.Object) -> int:
    size = level.measure("cell_size")
    # The model's origin is the north-west corner, as in the game.
    shift = Vector((0, -level.data["rows"] * size, 0.02))
    ground = [(cell, sides) for cell, sides in level.cells() if cell[2] == 0]
    for cell, sides in ground:
        is_hit, _, normal, _ = walls.ray_cast(Vector(level.place(cell)) + shift, Vector((0, 1, 0)), distance=size)
        assert is_hit != bool(sides & NORTH), (level.name, cell)
        assert not is_hit or normal.y < -0.99, (level.name, cell, normal)
    return len(ground)
