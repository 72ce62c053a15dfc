"""Gazebo's parser calls each world valid, and the walls that it read lie on the ROS map's."""

import json
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from PIL import Image

from levels import TAG, Level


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
    return f"{len(levels)} worlds are valid, and {pixels} pixels of ROS maps agree"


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
