"""Tables as programs and people save them give the same data, or an error that names the cell."""

import csv
import io
import re
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

import nncourse as nc
from nncourse.datasets import read_csv, read_table
from nncourse.datasets.tables import rows

CLEAN = "mass,age,kind\n3.25,4,Café\n-0.5,12,dog\n1200.75,7,Café\n"
X = np.array([[3.25, 4], [-0.5, 12], [1200.75, 7]])
Y = ["Café", "dog", "Café"]
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")


def select(text, target="kind", features=None, **options):
    return read_table(text.encode(), **options).select(target, features)


def column(cells, separator=",", **options):
    """Read one column of numbers, written as given."""
    text = f"x{separator}kind\n" + "".join(f'"{cell}"{separator}a\n' for cell in cells)
    return select(text, **options).X[:, 0].tolist()


def assert_clean(data):
    assert_array_equal(data.X, X, strict=True)
    assert (data.y.tolist(), data.feature_names, data.left_out) == (Y, ["mass", "age"], [])


def each_line(template, text=CLEAN):
    return "".join(template.format(line) + "\n" for line in text.splitlines())


SAME_TABLE = {
    "clean": CLEAN,
    "no last newline": CLEAN.strip(),
    "Windows": CLEAN.replace("\n", "\r\n"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "doubled returns": CLEAN.replace("\n", "\r\r\n"),
    "semicolons": SEMICOLONS,
    "semicolons and points": CLEAN.replace(",", ";"),
    "Excel's hint": "sep=;\n" + SEMICOLONS,
    "tabs": CLEAN.replace(",", "\t"),
    "tabs and commas": SEMICOLONS.replace(";", "\t"),
    "bars": CLEAN.replace(",", " | "),
    "aligned": CLEAN.replace(",", "   "),
    "padded": CLEAN.replace(",", " , "),
    "empty rows": "\n,,\n" + CLEAN.replace("\n", "\n,,\n \n"),
    "empty columns": each_line(",{},,"),
    "separator ends the rows": CLEAN.replace("é\n", "é,\n").replace("g\n", "g,\n"),
    "title": "Pets\n" + CLEAN,
    "padded title": "Pets,,\n,,\n" + CLEAN,
    "title with a comma": "Pets, by weight\n" + CLEAN,
    "title as wide as the table": "Pets, by weight, 2024\n" + CLEAN,
    "title with commas over semicolons": "Pets, by weight, 2024\n" + SEMICOLONS,
    "comments": "# mass, age, kind\n# second line\n" + CLEAN,
    "notes": "Survey,Pets,\nYear,2024,\n\n" + CLEAN,
    "headings over the names": ",Body,Class\n" + CLEAN,
    "target first": "kind;mass;age\nCafé;3,25;4\ndog;-0,5;12\nCafé;1200,75;7\n",
    "target in capitals": CLEAN.replace("kind", " KIND "),
    "quoted decimal commas": 'mass,age,kind\n"3,25",4,Café\n"-0,5",12,dog\n"1.200,75",7,Café\n',
    "R write.csv": '"","mass","age","kind"\n"1",3.25,4,"Café"\n"2",-0.5,12,"dog"\n'
    '"3",1200.75,7,"Café"\n',
    "R write.csv2": '"";"mass";"age";"kind"\n"Ada";3,25;4;"Café"\n"Bo";-0,5;12;"dog"\n'
    '"Cy";1200,75;7;"Café"\n',
    "R write.table": '"mass" "age" "kind"\n"9" 3.25 4 "Café"\n"2" -0.5 12 "dog"\n'
    '"5" 1200.75 7 "Café"\n',
    "R write.table with commas": '"mass","age","kind"\n"8",3.25,4,"Café"\n"2",-0.5,12,"dog"\n'
    '"3",1200.75,7,"Café"\n',
}


@pytest.mark.parametrize("name", SAME_TABLE)
def test_the_same_table_saved_another_way(name):
    assert_clean(read_csv(SAME_TABLE[name].encode(), target="kind"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_unicode_from_a_path_or_from_memory(tmp_path, encoding):
    content, path = CLEAN.encode(encoding), tmp_path / "pets.csv"
    path.write_bytes(content)
    for source in (path, str(path), content, memoryview(content)):
        assert_clean(read_csv(source, target="kind"))


@pytest.mark.parametrize("content", [CLEAN.encode("cp1252"), b"PK\x03\x04\x14\x00\xb7\xff"])
def test_other_bytes_ask_for_utf_8(content):
    with pytest.raises(ValueError, match="save it as UTF-8"):
        read_table(content)


@pytest.mark.parametrize(
    "options",
    [{}, {"index": False}, {"sep": ";", "decimal": ","}, {"sep": "\t"}, {"quoting": csv.QUOTE_ALL}],
)
def test_pandas(options):
    pd = pytest.importorskip("pandas")
    frame = pd.DataFrame({"mass": X[:, 0], "age": X[:, 1], "kind": Y}, index=[7, 0, 7])
    assert_clean(select(frame.to_csv(**options)))


def test_pandas_saved_twice_or_with_numbered_columns():
    pd = pytest.importorskip("pandas")
    frame = pd.read_csv(io.StringIO(CLEAN))
    data = select(pd.read_csv(io.StringIO(frame.to_csv())).to_csv())
    assert_clean(data)
    assert "row names" in data.report
    for index in (True, False):
        data = select(pd.DataFrame(X).assign(kind=Y).to_csv(index=index))
        assert (data.X.tolist(), data.feature_names) == (X.tolist(), ["0", "1"])


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.lists(st.tuples(*[st.floats(allow_nan=False, allow_infinity=False)] * 2), min_size=1),
    st.sampled_from([",.", ",,", ";,", ";.", "\t.", "\t,"]),
)
def test_any_numbers_come_back_exactly(pairs, style):
    separator, decimal = style
    pairs = [*pairs, (0.5, 0.5)]
    file = io.StringIO()
    cells = [[*(repr(x).replace(".", decimal) for x in row), 'a, "b"; c'] for row in pairs]
    csv.writer(file, delimiter=separator).writerows([["u, cm", "v, cm", "kind"], *cells])
    data = select(file.getvalue())
    assert data.X.tobytes() == np.array(pairs).tobytes()
    assert set(data.y) == {'a, "b"; c'}


def test_missing_values_are_left_out_and_reported():
    text = "Pets\n\nmass,age,kind\n,1,a\n1,2,None\nNA,3,a\n4,-,a\n5,6,NA\n7,8\n9,10,b\n"
    with pytest.warns(UserWarning, match="5 of 7 rows .* rows 4, 6, 7, 8, 9"):
        data = read_csv(text.encode(), "kind")
    assert (data.X.tolist(), data.y.tolist()) == ([[1, 2], [9, 10]], ["None", "b"])
    assert select(text.replace("7,8", "7,8,"), "mass", ["age"]).left_out == [4, 6, 7]


@pytest.mark.parametrize("word", ["tall", "5 kg", "5%", "inf", "1e999", "1_0", "1.2.3", "#DIV/0!"])
@pytest.mark.parametrize("row", [2, 3, 4])
def test_a_stray_word_is_named(word, row):
    lines = CLEAN.splitlines()
    lines[row - 1] = f"{word},1,dog"
    text = "\n".join(lines)
    assert "mass" in read_table(text.encode()).numeric
    for target, features in [("kind", None), ("mass", ["age"])]:
        with pytest.raises(ValueError, match=f"row {row}, column 'mass': '{word}'"):
            select(text, target, features)


@pytest.mark.parametrize(
    ("cells", "options", "expected"),
    [
        (["1.234", "5"], {}, [1.234, 5]),
        (["1,234", "0,125"], {}, [1.234, 0.125]),
        (["1,234", "1,234.5"], {}, [1234, 1234.5]),
        (["1.234", "1.234.567"], {"separator": ";"}, [1234, 1234567]),
        (["1,234", "5"], {"decimal": "."}, [1234, 5]),
        (["1,234", "5"], {"decimal": ","}, [1.234, 5]),
        (["1\u202f234,5", "−2,5E-1"], {}, [1234.5, -0.25]),
        (["1'234.5", ".5", "+2."], {}, [1234.5, 0.5, 2]),
        (["TRUE", "False"], {}, [1, 0]),
        (["$100,000", "$950"], {}, [100_000, 950]),
        (["-£3.50", "£-2", "(£1,200.25)", " £ (4) "], {}, [-3.5, -2, -1200.25, -4]),
        (["1.234,50\u00a0€", "-7 €"], {"separator": ";"}, [1234.5, -7]),
        (["R$ 5,25", "R$ 3"], {"separator": ";"}, [5.25, 3]),
        (["7,5 %", "-110%", "0,07%"], {"separator": ";"}, [0.075, -1.1, 0.0007]),
    ],
)
def test_ways_to_write_numbers(cells, options, expected):
    assert column(cells, **options) == expected


@pytest.mark.parametrize(
    ("cells", "separator"),
    [
        (["950", "3,750"], ","),
        (["950 €", "3,750 €"], ","),
        (["950%", "3,750%"], ","),
        (["950", "3.750"], ";"),
        (["950", "3,750"], "\t"),
        (["2.5", "3,750"], ","),
        (["2,5", "3.750"], ";"),
        (["2.5", "3,5", "4.5"], ";"),
    ],
)
def test_a_doubtful_number_is_never_guessed(cells, separator):
    with pytest.raises(ValueError, match=f"row 3, column 'x': '{cells[1]}'"):
        column(cells, separator)


def test_other_columns_can_settle_the_decimal_mark():
    assert select("a;b;kind\n1,250;0,5;x\n", features=["a"]).X.tolist() == [[1.25]]
    with pytest.raises(ValueError, match=r"could mean 1\.250 or 1250"):
        select("a;b;kind\n1.250;0,5;x\n")


@pytest.mark.parametrize(
    ("cells", "expected"),
    [("1 -1", [1, -1]), ("1.5 2", [1.5, 2.0]), ("007 7", ["007", "7"]), ("TRUE F", ["TRUE", "F"])],
)
def test_the_target_keeps_its_type(cells, expected):
    data = select("x,kind\n1,{}\n2,NA\n3,{}\n".format(*cells.split()))
    assert repr(data.y.tolist()) == repr(expected)


def test_labels_that_look_the_same_are_one_class():
    data = select("x,kind\n1,Café noir\n2,Cafe\u0301 noir\n3,Café\u00a0noir\n4,Café  noir\n")
    assert set(data.y) == {"Café noir"}


def test_labels_that_are_mostly_numbers():
    content = b"x,rooms\n1,1\n2,2\n3,3+\n"
    with pytest.raises(ValueError, match="text_labels=True"):
        read_csv(content, "rooms")
    assert read_csv(content, "rooms", text_labels=True).y.tolist() == ["1", "2", "3+"]


def test_choosing_columns_in_a_second_step():
    text = 'name,a,b,b,kind,note,\nAda,1,2,3,x,"two\nlines",\nBo,4,5,6,y,,see above\n'
    table = read_table(text.encode())
    assert table.names[:5] == ["name", "a", "b (column 3)", "b (column 4)", "kind"]
    assert table.numeric == table.names[1:4]
    data = table.select("Kind", ["b (column 4)", "A"])
    assert (data.X.tolist(), data.y.tolist()) == ([[3, 1], [6, 4]], ["x", "y"])
    assert (data.feature_names, data.target_name, data.report) == (
        ["b (column 4)", "a"],
        "kind",
        "",
    )
    with pytest.raises(ValueError, match=r"row 2, column 'name'.*choose features from 'a'"):
        table.select("kind")
    with pytest.raises(ValueError, match="cannot also be a feature"):
        table.select("a", ["a"])


def test_numbers_as_names():
    assert select("kind,2019,2020\na,1,2\nb,3,4\n").feature_names == ["2019", "2020"]
    assert select("400.5,410.5,kind\n1,2,a\n", header_row=1).feature_names == ["400.5", "410.5"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("mass,kind\n", "No table"),
        ("kind\na\nb\n", "only one column"),
        ('"","x"\n"1",5.1\n"2",4.9\n', "only one column"),
        ('"x"\n"1" 5.1\n"2" 4.9\n', "only one column"),
        (",0\n0,5.1\n1,4.9\n", "only one column"),
        ("1.5\n2.5\n", "only one column"),
        (CLEAN.split("\n", 1)[1], "no column 'kind'.*named by position.*header_row=1"),
        ("1,2,a\n3,4,b\n5,6,7,a\n8,9,b\n", "Row 3 has 4 cells, but most rows have 3"),
        ("x,kind\n1,a\x00b\n", "not UTF-8"),
        (CLEAN.replace("kind", "sort"), "no column 'kind'. The columns are 'mass', 'age', 'sort'"),
        ("x,Kind,KIND\n1,a,b\n", "could mean any of 'Kind', 'KIND'"),
        (CLEAN.replace("-0.5", "-0,5"), "Row 3 has 4 cells"),
        ("x,kind\n5,1,a\n4,9,b\n", "Row 2 has 3 cells"),
        ("kind,x\na,5,1\nb,4,9\n", "Row 2 has 3 cells"),
        (CLEAN.replace("dog", '"dog'), "Row 3 .* quotation"),
        ('x,kind\n1,"a\nb"\n3,c\n', "row 2, column 'kind'.* several lines"),
        ("x,kind\n1,a\n2," + "b" * 101, "row 3, column 'kind'.* too long"),
        ("x,kind\n1,\n,a\n2,\n3,NA\n", "Every row has a missing value"),
        ("x,y,kind\n1,,a\n2,,b\n", "Column 'y' has no values"),
        ("x,y,kind\ncm,cm,\n1,2,a\n3,4,b\n", "row 2, column 'x': 'cm'"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_read_is_explained(text, message):
    with pytest.raises(ValueError, match=message):
        select(text)


@pytest.mark.parametrize(
    "text",
    [
        'length,note,mass\n1.5,dry,20\n2.5,",40\n3.5,",60\n4.5,wet,80\n',
        'length,mass,note\r\n1.5,20,dry\r\n2.5,40,"\r\n3.5,60,"\r\n',
        'note;length;mass\ndry;1,5;20\n";2,5;40\nwet;3;50\n";NA;60\n',
        'length note mass\n1.5 dry 20\n2.5  "  40\n3.5  "  60\n',
        'length,note,mass\n1.5,dry,20\n2.5,"damp,40\n3.5,pipe 2",60\n',
        'length,a,b,mass,age\n1.5,dry,hot,20,1\n2.5,",",40,2\n3.5,wet,hot,60,3\n',
    ],
)
def test_stray_quotation_marks_never_join_rows_or_cells(text):
    with pytest.raises(ValueError, match="Row 3 "):
        select(text, "length", ["mass"])


@pytest.mark.parametrize("note", ["two\nlines", "Dear Bo, hello\nbye, Ada", "a,b,c\n\nd,e,f\n"])
def test_real_text_of_several_lines_is_passed_over(note):
    data = select(f'length,note,mass\n1.5,"{note}",20\n2.5,,40\n', "mass", ["length"])
    assert (data.X.tolist(), data.y.tolist()) == ([[1.5], [2.5]], [20, 40])


@pytest.mark.parametrize("delimiter", [" ", ",", "\t", ", "])
@pytest.mark.parametrize(
    "title", ["", "Three made-up pets\n", "Pets\nweighed on the first of May\n"]
)
def test_savetxt(delimiter, title):
    file, values = io.BytesIO(), np.column_stack([X, [20, 40, 60]])
    header = title + delimiter.join(["length", "width", "mass"])
    np.savetxt(file, values, delimiter=delimiter, header=header)
    data = read_csv(file.getvalue(), "mass")
    assert data.feature_names == ["length", "width"]
    assert_array_equal(np.column_stack([data.X, data.y]), values)


def test_a_hash_can_still_be_a_name():
    assert read_table(b"#,mass\n1,2\n").names == ["#", "mass"]
    assert read_table(b"# of legs,mass\n4,2\n").names == ["# of legs", "mass"]
    assert select("# legs,kind\n4,a\n", features=["# legs"]).X.tolist() == [[4]]


@pytest.mark.parametrize("above", ["", "Pets\n", "Pets,,\n\n", "# weighed in May\n"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_without_a_header_the_columns_are_named_by_position(above, separator):
    data = select((above + CLEAN.split("\n", 1)[1]).replace(",", separator), "column 3")
    assert_array_equal(data.X, X)
    assert (data.y.tolist(), data.feature_names) == (Y, ["column 1", "column 2"])
    assert "named by position" in data.report


@pytest.mark.parametrize("first", ["5,,a", ",6,a", "NA,NA,a", "?,6,c", ",,a"])
def test_a_first_row_with_gaps_is_neither_a_header_nor_a_title(first):
    data = select(f"{first}\n1,2,a\n3,4,b\n5,7,a\n", "column 3")
    assert (len(data.X), data.left_out) == (3, [1])


def test_a_header_that_could_be_data():
    assert len(select("0,1,a\n1,1,b\n1,0,a\n", "column 3").X) == 3
    assert "numbers in row 1" in select("0,1\n2,3\n4,5\n", "1").report
    assert len(select("0,1\n2,3\n4,5\n", "column 2", header_row=0).X) == 3
    assert read_table(b"a,,kind\n1,2,x\n3,4,y\n").names == ["a", "(column 2)", "kind"]


def test_money_and_percentages():
    text = 'area,share,price\n80,12%,"$100,000"\n95,7.5%,"$152,500"\n120,30%,"$1,210,000"\n'
    data = select(text, "price")
    assert data.X.tolist() == [[80, 0.12], [95, 0.075], [120, 0.3]]
    assert data.y.tolist() == [100_000, 152_500, 1_210_000]


@pytest.mark.parametrize("stray", ["€5", "5", "5%", "US$5", "$5$", "$5k"])
def test_mixed_units_are_an_error(stray):
    with pytest.raises(ValueError, match=f"row 3, column 'x': '{re.escape(stray)}'"):
        column(["$1", stray, "$2"])


@pytest.mark.parametrize("y", ["4", "cat"])
@pytest.mark.parametrize("n_before", [1, 200])
def test_a_short_row_is_never_padded_and_kept(y, n_before):
    text = "a,b,c,y\n" + f"1,2,3,{y}\n" * n_before + "5,7,8\n"
    with pytest.raises(ValueError, match=f"Row {n_before + 2} has fewer cells"):
        select(text, "c", ["a", "b"])
    assert select(text, "y").left_out == [n_before + 2]


def test_a_last_column_of_rare_notes_may_be_left_off():
    text = "a,b,note\n" + "1,2\n" * 150 + "3,4,odd\n" + "5,6\n" * 150
    assert select(text, "b", ["a"]).y.tolist() == [2] * 150 + [4] + [6] * 150
    assert read_table(text.encode()).cells("note").index("odd") == 150
    with pytest.raises(ValueError, match="Row 2 has fewer cells"):
        select(text.replace("odd", "9"), "b", ["a"])


@pytest.mark.parametrize("name", ["", "Unnamed: 0"])
@pytest.mark.parametrize(
    ("first", "is_kept"),
    [("1.5 2.5 4", True), ("-1 0 3", True), ("a b a", True), ("a b c", False), ("4 9 2", False)],
)
def test_only_distinct_labels_or_whole_numbers_are_row_names(name, first, is_kept):
    text = f"{name},x,y\n" + "".join(f"{cell},1,2\n" for cell in first.split())
    assert len(read_table(text.encode()).names) == 2 + is_kept


def test_a_wide_table_takes_little_more_memory_than_its_numbers():
    pixels = np.random.default_rng(0).integers(256, size=(1000, 200))
    content = "\n".join(",".join(map(str, row)) for row in pixels.tolist()).encode()
    tracemalloc.start()
    try:
        data = read_csv(content, "column 1")
        assert tracemalloc.get_traced_memory()[1] < 3 * pixels.nbytes
    finally:
        tracemalloc.stop()
    assert_array_equal(np.column_stack([data.y, data.X]), pixels)


def test_the_limits_leave_room_for_mnist_as_savetxt_writes_it():
    assert rows.MAX_CELLS > 70_000 * 785 and rows.MAX_BYTES > 70_000 * 785 * 25


@pytest.mark.parametrize(
    ("limit", "words"), [("BYTES", "GB"), ("COLUMNS", "2 columns"), ("CELLS", "2 cells")]
)
def test_a_file_past_a_limit_is_refused(monkeypatch, tmp_path, limit, words):
    monkeypatch.setattr(rows, f"MAX_{limit}", 2)
    (tmp_path / "pets.csv").write_text("a,b\n1,2\n3,4\n" if limit == "CELLS" else CLEAN, "utf-8")
    with pytest.raises(ValueError, match=f"over the limit of .*{words}"):
        read_table(tmp_path / "pets.csv")


def test_a_file_trains_a_network_that_predicts_its_labels():
    X, y = read_csv(b"x,kind\n-2,cat\n-1,cat\n1,dog\n2,dog\n", target="kind")
    net = nc.Network.random([1, 1], output="sigmoid")
    run = nc.train(net, X, y, optimizer=nc.Adam(learning_rate=0.1), epochs=50)
    assert_array_equal(run.predict(X), y)
