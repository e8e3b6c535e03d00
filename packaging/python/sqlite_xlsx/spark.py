"""Reads many workbooks into Spark DataFrames. It needs the extra `spark`, and Python 3.11."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ._spark_layout import PROBLEM_FIELDS, ROW_FIELDS, BadFileError, Layout, pin_layout, skipped_file
from ._spark_types import spark_type

if TYPE_CHECKING:
    from pyspark.sql import DataFrame, SparkSession

__all__ = ["Result", "read"]

_SKIP = re.compile(r"(?i)(^|,)\s*bad_files\s*=\s*'?skip\b")
_EMPTY = "the file is empty; save or download it again"


@dataclass(frozen=True)
class Result:
    """Two views of one read, which Spark caches so that it reads each file once for both."""

    rows: DataFrame
    problems: DataFrame
    _records: DataFrame = field(repr=False)

    def unpersist(self) -> None:
        """Frees the cache. Each later action reads the files again."""
        self._records.unpersist()


def read(spark: SparkSession, pattern: str, definition: str | None = None) -> Result:
    """The rows and the problems of the workbooks that match `pattern`.

    `definition` is what follows the source in `USING xlsx(source, ...)`: options, settings and columns.
    What it leaves open is inferred from the first file, which is read at once. The others wait for an action.
    """
    skips = _SKIP.search(definition or "") is not None
    sizes = _matching_files(spark, pattern)
    # Spark passes over an empty file without a word.
    empty = [path for path, size in sizes.items() if size == 0]
    if empty and (not skips or len(empty) == len(sizes)):
        raise ValueError(f"{empty[0]}: {_EMPTY}")
    layout = _first_layout(spark, sorted(sizes.keys() - empty), definition or "", skips)
    layout.notes.extend(skipped_file(path, f"{path}: {_EMPTY}") for path in empty)

    row_types = [spark_type(column) for column in layout.columns] + list(ROW_FIELDS.values())
    schema = f"data {_struct(row_types)}, problem {_struct(PROBLEM_FIELDS.values())}"
    pairs = _files(spark, pattern).rdd.flatMap(lambda file: layout.records(file.path, file.content))
    records = spark.createDataFrame(pairs, schema, verifySchema=False).persist()
    names = [column.name for column in layout.columns]
    return Result(
        records.where("data IS NOT NULL").select("data.*").toDF(*names, *ROW_FIELDS),
        records.where("problem IS NOT NULL").select("problem.*").toDF(*PROBLEM_FIELDS),
        records,
    )


def _first_layout(spark: SparkSession, paths: list[str], definition: str, skips: bool) -> Layout:
    def pin(path: str) -> Layout:
        (file,) = _files(spark, re.sub(r"[\\*?\[\]{}]", r"\\\g<0>", path)).collect()
        return pin_layout(definition, file.path, file.content, skips)

    for path in paths[:-1] if skips else []:
        with suppress(BadFileError):
            return pin(path)
    return pin(paths[-1] if skips else paths[0])


def _struct(types: Iterable[str]) -> str:
    """Its fields go by position, so that no header is ever parsed as Spark SQL."""
    return "struct<" + ", ".join(f"c{index}: {name}" for index, name in enumerate(types)) + ">"


def _files(spark: SparkSession, pattern: str) -> DataFrame:
    reader = spark.read.format("binaryFile").options(ignoreCorruptFiles=False, ignoreMissingFiles=False)
    files = reader.load(pattern).select("path", "content")
    return files.where(~files["path"].rlike(r"/~\$[^/]*$"))


def _matching_files(spark: SparkSession, pattern: str) -> dict[str, int]:
    """The size of each. It asks Hadoop, because Spark's own listing leaves out some files without a word."""
    session: Any = spark
    glob = session._jvm.org.apache.hadoop.fs.Path(pattern)
    file_system = glob.getFileSystem(session._jsparkSession.sessionState().newHadoopConf())
    sizes = {}
    for status in file_system.globStatus(glob) or []:
        path = status.getPath().toString()
        name = path.rpartition("/")[2]
        if name.startswith(("~$", ".")):
            continue
        if status.isDirectory():
            raise ValueError(f"{path}: this is a folder; give a pattern for files, such as {path}/*.xlsx")
        if name.startswith("_"):
            raise ValueError(f"{path}: Spark reads no file whose name starts with _; rename it")
        sizes[path] = status.getLen()
    if not sizes:
        raise FileNotFoundError(f"no file matches {pattern}")
    return sizes
