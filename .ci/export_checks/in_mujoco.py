"""MuJoCo: rays agree with the graph, and a ball in a model that includes the maze reaches the goal."""

import json
import math
from pathlib import Path

import mujoco
import numpy as np

from levels import EAST, NORTH, SOUTH, TAG, WEST, Cell, Level, furnished

STEPS = {NORTH: (0, 1), EAST: (1, 0), SOUTH: (0, -1), WEST: (-1, 0)}


def check(levels: list[Level]) -> str:
    rays, runs = 0, 0
    for level in levels:
        model = mujoco.MjModel.from_xml_path(str(level.export("xml")))
        data = mujoco.MjData(model)
        mujoco.mj_forward(model, data)
        if level.name == "keep":
            ends = model.text_adr + model.text_size - 1
            texts = [json.loads(bytes(model.text_data)[a:b]) for a, b in zip(model.text_adr, ends)]
            assert sum(isinstance(it, dict) and it.get("tag") == TAG for it in texts) == 3
        rays += cast_in_squares(level, model, data) if level.is_square else cast_in_tiling(level, model, data)
        if level.is_square and level.name != "ladders":
            drive(level)
            runs += 1
        include_in_robot(level)
    find_props(furnished())
    return (
        f"{mujoco.__version__}: {rays} rays agree with the graph, the ball wins {runs} of {runs} levels, "
        f"and {len(levels)} leave a robot and its defaults apart"
    )


def find_props(level: Level) -> None:
    model = mujoco.MjModel.from_xml_path(str(level.export("xml")))
    south = level.data["rows"] * level.measure("cell_size")
    for number, prop in enumerate(level.data["props"]):
        if prop.get("solid", True):
            (x, y, z), (width, height, depth) = prop["at"], prop["size"]
            geom = model.geom(f"maze_prop_{number}_{prop['kind']}")
            assert np.allclose(geom.pos, [x, south - z, y + height / 2], atol=1e-3), prop
            assert np.allclose(2 * geom.size, [width, depth, height], atol=1e-3), prop


ROBOT = """<compiler settotalmass="14" boundmass="0.01" angle="degree" eulerseq="zyx"/>
  <visual><map znear="0.01"/></visual>
  <asset><material name="skin"/></asset>
  <default>
    <geom condim="1" friction="0.1" priority="2" margin="0.05" solref="0.1 0.5" solimp="0.1 0.2" material="skin" euler="0 0 30"/>
    <site material="skin"/><mesh scale="0.001 0.001 0.001"/>
  </default>
  <worldbody><body name="robot"><freejoint/><geom size="0.1"/><camera/><body><joint/><geom size="0.05" pos="0.2 0 0"/></body></body></worldbody>"""


def include_in_robot(level: Level) -> None:
    """The maze must not change the robot, nor the robot's defaults the maze, whichever comes first."""
    maze, robot = mujoco.MjModel.from_xml_path(f"{level.name}.xml"), mujoco.MjModel.from_xml_string(f"<mujoco>{ROBOT}</mujoco>")
    include = f'<include file="{level.name}.xml"/>'
    for text in (include + ROBOT, ROBOT + include):
        Path("robot.xml").write_text(f"<mujoco>{text}</mujoco>")
        both = mujoco.MjModel.from_xml_path("robot.xml")
        assert np.allclose(both.body_mass, robot.body_mass) and np.allclose(both.body_inertia, robot.body_inertia), level.name
        for field in "condim friction priority margin solref solimp matid size pos quat".split():
            assert np.allclose(getattr(both, f"geom_{field}")[: maze.ngeom], getattr(maze, f"geom_{field}")), (level.name, field)
        near, far = both.vis.map.znear * both.stat.extent, both.vis.map.zfar * both.stat.extent
        assert near <= 0.1 and far > np.linalg.norm(np.ptp(maze.geom_pos, axis=0)), (level.name, near, far)


def distance(model: mujoco.MjModel, data: mujoco.MjData, start: np.ndarray, way: np.ndarray) -> float:
    found = mujoco.mj_ray(model, data, start, way / np.linalg.norm(way), None, 1, -1, np.zeros(1, np.int32))
    return found if found >= 0 else math.inf


def cast_in_squares(level: Level, model: mujoco.MjModel, data: mujoco.MjData) -> int:
    assert np.allclose(data.site("start").xpos, level.place(level.data["entrance"]), atol=1e-4), level.name
    assert np.allclose(data.site("goal").xpos, level.place(level.data["exits"][0]), atol=1e-4), level.name
    # Just under the ceiling, and so over the middle of any flight's cell.
    height = 0.98 * (level.measure("floor_height") - level.measure("slab_thickness"))
    count = 0
    for cell, sides in level.cells():
        start = np.array(level.place(cell)) + [0, 0, height]
        for side, (east, north) in STEPS.items():
            is_clear = distance(model, data, start, np.array([east, north, 0.0])) > 0.55 * level.measure("cell_size")
            assert is_clear == bool(sides & side), (level.name, cell, side)
            count += 1
    return count


def cast_in_tiling(level: Level, model: mujoco.MjModel, data: mujoco.MjData) -> int:
    start = data.site("start").xpos + [0, 0, 1]
    # Off the middle, where the parts of a slab may meet.
    assert math.isclose(distance(model, data, start + [0.1, 0.2, 0], np.array([0, 0, -1.0])), 1, abs_tol=1e-3), level.name
    if level.data["tiling"] != "hex":
        return 1
    # Hexagons lie a fixed way apart, so the graph can be walked from the start with rays alone.
    ways = [np.array([math.cos(turn * math.pi / 6), math.sin(turn * math.pi / 6), 0]) for turn in range(12)]
    step = math.sqrt(3) * level.measure("cell_size")
    places, doorways = [start], 0
    for place in places:
        for way in ways:
            if distance(model, data, place, way) > step:
                doorways += 1
                if all(np.linalg.norm(place + step * way - other) > 0.1 for other in places):
                    places.append(place + step * way)
        assert len(places) <= level.data["cols"] * level.data["rows"], "a ray left the maze"
    cells: list[Cell] = [tuple(level.data["entrance"])]
    passages = [(tuple(a), tuple(b)) for a, b in level.data["passages"] if a[2] == b[2]]
    for cell in cells:
        cells += [b if a == cell else a for a, b in passages if cell in (a, b) and not (a in cells and b in cells)]
    assert (len(places), doorways) == (len(cells), 2 * sum(a in cells for a, _ in passages))
    return 12 * len(places)


def drive(level: Level) -> None:
    size = level.measure("cell_size")
    radius, points = size / 10, [np.array(level.place(cell)) for cell in level.route()]
    # The robot's own defaults would switch the maze's contacts off, if they reached it.
    Path("robot.xml").write_text(f"""<mujoco>
      <compiler angle="radian"/>
      <default><geom conaffinity="0" contype="0"/></default>
      <include file="{level.name}.xml"/>
      <worldbody><body name="ball"><freejoint/><geom size="{radius}" mass="1" contype="1"/></body></worldbody>
    </mujoco>""")
    model = mujoco.MjModel.from_xml_path("robot.xml")
    data = mujoco.MjData(model)
    mujoco.mj_forward(model, data)
    data.qpos[:3] = data.site("start").xpos + [0, 0, radius]
    for point in points:
        deadline = data.time + 10
        while np.linalg.norm(offset := point[:2] - data.qpos[:2]) > size / 6:
            wanted = 1.5 * size * offset / np.linalg.norm(offset)
            data.xfrc_applied[model.body("ball").id, :2] = 12 * (wanted - data.qvel[:2])
            mujoco.mj_step(model, data, 5)
            assert data.time < deadline, f"in {level.name} the ball is stuck at {data.qpos[:3]}"
    assert np.linalg.norm(data.qpos[:3] - data.site("goal").xpos) < size / 3, (level.name, data.qpos[:3])
