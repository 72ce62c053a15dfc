"""Makes the `custom_art` example's textures and glTF kit, to the default layout's measures.

Run `python3 assets/art/make.py`. It needs nothing but the standard library.
"""

import json
import math
import struct
import zlib
from pathlib import Path
from typing import Any, Callable

Vec3 = tuple[float, float, float]
Box = tuple[str, Vec3, Vec3]  # A material, a middle and a size.

HERE: Path = Path(__file__).parent
PIXELS: int = 128
CORRIDOR: float = 2.7
HEADROOM: float = 2.8

COLORS: dict[str, Vec3] = {
    "paper": (0.85, 0.8, 0.66),
    "timber": (0.12, 0.055, 0.025),
    "lacquer": (0.5, 0.03, 0.02),
    "straw": (0.42, 0.4, 0.16),
    "gold": (0.9, 0.6, 0.1),
}


def screen(*extras: Box) -> list[Box]:
    """A paper wall in a timber grid."""
    uprights: list[Box] = [("timber", (x, 1.4, 0), (0.05, HEADROOM, 0.24)) for x in (-0.45, 0.45)]
    rails: list[Box] = [("timber", (0, y, 0), (CORRIDOR, 0.05, 0.25)) for y in (1.3, 2.0, 2.77)]
    skirt: Box = ("timber", (0, 0.3, 0), (CORRIDOR, 0.6, 0.3))
    return [("paper", (0, 1.4, 0), (CORRIDOR, HEADROOM, 0.2)), skirt, *uprights, *rails, *extras]


# In the order of the scenes' numbers.
KIT: dict[str, list[Box]] = {
    "wall side": screen(),
    "wall side with a banner": screen(
        ("lacquer", (0, 1.75, 0), (0.6, 1.5, 0.28)), ("gold", (0, 2.0, 0), (0.25, 0.25, 0.3))
    ),
    "post": [("lacquer", (0, 1.4, 0), (0.36, HEADROOM, 0.36)), ("gold", (0, 0.15, 0), (0.4, 0.3, 0.4))],
    "floor tile": [("timber", (0, -0.03, 0), (3, 0.04, 3))]
    + [("straw", (x, -0.01, 0), (1.42, 0.02, 2.92)) for x in (-0.75, 0.75)],
    "ceiling tile": [("paper", (0, 0.01, 0), (3, 0.02, 3))]
    + [("timber", (x, -0.04, 0), (0.1, 0.08, 3)) for x in (-1, 0, 1)],
    "ladder": [("lacquer", (x, 2, -0.45), (0.08, 4, 0.08)) for x in (-0.3, 0.3)]
    + [("gold", (0, 0.3 * rung, -0.45), (0.6, 0.05, 0.05)) for rung in range(1, 13)],
    "stairs": [("lacquer", (0, 0.2 * step + 0.06, -0.38 * step - 0.19), (CORRIDOR, 0.08, 0.38)) for step in range(15)],
    "door frame": [("lacquer", (x, 1.4, 0), (0.16, HEADROOM, 0.2)) for x in (-1.2, 1.2)]
    + [("lacquer", (0, 2.35, 0), (CORRIDOR, 0.12, 0.22)), ("timber", (0, 2.68, 0), (CORRIDOR, 0.22, 0.5))],
}


def faces(middle: Vec3, size: Vec3) -> list[tuple[list[float], list[float]]]:
    """The position and normal of each corner of a box's twelve triangles."""
    corners: list[tuple[list[float], list[float]]] = []
    for axis in range(3):
        for sign in (1, -1):
            for u, v in ((-1, -1), (1, -1), (1, 1), (-1, -1), (1, 1), (-1, 1)):
                unit: dict[int, int] = {axis: sign, (axis + 1) % 3: u * sign, (axis + 2) % 3: v}
                position = [middle[i] + unit[i] * size[i] / 2 for i in range(3)]
                corners.append((position, [float(sign * (i == axis)) for i in range(3)]))
    return corners


def write_kit() -> None:
    data = bytearray()
    accessors: list[dict[str, Any]] = []

    def accessor(vectors: list[list[float]]) -> int:
        bounds = {"min": [min(c) for c in zip(*vectors)], "max": [max(c) for c in zip(*vectors)]}
        layout = {"bufferView": 0, "byteOffset": len(data), "componentType": 5126, "type": "VEC3"}
        accessors.append({**layout, **bounds, "count": len(vectors)})
        data.extend(b"".join(struct.pack("<3f", *vector) for vector in vectors))
        return len(accessors) - 1

    def primitive(boxes: list[Box], material: str) -> dict[str, Any]:
        corners = [corner for name, middle, size in boxes if name == material for corner in faces(middle, size)]
        positions, normals = (accessor([corner[part] for corner in corners]) for part in (0, 1))
        return {"attributes": {"POSITION": positions, "NORMAL": normals}, "material": list(COLORS).index(material)}

    meshes = [
        {"primitives": [primitive(boxes, name) for name in COLORS if any(box[0] == name for box in boxes)]}
        for boxes in KIT.values()
    ]
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"name": name, "nodes": [index]} for index, name in enumerate(KIT)],
        "nodes": [{"name": name, "mesh": index} for index, name in enumerate(KIT)],
        "meshes": meshes,
        "materials": [
            {"name": name, "pbrMetallicRoughness": {"baseColorFactor": [*color, 1], "metallicFactor": 0}}
            for name, color in COLORS.items()
        ],
        "accessors": accessors,
        "bufferViews": [{"buffer": 0, "byteLength": len(data), "byteStride": 12}],
        "buffers": [{"byteLength": len(data)}],
    }
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    body = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(data), b"BIN\0") + data
    (HERE / "kit.glb").write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body)


def write_png(name: str, pixel: Callable[[int, int], list[float]]) -> None:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    rows = b"".join(
        b"\0" + bytes(round(255 * channel) for x in range(PIXELS) for channel in pixel(x, y)) for y in range(PIXELS)
    )
    header = chunk(b"IHDR" + struct.pack(">2I5B", PIXELS, PIXELS, 8, 2, 0, 0, 0))
    (HERE / name).write_bytes(b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT" + zlib.compress(rows, 9)) + chunk(b"IEND"))


def height(x: int, y: int) -> float:
    """Two by two bevelled tiles, each with a round boss, in pixels."""
    across, down = (abs(along % 64 - 31.5) for along in (x, y))
    return min(31.5 - max(across, down), 6) + 0.6 * math.sqrt(max(0, 14**2 - across**2 - down**2))


def normal(x: int, y: int) -> list[float]:
    """Green points up the picture, as Bevy expects."""
    vector = (height(x - 1, y) - height(x + 1, y), height(x, y + 1) - height(x, y - 1), 2)
    return [0.5 + 0.5 * part / math.hypot(*vector) for part in vector]


if __name__ == "__main__":
    write_kit()
    write_png("tiles.png", lambda x, y: [0.45 if height(x, y) < 1 else 0.95] * 3)
    write_png("tiles-normal.png", normal)
