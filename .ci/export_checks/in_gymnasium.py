"""PointMaze takes each map as it is, and its ball gets from the reset cell to the goal."""

import json

import gymnasium
import gymnasium_robotics
import numpy as np

from levels import Level


def check(levels: list[Level]) -> str:
    gymnasium.register_envs(gymnasium_robotics)
    flat = [level for level in levels if level.is_square and level.is_flat]
    for level in flat:
        rows = json.loads(level.export("gym.json", "--format", "gymnasium").read_text())
        env = gymnasium.make("PointMaze_UMaze-v3", maze_map=rows, max_episode_steps=10**6)
        seen, info = env.reset(seed=1)
        for col, row, _ in level.route():
            target = env.unwrapped.maze.cell_rowcol_to_xy(np.array([2 * row + 1, 2 * col + 1]))
            info = steer(env, seen, target)
        info = steer(env, seen, seen["desired_goal"])
        assert info["success"], level.name
    return f"{gymnasium_robotics.__version__}: PointMaze's ball wins {len(flat)} of {len(flat)} levels"


def steer(env: gymnasium.Env, seen: dict[str, np.ndarray], target: np.ndarray) -> dict[str, bool]:
    for _ in range(2000):
        place, speed = seen["observation"][:2], seen["observation"][2:]
        now, _, _, _, info = env.step(np.clip(8 * (target - place) - 2 * speed, -1, 1))
        seen.update(now)
        if np.linalg.norm(target - place) < 0.2:
            return info
    raise AssertionError(f"the ball is stuck at {place}")
