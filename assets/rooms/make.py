"""Models the example's rooms, and exports each as a .glb beside this script.

    blender --background --python assets/rooms/make.py
    python assets/rooms/make.py        # with `pip install bpy`

Lengths are in metres. X is east, Y north and Z up, and cells are 3 m.
"""

import math
import random
from collections.abc import Iterable, Sequence
from pathlib import Path

import bpy

Point = tuple[float, float, float]
Corner = tuple[float, float]

THICKNESS = 0.4
DOOR_WIDTH, DOOR_HEIGHT = 1.8, 2.4
COURSE = 0.4

COLORS: dict[str, Point] = {
    "stone 0": (0.42, 0.38, 0.32),
    "stone 1": (0.34, 0.31, 0.27),
    "stone 2": (0.48, 0.44, 0.36),
    "mortar": (0.12, 0.11, 0.10),
    "dark": (0.13, 0.14, 0.16),
    "pale": (0.58, 0.55, 0.48),
    "wood": (0.22, 0.11, 0.05),
    "cloth": (0.40, 0.03, 0.04),
    "gold": (0.80, 0.55, 0.12),
    "water": (0.02, 0.10, 0.14),
}


def stone() -> str:
    return f"stone {random.randrange(3)}"


def add(name: str, data: bpy.types.Mesh | None, parent: bpy.types.Object | None = None) -> bpy.types.Object:
    node = bpy.data.objects.new(name, data)
    node.parent = parent
    bpy.context.collection.objects.link(node)
    return node


def marker(name: str, at: Point, turn: float = 0) -> None:
    """An empty. At a turn of 0 degrees it faces south."""
    empty = add(name, None)
    empty.location, empty.rotation_euler = at, (0, 0, math.radians(turn))


class Shape:
    """The faces of one object."""

    def __init__(self) -> None:
        self.vertices: list[Point] = []
        self.faces: list[tuple[list[int], str]] = []

    def face(self, corners: Iterable[Point], color: str) -> None:
        first = len(self.vertices)
        self.vertices.extend(corners)
        self.faces.append((list(range(first, len(self.vertices))), color))

    def prism(self, outline: Sequence[Corner], low: float, high: float, color: str) -> None:
        """The outline is counterclockwise."""
        self.face([(x, y, high) for x, y in outline], color)
        self.face([(x, y, low) for x, y in reversed(outline)], color)
        for a, b in zip(outline, [*outline[1:], outline[0]]):
            self.face([(*a, low), (*b, low), (*b, high), (*a, high)], color)

    def box(self, low: Point, high: Point, color: str) -> None:
        (west, south, bottom), (east, north, top) = low, high
        self.prism([(west, south), (east, south), (east, north), (west, north)], bottom, top, color)

    def column(self, x: float, y: float, top: float) -> None:
        ring = [(x + 0.24 * math.cos(math.tau * i / 10), y + 0.24 * math.sin(math.tau * i / 10)) for i in range(10)]
        self.prism(ring, 0, top, "pale")
        for low, high in ((0, 0.35), (top - 0.25, top)):
            self.box((x - 0.32, y - 0.32, low), (x + 0.32, y + 0.32, high), "stone 1")

    def tiles(self, low: Corner, high: Corner, level: float = 0) -> None:
        for i in range(round((high[0] - low[0]) / 0.75)):
            for j in range(round((high[1] - low[1]) / 0.75)):
                x, y = low[0] + 0.75 * i, low[1] + 0.75 * j
                corners = [(x, y), (x + 0.75, y), (x + 0.75, y + 0.75), (x, y + 0.75)]
                self.face([(*it, level) for it in corners], "dark" if round((x + y) / 0.75) % 2 else stone())

    def finish(self, name: str, parent: bpy.types.Object | None = None) -> bpy.types.Object:
        mesh = bpy.data.meshes.new(name)
        mesh.from_pydata(self.vertices, [], [corners for corners, _ in self.faces])
        colors = sorted({color for _, color in self.faces})
        for color in colors:
            mesh.materials.append(bpy.data.materials[color])
        for polygon, (_, color) in zip(mesh.polygons, self.faces):
            polygon.material_index = colors.index(color)
        return add(name, mesh, parent)


class Wall:
    """A straight wall, whose outer face runs counterclockwise round the room from `start` to `end`."""

    def __init__(self, start: Corner, end: Corner) -> None:
        self.start, self.length = start, math.dist(start, end)
        self.along = ((end[0] - start[0]) / self.length, (end[1] - start[1]) / self.length)

    def at(self, along: float, inward: float) -> Corner:
        (x, y), (dx, dy) = self.start, self.along
        return (x + dx * along - dy * inward, y + dy * along + dx * inward)

    def masonry(self, solid: Shape, facing: Shape, span: Corner, low: float, high: float, depth: float = THICKNESS) -> None:
        start, end = span
        solid.prism([self.at(start, 0), self.at(end, 0), self.at(end, depth), self.at(start, depth)], low, high, "stone 1")
        facing.face([(*self.at(s, depth + 0.004), z) for s, z in ((end, low), (start, low), (start, high), (end, high))], "mortar")
        for row in range(round(low / COURSE), round(high / COURSE)):
            cuts = [it * 0.9 + 0.45 * (row % 2) for it in range(math.ceil(self.length / 0.9) + 1)]
            cuts = [start, *(it for it in cuts if start + 0.1 < it < end - 0.1), end]
            for a, b in zip(cuts, cuts[1:]):
                bottom, top = row * COURSE + 0.012, (row + 1) * COURSE - 0.012
                corners = ((b - 0.012, bottom), (a + 0.012, bottom), (a + 0.012, top), (b - 0.012, top))
                facing.face([(*self.at(s, depth + 0.012), z) for s, z in corners], stone())


def walls(outline: Sequence[Corner], height: float, doors: Sequence[Corner]) -> None:
    """Each door is walled up while no way leads to it."""
    solid, facing = Shape(), Shape()
    for start, end in zip(outline, [*outline[1:], outline[0]]):
        wall, done = Wall(start, end), 0.0
        middles = sorted(math.dist(start, it) for it in doors if math.dist(start, it) + math.dist(it, end) < wall.length + 1e-6)
        for middle in middles:
            span = (middle - DOOR_WIDTH / 2, middle + DOOR_WIDTH / 2)
            wall.masonry(solid, facing, (done, span[0]), 0, height)
            wall.masonry(solid, facing, span, DOOR_HEIGHT, height)
            done, plug = span[1], Shape()
            wall.masonry(plug, plug, span, 0, DOOR_HEIGHT, depth=THICKNESS - 0.12)
            plug.finish("if_unused")
        wall.masonry(solid, facing, (done, wall.length), 0, height)
    facing.finish("Masonry decor", solid.finish("Walls"))


def rectangle(east: float, north: float) -> list[Corner]:
    return [(-east, -north), (east, -north), (east, north), (-east, north)]


def chapel() -> None:
    """3×4 cells under a vault of its own, with an altar on a dais."""
    walls(rectangle(4.5, 6), 2.8, [(0, -6), (-4.5, -4.5), (4.5, -4.5), (-4.5, 1.5), (4.5, 1.5)])
    floor, vault, furniture, cloth = Shape(), Shape(), Shape(), Shape()
    floor.tiles((-4.5, -6), (4.5, 6))
    for step in range(3):
        floor.box((-2.6 + 0.4 * step, 2.9 + 0.4 * step, 0), (2.6 - 0.4 * step, 5.6, 0.15 * (step + 1)), "pale")
        cloth.box((-0.7, 2.89 + 0.4 * step, 0), (0.7, 4.5, 0.15 * (step + 1) + 0.01), "cloth")
    cloth.box((-0.7, -5.4, 0), (0.7, 2.9, 0.01), "cloth")
    cloth.box((-0.6, 5.55, 1.5), (0.6, 5.58, 3.6), "cloth")
    cloth.box((-0.06, 5.52, 1.9), (0.06, 5.55, 3.3), "gold")
    cloth.box((-0.4, 5.521, 2.75), (0.4, 5.55, 2.87), "gold")
    arch = [(4.5 * math.cos(math.pi * i / 12), 2.8 + 1.9 * math.sin(math.pi * i / 12)) for i in range(13)]
    for (x, z), (next_x, next_z) in zip(arch, arch[1:]):
        for y in range(-6, 6):
            vault.face([(x, y, z), (next_x, y, next_z), (next_x, y + 1, next_z), (x, y + 1, z)], stone())
    vault.face([(x, 5.6, z) for x, z in arch], "stone 0")
    vault.face([(x, -5.6, z) for x, z in reversed(arch)], "stone 0")
    furniture.box((-0.8, 4.6, 0.45), (0.8, 5.2, 1.25), "stone 1")
    furniture.box((-0.95, 4.5, 1.25), (0.95, 5.3, 1.37), "pale")
    for side in (-1, 1):
        for y in (-3, 0, 3):
            furniture.column(2.9 * side, y, 4.25)
        for y in (-2.9, -1.7, -0.5):
            west, east = sorted((0.95 * side, 2.4 * side))
            furniture.box((west, y, 0.4), (east, y + 0.42, 0.47), "wood")
            furniture.box((west, y - 0.05, 0.4), (east, y, 0.95), "wood")
            for x in (west, east - 0.07):
                furniture.box((x, y - 0.05, 0), (x + 0.07, y + 0.42, 0.62), "wood")
        for y in (-1.5, 4.5):
            marker("lamp", (4.08 * side, y, 2.0), -90 * side)
    for shape, name in ((floor, "Floor"), (vault, "Vault"), (furniture, "Furniture"), (cloth, "Cloth decor")):
        shape.finish(name)
    marker("key", (0, 4.7, 1.37))
    marker("lever", (-4.08, 3.6, 1.2), 90)
    marker("spawn:priest", (1.3, 4.1, 0.45))


def cistern() -> None:
    """3×3 cells round a deep shaft, with a bridge."""
    walls(rectangle(4.5, 4.5), 2.8, [(0, -4.5), (0, 4.5), (-4.5, 0), (4.5, 0)])
    floor, shaft, water, bridge, ramp = Shape(), Shape(), Shape(), Shape(), Shape()
    for low, high in (((-4.5, -4.5), (4.5, -2.25)), ((-4.5, 2.25), (4.5, 4.5)), ((-4.5, -2.25), (-2.25, 2.25)), ((2.25, -2.25), (4.5, 2.25))):
        floor.tiles(low, high)
    rim = rectangle(2.25 + THICKNESS, 2.25 + THICKNESS)
    for start, end in zip(rim, [*rim[1:], rim[0]]):
        Wall(start, end).masonry(Shape(), shaft, (THICKNESS, 4.5 + THICKNESS), -2.8, 0)
    shaft.face([(*it, -2.8) for it in rectangle(2.25, 2.25)], "dark")
    water.face([(*it, -2.0) for it in rectangle(2.25, 2.25)], "water")
    for plank in range(16):
        y = -2.4 + 0.3 * plank
        bridge.box((-0.8, y + 0.015, -0.02), (0.8, y + 0.285, 0.05), "wood")
    ramp.box((-0.8, -2.4, -0.02), (0.8, 2.4, 0.05), "wood")
    for x, y in rectangle(2.6, 2.6):
        floor.column(x, y, 2.8)
    for x, y, turn in ((-3, 4.08, 0), (3, -4.08, 180)):
        marker("lamp", (x, y, 2.0), turn)
    floor.finish("Floor")
    shaft.finish("Shaft")
    water.finish("Water decor")
    ramp.finish("collision", bridge.finish("Planks"))


def rotunda() -> None:
    """4×3 cells with cut corners. The generator furnishes it."""
    outline = [(-4, -4.5), (4, -4.5), (6, -2.5), (6, 2.5), (4, 4.5), (-4, 4.5), (-6, 2.5), (-6, -2.5)]
    walls(outline, 2.8, [(-6, 0), (6, 0), (-1.5, -4.5)])
    floor = Shape()
    floor.tiles((-6, -4.5), (6, 4.5))
    floor.finish("Floor")
    bpy.context.scene["maze"] = "furnish"


for room in (chapel, cistern, rotunda):
    random.seed(1)
    bpy.ops.wm.read_factory_settings(use_empty=True)
    for name, color in COLORS.items():
        shader = bpy.data.materials.new(name).node_tree.nodes["Principled BSDF"]
        shader.inputs["Base Color"].default_value = (*color, 1)
        shader.inputs["Roughness"].default_value = 0.15 if name == "water" else 0.9
    room()
    path = Path(__file__).with_name(f"{room.__name__}.glb")
    bpy.ops.export_scene.gltf(filepath=str(path), export_extras=True, export_texcoords=False)
