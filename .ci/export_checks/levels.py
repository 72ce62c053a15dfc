"""The levels that are exported, and what their JSON says of them."""

import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Iterator

Cell = tuple[int, int, int]

NORTH, EAST, SOUTH, WEST, SOLID = 1, 2, 4, 8, 64

# Markup of every format, which must come out as it went in.
TAG = '<a b="c">&amp; ]]> \'é::\\'

FURNISHED = f"""(dungeon: (cols: 26, rows: 20, style: keep),
    spawns: [(tag: {json.dumps(TAG, ensure_ascii=False)}, count: 3)])"""

FLAGS: dict[str, str] = {
    "maze": "--size 9x7 --loops 0.1",
    "small": "--size 8x8 --cell-size 0.18 --wall-thickness 0.012 --wall-height 0.05",
    "ladders": "--size 6x5x3",
    "stairs": "--size 8x8x2 --stairs",
    "corridors": "--dungeon --size 21x17",
    "keep": "--config furnished.maze.ron",
    "tower": "--dungeon --style keep --size 22x18x2",
    "caves": "--dungeon --style caves --size 30x24",
    "hex": "--tiling hex --size 6x5x2",
    "triangle": "--tiling triangle --size 9x5",
    "ring": "--tiling ring --size 4",
}


def maze(*args: str) -> str:
    """Runs the command, and gives what it printed."""
    done = subprocess.run([os.environ["MAZE"], *args], capture_output=True, text=True)
    assert done.returncode == 0, f"maze {' '.join(args)}: {done.stderr}"
    return done.stdout


@dataclass
class Level:
    name: str
    data: dict[str, Any]

    def export(self, extension: str, *flags: str) -> Path:
        path = Path(f"{self.name}.{extension}")
        maze("convert", f"{self.name}.json", str(path), *flags)
        return path

    @property
    def is_square(self) -> bool:
        return "tiling" not in self.data

    @property
    def is_flat(self) -> bool:
        return self.data["floors"] == 1

    def measure(self, name: str) -> float:
        usual = {"cell_size": 3.0, "wall_thickness": 0.3, "floor_height": 3.0, "slab_thickness": 0.2}
        return (self.data.get("layout") or usual)[name]

    def cells(self) -> Iterator[tuple[Cell, int]]:
        """Each square that is not solid, with the sum of its open sides."""
        cols, rows = self.data["cols"], self.data["rows"]
        for at, sides in enumerate(self.data["cells"]):
            if sides != SOLID:
                yield (at % cols, at // cols % rows, at // (cols * rows)), sides

    def place(self, cell: Cell) -> tuple[float, float, float]:
        """The middle of a square's floor: x east, y north and z up."""
        size = self.measure("cell_size")
        return (cell[0] + 0.5) * size, (self.data["rows"] - cell[1] - 0.5) * size, cell[2] * self.measure("floor_height")

    def route(self) -> list[Cell]:
        return [tuple(cell) for cell in json.loads(maze("convert", f"{self.name}.json", "-", "--format", "json", "--solution"))["route"]]


def furnished() -> Level:
    """A keep with props. It is kept apart, since most checks expect empty rooms."""
    maze("generate", "--seed", "7", "-o", "props.json", "--dungeon", "--style", "keep", "--furnish")
    return Level("props", json.loads(Path("props.json").read_text(encoding="utf-8")))


def generate() -> list[Level]:
    Path("furnished.maze.ron").write_text(FURNISHED, encoding="utf-8")
    for name, flags in FLAGS.items():
        maze("generate", "--seed", "7", "-o", f"{name}.json", *flags.split())
    return [Level(name, json.loads(Path(f"{name}.json").read_text(encoding="utf-8"))) for name in FLAGS]
