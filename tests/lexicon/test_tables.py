import pytest

from cpmsem.delimited import read_table
from cpmsem.errors import DataError


def read(folder, content):
    (folder / "t.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
    header, rows = read_table(folder / "t.csv", lambda cells: "left" in cells)
    return header, list(rows)


@pytest.mark.parametrize(
    "content",
    [
        'left,right\n"a, b",c\nd,"e ""f"""\n',
        '\ufeff"left","right"\r\n\r\n "a, b", c\r\n,\r\nd,"e ""f"""',
        'Pairs, "draft\nsep=;\nleft;right;\na, b;c;\nleft;right\nd;e "f"\n',
        'left\tright\ra, b\tc\rd\t"e ""f"""\r',
        'My pairs\n\na, b\tc\nd\te "f"\n',
        'sep=;\na, b;c\nd;e "f"\n',
    ],
)
def test_tables_as_people_save_them(tmp_path, content):
    assert [row.cells for row in read(tmp_path, content)[1]] == [("a, b", "c"), ("d", 'e "f"')]


def test_rows_know_their_lines(tmp_path):
    header, rows = read(tmp_path, 'Title\nleft,right\n\n"a\nb",c\n' + "d,e\n" * 100)
    assert header == (2, ("left", "right"))
    assert [row.line for row in rows] == [4, *range(6, 106)]


def test_a_stray_quote_between_tabs_is_text(tmp_path):
    assert read(tmp_path, '"a\tb\n"c" d\te\n')[1] == [(1, ('"a', "b")), (2, ('"c" d', "e"))]


def test_a_short_first_row_is_not_taken_for_a_title(tmp_path):
    assert read(tmp_path, "a\nb,c\n")[1][0] == (1, ("a",))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('a,b\n"c,d\ne,f\n', "line 2.*quote"),
        ("a,b\né,c\n".encode("latin-1"), "line 2.*UTF-8"),
        ("a,b\n".encode("utf-16"), "line 1.*UTF-8"),
        ("a" * 2**21, "line 1.*1 MB"),
    ],
    ids=["quote", "latin-1", "utf-16", "long"],
)
def test_faults_name_their_line(tmp_path, content, message):
    with pytest.raises(DataError, match=rf"t\.csv, {message}"):
        read(tmp_path, content)


def test_a_quoted_cell_between_tabs_may_hold_a_tab_or_a_line_break(tmp_path):
    rows = read(tmp_path, 'left\tright\n"a\nb"\tc\nd\t"e\tf"\n"g\th\n')[1]
    assert rows == [(2, ("a\nb", "c")), (4, ("d", "e\tf")), (5, ('"g', "h"))]
