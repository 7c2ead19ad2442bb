import json
from zipfile import ZipFile


def contents_of(path):
    """Each table's rows, read with none of the product's code."""
    with ZipFile(path) as archive:
        tables = json.loads(archive.read("manifest.json"))["tables"]
        return {
            name: sorted(
                (
                    dict(zip(table["columns"], json.loads(line), strict=True))
                    for line in archive.read(f"{name}.jsonl").splitlines()
                ),
                key=lambda row: str(row[table["columns"][0]]),
            )
            for name, table in tables.items()
        }


def migrations_of(path):
    with ZipFile(path) as archive:
        return json.loads(archive.read("manifest.json"))["migrations"]
