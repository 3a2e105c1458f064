"""The reader's own data: a CSV file, or points placed by hand."""

import pickle

import pytest

from support.playground import change, choose, drag, opened, play

FLOWERS = """length,width,age,kind
5.1,3.5,1,Rosé
4.9,NA,2,Rosé
6.4,3.2,1,Iris
6.9,3.1,2,Iris
5.8,2.7,1,Crocus
7.1,2.9,2,Crocus
"""


def test_a_file_fills_the_menus_and_reports_the_rows_left_out():
    demo = opened("data=file")
    assert {"target", "across", "up"} <= demo.hidden()
    update = choose(demo, FLOWERS)
    assert update["menus"]["across"] == ["length", "width", "age", "kind"]
    assert (demo.target, demo.across, demo.up) == ("kind", "length", "width")
    assert "Left out 1 of 6 rows" in update["notice"] and "row 3" in update["notice"]
    assert demo.run.net.sizes[-1] == 3
    assert "Left out" not in change(demo, up="age")["notice"]
    assert demo.link == "data=file"
    assert play(pickle.loads(pickle.dumps(demo)), 2) == play(demo, 2)


@pytest.mark.parametrize(
    ("header", "row", "expected"),
    [
        ("id,a,b,kind", "{id},{a},{b},{kind}", "kind a b"),
        ("PassengerId,a,kind,b", "{id},{a},{kind},{b}", "kind a b"),
        ("pet,a,b,mass,Tag no.", "{k},{a},{b},{a}5,{id}", "mass a b"),
        ("year,a,b,kind,name", "2020,{a},{b},{kind},pet {k}", "kind a b"),
        ("acid,humid,kind", "{a},{b},{kind}", "kind acid humid"),
        (",a,kind", "{b},{a},{kind}", "kind (column_1) a"),
        ("# a b mass", "{a} {b} {b}1", "mass a b"),
        ("", "{a},{b},{kind}", "column_3 column_1 column_2"),
        ("a,share,price", '{a},{id}%,"${id},000"', "price a share"),
    ],
)
def test_the_first_choice_of_columns_passes_over_ids_and_trains(header, row, expected):
    cells = [
        {"k": k, "id": 7 * k + 3, "a": k / 4, "b": k % 5 + 0.5, "kind": "xy"[k % 2]}
        for k in range(12)
    ]
    demo = opened("data=file")
    notice = choose(demo, "\n".join([header, *(row.format(**c) for c in cells)]))["notice"]
    assert [n.replace(" ", "_") for n in (demo.target, demo.across, demo.up)] == expected.split()
    assert "using 12 rows" in notice and ("set “Header row”" in notice) == (not header)
    assert "After" in play(demo, 1)["text"]


def test_choosing_a_column_that_cannot_be_an_input_says_why():
    demo = opened("data=file")
    choose(demo, FLOWERS)
    notice = change(demo, target="age", up="kind")["notice"]
    assert "In row 2, column 'kind': 'Rosé' is not a number" in notice


def test_a_run_on_a_large_file_is_kept_without_the_file():
    demo = opened("data=file")
    choose(demo, FLOWERS + FLOWERS.split("\n", 1)[1] * 5000)
    play(demo, 1)
    kept = pickle.dumps(demo)
    assert len(kept) < 400_000
    demo_again = pickle.loads(kept)
    assert play(demo_again, 1)["svg"] == play(demo, 1)["svg"]
    assert "Choose it again" in change(demo_again, decimal=",", sample=1)["notice"]


def test_a_target_of_numbers_can_be_classes_or_a_quantity():
    demo = opened("data=file")
    choose(demo, FLOWERS)
    change(demo, target="age")
    assert demo.run.net.output == "sigmoid"
    change(demo, target_kind="numbers")
    assert demo.run.net.output == "identity"
    assert "three different columns" in change(demo, target="width")["notice"]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (FLOWERS.replace("6.4", "long"), "In row 4, column 'length'"),
        ("", "empty"),
        (b"PK\x03\x04\xff\xfe\x80", "not UTF-8"),
        ("a,kind\n1,x\n2,y\n", "two columns of numbers"),
        ("a,b,kind\n1,2,x\n2,3,x\n", "only one value"),
        ("a,b,kind\n" + "".join(f"{i},1,k{i}\n" for i in range(9)), "9 different labels"),
        ("a,b,t\n1e300,1,2\n-1e300,2,3\n", "Rescale"),
        ("a,b,t\n" + "".join(f"{i}e-300,1,{i}\n" for i in range(9)), "Rescale"),
        ("a;b;t\n1,234;1;x\n2,345;2;y\n", "set “Decimal mark”"),
        ("a,b,t\n1,5 kg,x\n2,6 kg,y\n", "row 2, column 'b': '5 kg' is not a number"),
        ("a,b,t\n1,$5,x\n2,€6,y\n3,$7,x\n", "'€6' does not match"),
        ('a,note,b,t\n1,dry,2,x\n2,",4,y\n3,",6,x\n', "ditto"),
        ("a,b,t,note\n1,2,x,\n2,3,y\n3,4,y,\n", "Row 3 has fewer cells"),
        ('"","x"\n"1",5.1\n"2",4.9\n', "only one column"),
        ("a,b,t\n1,2,1\n2,3,2\n3,4,3+\n", "set “Kind of target”"),
    ],
)
def test_a_faulty_file_is_explained_and_leaves_no_stale_data(content, words):
    demo = opened("data=file")
    choose(demo, FLOWERS)
    choose(demo, content)
    assert words in play(demo, 2)["notice"]
    assert demo.run.scores == {}


@pytest.mark.parametrize(
    ("content", "remedy"),
    [
        ("a;b;t\n1,234;1;x\n2,345;2;y\n", {"decimal": ","}),
        ("1,2,3\n4,5,6\n7,8,9\n", {"header_row": 1}),
        ("a,b,t\n1,2,1\n2,3,2\n3,4,3+\n", {"target_kind": "classes"}),
        ("a,b,t\n1e18,0,1.5\n1e18,1e-200,2.5\n1e18,1e29,-1e29\n", {"sample": 1}),
    ],
)
def test_the_advised_setting_makes_a_file_usable(content, remedy):
    demo = opened("data=file")
    choose(demo, content)
    change(demo, **remedy)
    assert "nan" not in play(demo, 2)["text"]
    assert demo.run.steps > 0


def test_a_file_that_is_too_large_is_refused_unread_and_the_old_one_stays():
    demo = opened("data=file")
    choose(demo, FLOWERS)
    event = {"type": "upload", "name": "choose_file", "file": "big.csv", "content": None}
    assert "larger than 20 MB" in demo.handle([event | {"size": 20_000_001}])["notice"]
    assert "could not be opened" in demo.handle([event | {"size": 5}])["notice"]
    assert demo.run.scores


def test_points_can_be_placed_sprayed_and_erased():
    demo = opened("data=hand")
    drag(demo, "data", *((x / 100, 0.5) for x in range(0, 51, 5)))
    assert [x for x, _, _ in demo.placed] == [0, 0.15, 0.3, 0.45]
    change(demo, brush="class 1")
    drag(demo, "data", (0, -0.5))
    change(demo, rate=0.3)
    assert "accuracy 100%" in play(demo, 40)["text"]
    change(demo, brush="eraser")
    drag(demo, "data", (0.2, 0.5))
    assert demo.placed == ((0, 0.5, 0), (0.45, 0.5, 0), (0, -0.5, 1))
