"""Print pip constraints that hold each dependency at the oldest release series that we support."""

import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text())["project"]
for requirement in project["dependencies"] + project["optional-dependencies"]["full"]:
    print(requirement.replace(">=", "==") + ".*")
