"""A model in either form, told apart by its content."""

import re

from envlight.support.errors import InputError

from ..text import decoded
from .mdl import read_mdl
from .mdx import MAGIC, read_mdx
from .model import Model


def read_model(data: bytes, where: str) -> Model:
    if data.startswith(MAGIC):
        return read_mdx(data, where)
    if b"\0" in data[:1024]:
        cause = "it lacks the magic bytes MDLX that start an MDX model, and it is not MDL text in UTF-8"
        if re.match(rb".{0,4}VERS", data, re.DOTALL):
            cause = "it looks like an MDX model, but lacks the magic bytes MDLX at its start"
        raise InputError(where, cause)
    return read_mdl(decoded(data, where), where)
