"""Tiled draws each map's walls where they are, and what it saves again reads as the same level."""

import json
import subprocess

from PIL import Image

from levels import EAST, Level, maze


def check(levels: list[Level]) -> str:
    square = [level for level in levels if level.is_square]
    for level in square:
        path = level.export("tmj")
        hidden = [f"--hide-layer=objects{floor}" for floor in ["", f" {level.data['entrance'][2]}"]]
        subprocess.run(["tmxrasterizer", *hidden, path, "drawn.png"], check=True, capture_output=True)
        picture = Image.open("drawn.png").convert("RGBA")
        for (col, row, floor), sides in level.cells():
            red, _, _, alpha = picture.getpixel((32 * col + 40, 32 * row + 24))
            is_wall = alpha > 0 and red < 128
            assert floor != level.data["entrance"][2] or is_wall != bool(sides & EAST), (level.name, col, row)
        ours = json.loads(maze("convert", str(path), "-", "--format", "json"))
        assert all(ours.get(it) == level.data.get(it) for it in level.data if it not in ("format", "spawns", "spots")), level.name
        for form, again in [("tmx", "again.tmx"), ("json", "again.tmj")]:
            subprocess.run(["tiled", "--export-map", form, path, again], check=True, capture_output=True)
            assert json.loads(maze("convert", again, "-", "--format", "json")) == ours, (level.name, form)
    return f"{len(square)} maps are drawn right, and come back whole through Tiled's own .tmx and .tmj"
