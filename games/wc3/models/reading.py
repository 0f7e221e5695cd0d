"""A model in either form, told apart by its content."""

import re

from envlight.support import limits
from envlight.support.errors import InputError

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
    limits.require_within(where, "bytes of text", len(data), limits.TEXT_BYTES)
    # Only names and comments can be other than ASCII, and old tools save them in any code page.
    text = data.decode("utf-8-sig", errors="replace")
    return read_mdl(text.replace("\r\n", "\n").replace("\r", "\n"), where)
