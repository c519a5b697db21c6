"""Run the manual's examples, and check that it covers every command."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest

from kgbuild import Graph
from kgbuild.commands.main import main
from tests.conftest import ROOT

PAGES = {page.name: page for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}
BLOCK = re.compile(r"^```(console|pycon|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"""^\$ ((?:[^'"\n]|'[^']*'|"[^"]*")*)\n((?:(?!\$ ).*\n)*)""", re.MULTILINE)


def shell(command):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    how = {
        "stdout": subprocess.PIPE,
        "stderr": subprocess.STDOUT,
        "env": os.environ | {"PATH": path},
    }
    return subprocess.run(command, shell=True, check=True, encoding="utf-8", **how).stdout


def steady(output):
    """Times and confidences vary with the machine, and with them the order of rows."""
    return sorted(
        re.sub(r"\d+\.\d+|-{2,}", "", line).split() for line in output.strip().splitlines()
    )


@pytest.mark.parametrize(
    "name", [name for name, page in PAGES.items() if BLOCK.search(page.read_text("utf-8"))]
)
def test_examples(name):
    shutil.copytree(ROOT / "corpus", "corpus")
    names = {}
    for kind, block in BLOCK.findall(PAGES[name].read_text("utf-8")):
        if kind == "python":
            exec(block, {})
        elif kind == "pycon":
            test = doctest.DocTestParser().get_doctest(block, names, name, name, 0)
            assert doctest.DocTestRunner().run(test, clear_globs=False).failed == 0
            names = test.globs
        for command, shown in COMMAND.findall(block) if kind == "console" else ():
            assert steady(shell(command)) == steady(shown), command


def test_every_command_option_and_method_is_documented():
    text = (ROOT / "docs/commands.md").read_text("utf-8")
    commands = [*main.commands.values(), *main.commands["train"].commands.values()]
    options = {
        o.opts[-1 if o.opts[-1][1] == "-" else 0]
        for c in commands
        for o in c.params
        if isinstance(o, click.Option)
    }
    assert [
        word for word in (*main.commands, *options) if not re.search(rf"[` ]{word}\b", text)
    ] == []
    text = (ROOT / "docs/api.md").read_text("utf-8")
    assert [name for name in vars(Graph) if name[0] != "_" and f"`{name}(" not in text] == []


def test_links_lead_somewhere():
    links = (
        (page, link)
        for page in PAGES.values()
        for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    )
    assert [link for page, link in links if not (page.parent / link).exists()] == []
