"""Run kgbuild from a checkout: python cli.py ingest corpus/"""

from kgbuild.commands.main import main

if __name__ == "__main__":
    main(prog_name="kgbuild")
