"""Runs the checks that the arguments name, or else all, in a scratch folder."""

import importlib
import os
import sys
import tempfile

import levels

CHECKS = ["gltf", "blender", "mujoco", "gymnasium", "gazebo", "tiled"]

with tempfile.TemporaryDirectory() as scratch:
    os.chdir(scratch)
    generated = levels.generate()
    for name in sys.argv[1:] or CHECKS:
        print(f"{name}: {importlib.import_module(f'in_{name}').check(generated)}", flush=True)
