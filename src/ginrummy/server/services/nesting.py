"""A bound on JSON of any shape, since storing or pickling it takes a call for each level."""

from ginrummy.language import _
from ginrummy.table.errors import Invalid

DEEPEST = 20


def require_shallow(field: str, value: object) -> None:
    depth, level = 0, [value]
    while boxes := [box for box in level if isinstance(box, dict | list)]:
        level = [each for box in boxes for each in (box.values() if isinstance(box, dict) else box)]
        depth += 1
    if depth > DEEPEST:
        raise Invalid(
            _("{field}: nested too deeply; at most {most} levels.", field=field, most=DEEPEST)
        )
