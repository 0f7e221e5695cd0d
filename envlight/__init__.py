"""Game environment lighting: open a source, evaluate it, and draw or explain the result.

The public names are listed in `__init__.pyi`. Each loads on first use, so that evaluating imports no GPU library.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
