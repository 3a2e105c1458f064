"""Read your own data from a CSV file. ``docs/files.md`` states the rules.

`rows` splits the file into cells, `header` finds the column names, `columns` lines the cells up
beneath them, `spelling` and `cells` read numbers and labels, and `table` puts them together.
"""

from nncourse.datasets.tables.rows import MAX_BYTES
from nncourse.datasets.tables.table import CsvDataset, Table, read_csv, read_table

__all__ = ["MAX_BYTES", "CsvDataset", "Table", "read_csv", "read_table"]
