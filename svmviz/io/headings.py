"""What a column's name says about its part in a table."""

import re
from collections.abc import Callable


def _matching(pattern: str) -> Callable[[str], bool]:
    compiled = re.compile(pattern, re.IGNORECASE)
    return lambda name: bool(compiled.fullmatch(name))


names_an_id = _matching(
    r"(.*[ _.-])?(id|idx|index)|no\.?|nr\.?|#|row([ _]?(names?|number))?|unnamed: 0"
    r"|(?-i:.*[a-z](Id|ID))|.*(编号|序号|学号)"
)
# These are ids only if they also count 1, 2, 3, …
names_a_row = _matching(
    r"[ijkn]|(.*[ _.])?(no\.?|nr\.?|num|number|#)|(data ?)?point|pt|sample|obs(ervation)?|case|item"
    r"|example|instance|record|entry|line|subject|patient|student|person|participant|customer"
    r"|.*(号|样本|样例|点)"
)
names_a_remark = _matching(r"remarks?|notes?|comments?|备注|说明")
names_a_feature = _matching(r"(x|f|feat(ure)?|input|特征)[ _]?[\d₁₂]*( \(.*\))?")
names_the_label = _matching(r"y([ _]?(train|test|true))?|(.*[ _.])?labels?|targets?|.*标签|.*标记")
# These may also be a feature, as a passenger's class is.
suggests_classes = _matching(
    r"class(es)?|category|species|variety|outcome|diagnosis|result|output|group|kind|type"
    r"|klasse|classe|clase|类别|类|分类|类型|种类|结果"
)
