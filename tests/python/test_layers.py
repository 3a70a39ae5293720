import re

from support import ROOT

LAYERS = ["base", "curve", "trace bound io", "families data", "report", "job", "tune race fit"]
LEVELS = {folder: level for level, layer in enumerate(LAYERS) for folder in layer.split()}


def test_imports_point_one_way():
    files = list(ROOT.glob("src/*/**/*.[ch]"))
    assert len(files) > 100
    for path in files:
        own = path.relative_to(ROOT / "src").parts[0]
        for other in re.findall(r'#include "(\w+)/', path.read_text()):
            assert other == own or LEVELS[other] < LEVELS[own], (path, other)
