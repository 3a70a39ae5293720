"""The large training sets, in single precision, and as LIBSVM text."""

import gzip
import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from harness import CACHE, DATA
from scipy import sparse
from sklearn.datasets import dump_svmlight_file, load_svmlight_file


@dataclass
class TrainingSet:
    name: str
    rows: Any
    labels: Any
    test_rows: Any = None
    test_labels: Any = None

    def text(self) -> Path:
        path = CACHE / f"{self.name}.svm"
        if not path.exists():
            # Six digits, as in the LIBSVM collection.
            rounded = sparse.csr_matrix(self.rows, dtype=np.float64)
            rounded.data = rounded.data.round(6)
            dump_svmlight_file(rounded, self.labels, f"{path}.part", zero_based=False)
            Path(f"{path}.part").rename(path)
        return path

    def shortened(self) -> "TrainingSet":
        """The first rows only, if the variable ROWS asks for a quick trial."""
        count = int(os.environ.get("ROWS", len(self.labels)))
        if count >= len(self.labels):
            return self
        return replace(
            self, name=f"{self.name}-{count}", rows=self.rows[:count], labels=self.labels[:count]
        )

    def megabytes(self) -> float:
        return float(8 * self.rows.nnz if sparse.issparse(self.rows) else 4 * self.rows.size) / 1e6


def fashion(all_classes: bool = False) -> TrainingSet:
    """Classes 0 to 4 against 5 to 9, or all ten, with pixels in [0, 1]."""

    def load(name: str, header: int) -> Any:
        packed = Path(f"/usr/share/datasets/fashion-mnist/{name}-ubyte.gz").read_bytes()
        return np.frombuffer(gzip.decompress(packed), np.uint8, offset=header)

    parts = []
    for part in ("train", "t10k"):
        parts.append(load(f"{part}-images-idx3", 16).reshape(-1, 784) / np.float32(255))
        classes = load(f"{part}-labels-idx1", 8)
        parts.append(classes.astype(float) if all_classes else np.where(classes < 5, 1.0, -1.0))
    return TrainingSet("Fashion-MNIST", *parts)


def words() -> TrainingSet:
    """500,000 rows of unit length, of about 40 words each from a power law over 50,000."""
    count, width, length = 550_000, 50_000, 40
    random = np.random.default_rng(1)
    columns = (width * random.random(count * length) ** 3).astype(np.int32)
    values = random.random(count * length, np.float32) + np.float32(0.5)
    rows = sparse.csr_matrix((values, columns, length * np.arange(count + 1)), (count, width))
    rows.sum_duplicates()
    norms = np.sqrt(np.add.reduceat(rows.data**2, rows.indptr[:-1]))
    rows.data /= np.repeat(norms, np.diff(rows.indptr))
    margins = rows @ (3 * random.standard_normal(width))
    labels = np.where(margins + random.logistic(size=count) > 0, 1.0, -1.0)
    return TrainingSet("sparse", rows[:500_000], labels[:500_000], rows[500_000:], labels[500_000:])


def adult() -> list[TrainingSet]:
    if DATA is None:
        return []
    rows, labels = load_svmlight_file(DATA / "libsvm/a9a/a9a", dtype=np.float32)
    rows.indices, rows.indptr = rows.indices.astype(np.int32), rows.indptr.astype(np.int32)
    return [TrainingSet("a9a", rows, labels)]
