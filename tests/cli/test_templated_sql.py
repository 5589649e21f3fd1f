"""Jinja in a plain project."""

import pytest

TABLE = {
    "headwater.yml": "dialect: postgres\nvars: {params: {table: t}, wide: true}",
    "t.sql": "create table t (a int, day date)",
}


@pytest.mark.parametrize(
    "query",
    [
        "select a, ^dya from t where day = '{{ ds }}'::date",
        "select ^dya from {{ params.table }} where day > '{{ macros.ds_add(ds, -7) }}' and a = {{ params.other }}",
        "select '{{ logical_date | ds_nodash }}' as d, ^dya from t",
        "select a {% if wide %}, ^dya{% endif %} from t {# a note #}",
        "select '{{1,2},{3,4}}'::int[] as b, '{{a,b}}'::text[] as c, ^dya from t",
    ],
)
def test_the_rest_of_the_file_is_checked(empty, query):
    (finding,) = empty.write(TABLE | {"q.sql": query.replace("^", "")}).findings()
    assert (finding["rule"], finding["column"]) == ("unknown-column", query.index("^") + 1)


def test_an_unknown_value_in_a_string_costs_nothing(empty):
    empty.write(TABLE | {"q.sql": "select a from t where day = '{{ ds }}'"})
    assert empty.json("check")["summary"]["complete"] == 1
    assert "day = '2024-05-06'" in empty.run("compile", "--vars", "{ds: '2024-05-06'}").stdout
