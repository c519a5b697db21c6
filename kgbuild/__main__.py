"""python -m kgbuild"""

from kgbuild.commands.main import main

main(prog_name="kgbuild")
