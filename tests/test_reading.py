import pytest
from svmviz.data.table import MOST_BYTES, read_table

from svmviz.errors import InputError

POINTS = [[1.5, 2.25, 1], [-0.5, 12.0, -1], [3.0, 1.125, 1]]
CLEAN = "1.5,2.25,1\n-0.5,12,-1\n3,1.125,1\n"

SAVED_AS = {
    "plain": CLEAN.encode(),
    "header": f"x1,x2,label\n{CLEAN}".encode(),
    "title and blank rows": f"My data,,\n\nx1,x2,label\n,,\n{CLEAN}\n,,\n".encode(),
    "comment": f"# 3 points\n{CLEAN}".encode(),
    "tabs": CLEAN.replace(",", "\t").encode(),
    "aligned with spaces": b"  xs   ys  yc\n 1.5  2.25  1\n-0.5 12     0\n 3    1.125 1\n",
    "comma and space": CLEAN.replace(",", ", ").encode(),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ",").encode(),
    "decimal commas and tabs": CLEAN.replace(",", "\t").replace(".", ",").encode(),
    "quoted": b'"1.5","2.25","1"\n"-0.5","12","-1"\n"3","1.125","1"',
    "padded": CLEAN.replace("\n", ",,\n").encode(),
    "Windows": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "old Mac": CLEAN.replace("\n", "\r").encode(),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "GBK": "密度,含糖率,好瓜\n1.5,2.25,是\n-0.5,12,否\n3,1.125,是\n".encode("gbk"),
    "labels 1 and 2": b"1.5,2.25,2\n-0.5,12,1\n3,1.125,2.0\n",
    "labels in mixed case": b"1.5,2.25,Yes\n-0.5,12,no\n3,1.125,YES\n",
    "exponents": b"15e-1,2.25,+1\n-.5,1.2E1,-1\n3.,1.125,1\n",
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_every_usual_form_gives_the_same_points(form):
    assert read_table(SAVED_AS[form]).points.rows.tolist() == POINTS


def test_the_files_own_labels_are_kept():
    assert read_table(b"0,0,cat\n1,1,Dog\n").labels == {-1: "cat", 1: "Dog"}


@pytest.mark.parametrize(("label", "sign"), [("1", 1), ("0", -1), ("-1", -1), ("cat", 1)])
def test_one_class_is_read_so_that_the_other_can_be_added(label, sign):
    assert read_table(f"0,0,{label}\n1,1,{label}".encode()).points.y.tolist() == [sign, sign]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "no points"),
        (b"x1,x2,label\n", "no points"),
        (b"1,2,1\n\n3,,0\n", "Row 3, column 2 has no value"),
        (b"1,2,1\n3,4,NA\n", "Row 2, column 3 has no value"),
        (b"1,2,1\n3,four,0\n", "Row 2, column 2: “four” is not a number"),
        (b"1,2,1\ninf,4,0\n", "Row 2, column 1"),
        (b"1,2,1\n1e999,4,0\n", "Row 2, column 1: 1e999 is beyond"),
        (b"#DIV/0!,2,1\n3,4,0\n5,6,1\n", "Row 1, column 1"),
        (b"n/a,n/a,1\n3,4,0\n5,6,1\n", "Row 1, column 1"),
        (b"1,2,1\n3,4\n", "Row 2 needs three columns"),
        (b"1,1,2,1\n2,3,4,0\n", "Row 1 needs three columns .* has 4"),
        (b"1,2,a\n3,4,b\n5,6,c\n", "Row 3 has a third label, “c”"),
        (b"1,250\t2\t1\n3\t4\t0\n", "decimals or thousands"),
        (b"PK\x03\x04\x00\x00\x08\x00" + bytes(range(256)), "not a plain text table"),
        (b"1,2,1\n" * 20_001, "limit of 20,000 points"),
        (b" " * (MOST_BYTES + 1), "limit of 10 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, message):
    with pytest.raises(InputError, match=message):
        read_table(data)
