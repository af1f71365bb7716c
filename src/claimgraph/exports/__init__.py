"""The claim graph in other tools' formats. `formats.py` lists them."""
