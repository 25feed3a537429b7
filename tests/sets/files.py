"""Hand-ins, photographs and zips, as a teacher receives them."""

import io
import zipfile
from random import Random

from cardlib.storage import hand_in


def work_of(name):
    return hand_in.write(name, "work", lesson=4, pieces=[["sentence", "guess", "Because.", 10**9]])[1]


def photograph(size=3000):
    return b"\xff\xd8\xff\xe0" + Random(size).randbytes(size - 4)


def zip_of(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(content := io.BytesIO(), "w", method) as archive:
        for name, inside in files.items():
            archive.writestr(name, inside)
    return content.getvalue()
