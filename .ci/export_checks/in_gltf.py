"""Khronos's validator."""

import json
import subprocess

from levels import Level, furnished

VALIDATE = """require("gltf-validator").validateBytes(new Uint8Array(require("fs").readFileSync(process.argv[1])))
    .then((report) => console.log(JSON.stringify(report.issues)))"""


def check(levels: list[Level]) -> str:
    levels = [*levels, furnished()]
    for level in levels:
        issues = json.loads(subprocess.check_output(["node", "-e", VALIDATE, level.export("glb")]))
        grave = [it for it in issues["messages"] if it["severity"] < 2]
        assert issues["numErrors"] == issues["numWarnings"] == 0, (level.name, grave[:3])
    return f"no error or warning in {len(levels)} levels"
