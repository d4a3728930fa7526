import subprocess
import sys

import openpyxl
import pytest


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def workbook(tmp_path):
    """Write worksheets, given as name=rows. A cell is a value, or a value and its number format."""

    def workbook(name, **sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for y, row in enumerate(rows, 1):
                for x, cell in enumerate(row, 1):
                    value, number_format = cell if isinstance(cell, tuple) else (cell, None)
                    written = sheet.cell(y, x, value)
                    written.number_format = number_format or written.number_format
        book.save(tmp_path / name)
        return tmp_path / name

    return workbook


@pytest.fixture
def cli(tmp_path):
    def cli(*arguments):
        command = [sys.executable, "-m", "grader_audit", *map(str, arguments)]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    return cli
