"""Gazebo's parser calls each world valid, its walls lie on the ROS map's, and a robot's sensors publish."""

import json
import math
import os
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from PIL import Image

from levels import EAST, NORTH, SOUTH, TAG, WEST, Level


def check(levels: list[Level]) -> str:
    pixels = 0
    for level in levels:
        path = level.export("sdf")
        # It exits with 0 whatever it finds.
        said = subprocess.run(["gz", "sdf", "-k", path], capture_output=True, text=True)
        assert (said.stdout + said.stderr).strip() == "Valid.", (level.name, said)
        if level.name == "keep":
            data = [json.loads(it.text or "") for it in ElementTree.parse(path).iter("{urn:bevy-maze}data")]
            assert sum(it.get("tag") == TAG for it in data) == 3
        if level.name in ("maze", "small"):
            pixels += compare_with_ros(level, path)
    ranges = sense(next(it for it in levels if it.name == "maze"))
    return f"{len(levels)} worlds are valid, {pixels} pixels of ROS maps agree, and a robot's lidar reads {ranges} m"


ROBOT = """<model name="robot"><pose>{x} {y} 0.1 0 0 0</pose><link name="base">
  <collision name="body"><geometry><box><size>0.2 0.2 0.2</size></box></geometry></collision>
  <sensor name="imu" type="imu"><topic>imu</topic><update_rate>20</update_rate></sensor>
  <sensor name="camera" type="camera"><topic>camera</topic><update_rate>5</update_rate>
    <camera><image><width>32</width><height>24</height></image></camera></sensor>
  <sensor name="lidar" type="gpu_lidar"><topic>lidar</topic><update_rate>5</update_rate><pose>0 0 0.5 0 0 0</pose>
    <lidar><scan><horizontal><samples>361</samples><min_angle>-3.14159</min_angle><max_angle>3.14159</max_angle></horizontal></scan>
      <range><min>0.1</min><max>50</max></range></lidar></sensor>
</link></model></world>"""


def sense(level: Level) -> list[float]:
    """Runs the world with a robot in its second cell, and gives the lidar's ranges to the west, south, east and north."""
    cell, sides = list(level.cells())[1]
    x, y, _ = level.place(cell)
    Path("robot.sdf").write_text(level.export("sdf").read_text().replace("</world>", ROBOT.format(x=x, y=y)))
    os.environ.update(GZ_IP="127.0.0.1", GZ_PARTITION=f"maze{os.getpid()}")
    server = subprocess.Popen(["gz", "sim", "-s", "-r", "robot.sdf"], stdout=subprocess.DEVNULL)
    try:
        echo = ["gz", "topic", "-e", "-n", "1", "--json-output", "-t"]
        imu, camera, lidar = (json.loads(subprocess.check_output([*echo, it], timeout=120).splitlines()[0]) for it in ("/imu", "/camera", "/lidar"))
    finally:
        server.kill()
    assert math.isclose(imu["linearAcceleration"]["z"], 9.8, abs_tol=0.1) and camera["width"] == 32, imu
    ranges = [round(float(lidar["ranges"][degrees]), 2) for degrees in (0, 90, 180, 270)]
    to_wall = (level.measure("cell_size") - level.measure("wall_thickness")) / 2
    for side, found in zip((WEST, SOUTH, EAST, NORTH), ranges):
        assert math.isclose(found, to_wall, abs_tol=0.03) != bool(sides & side), (sides, ranges)
    return ranges


def compare_with_ros(level: Level, path: Path) -> int:
    step = level.measure("wall_thickness") / 3
    yaml = level.export("yaml", "--resolution", f"{step:.3f}")
    left, bottom, _ = json.loads(re.findall(r"origin: (.*)", yaml.read_text())[0])
    is_occupied = np.asarray(Image.open(yaml.with_suffix(".pgm")))[::-1] == 0
    rows, cols = np.indices(is_occupied.shape)
    x, y, is_wall = left + (cols + 0.5) * step, bottom + (rows + 0.5) * step, np.zeros_like(is_occupied)
    printed = subprocess.check_output(["gz", "sdf", "-p", path], text=True)
    for solid in ElementTree.fromstring(printed).iter("collision"):
        pose, size = ([float(it) for it in solid.findtext(field, "").split()] for field in ("pose", "geometry/box/size"))
        if pose[2] > 0:
            is_wall |= (abs(x - pose[0]) < size[0] / 2) & (abs(y - pose[1]) < size[1] / 2)
    assert is_occupied.any() and (is_wall == is_occupied).all(), (level.name, (is_wall != is_occupied).sum())
    return is_occupied.size
