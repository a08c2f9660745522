"""Rules of the code's layout that no linter knows."""

import ast
import re
from collections import Counter
from pathlib import Path

import planner

ROOT = Path(planner.__file__).parent
TREES = {path.relative_to(ROOT): ast.parse(path.read_text("utf-8")) for path in ROOT.rglob("*.py")}


def test_a_public_class_name_means_one_thing():
    classes = (node for tree in TREES.values() for node in tree.body)
    names = Counter(node.name for node in classes if isinstance(node, ast.ClassDef))
    assert [name for name, times in names.items() if times > 1 and name[0] != "_"] == []


def test_only_the_command_line_spells_a_flag():
    """Elsewhere a message holds the `Option`, or quotes a whole command."""
    spelt = []
    for path, tree in TREES.items():
        docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant) and node not in docstrings and path.parts[0] != "cli":
                text = re.sub("`planner [^`]*`", "", str(node.value))
                spelt += [(str(path), flag) for flag in re.findall(r"(?<![\w-])--[a-z]+", text)]
    assert spelt == []
